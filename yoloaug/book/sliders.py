"""Pictures that redraw as a control moves."""

import html
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib import pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from yoloaug.plot import picture
from yoloaug.plot.notebook import publish
from yoloaug.plot.sheet import encode
from yoloaug.plot.text import font_for, wrap


def slider(function: Callable[..., Any], /, **controls: Any) -> None:
    """Show what `function` returns, and redraw it as its arguments are changed.

    Each control is a tuple (low, high, step, start), a list of choices that starts at the first, or a bool.
    `function` returns a sample or image, several of them, a `plot.picture` or a matplotlib figure.
    A reader without a kernel sees the picture at the starting values.
    """
    live = Slider(function, controls)
    settings = ", ".join(f"{name} = {value}" for name, value in live.values().items())
    still = _captioned(live.picture, f"{settings}. Run this cell to get the controls.")
    publish(f"<slider: {settings}>", jpeg=encode(still), widget=live.box)


class Slider:
    """The widgets behind `slider`."""

    def __init__(self, function: Callable[..., Any], controls: dict[str, Any]) -> None:
        self.function = function
        self.controls = {name: _control(name, setting) for name, setting in controls.items()}
        self.picture = self.render()  # an error at the starting values stops the cell
        self.view = widgets.Image(value=encode(self.picture), format="jpeg", layout={"max_width": "100%"})
        self.message = widgets.HTML()
        row = widgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([row, self.message, self.view], layout={"align_items": "flex-start"})
        for control in self.controls.values():
            control.observe(self.redraw, "value")

    def values(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        return {name: round(v, 12) if isinstance(v, float) else v for name, v in values.items()}

    def render(self) -> Image.Image:
        result = self.function(**self.values())
        if result is None:
            raise TypeError("a slider's function must return what to show, such as samples or a figure")
        if isinstance(result, Figure):
            plt.close(result)
            pixels, size = FigureCanvasAgg(result).print_to_buffer()  # type: ignore[no-untyped-call]
            return Image.frombytes("RGBA", size, pixels)
        return result if isinstance(result, Image.Image) else picture(result)

    def redraw(self, _change: Any) -> None:
        try:
            self.view.value, self.message.value = encode(self.render()), ""
        except Exception as error:  # a callback's traceback would go to a log that no reader opens
            text = html.escape(f"{type(error).__name__}: {error}")
            self.message.value = f'<code style="color: #d32f2f">{text}</code>'


def _control(name: str, setting: Any) -> Any:
    common = {"description": name, "style": {"description_width": "initial"}}
    if isinstance(setting, bool):
        return widgets.Checkbox(setting, **common)
    if isinstance(setting, list) and setting:
        return widgets.Dropdown(options=[(str(choice), choice) for choice in setting], **common)
    if not (isinstance(setting, tuple) and len(setting) == 4 and setting[0] <= setting[3] <= setting[1]):
        raise ValueError(f"{name} is {setting!r}; it must be (low, high, step, start), a list or a bool")
    common |= dict(zip(("min", "max", "step", "value"), setting, strict=True))
    if all(isinstance(number, int | np.integer) for number in setting):
        return widgets.IntSlider(**common)
    places = max(0, -int(Decimal(f"{setting[2]:.3g}").as_tuple().exponent))
    return widgets.FloatSlider(readout_format=f".{places}f", **common)


def _captioned(image: Image.Image, caption: str) -> Image.Image:
    width = max(image.width, 300)
    lines = wrap(caption, 12, width)
    still = Image.new("RGB", (width, image.height + 16 * len(lines) + 6), "white")
    still.paste(image)
    ImageDraw.Draw(still).text((0, image.height + 4), "\n".join(lines), "#555", font_for(caption, 12))
    return still
