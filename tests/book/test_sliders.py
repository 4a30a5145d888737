import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from yoloaug.book.sliders import Slider


def grey(level):
    if level > 200:
        raise ValueError("level must be <b>200</b> or less")
    return np.full((8, 8), level, np.uint8)


def shown(slider):
    return Image.open(io.BytesIO(slider.view.value)).getpixel((4, 4))[0]


def test_moving_redraws_and_an_error_is_shown_until_it_is_mended():
    slider = Slider(grey, {"level": (0, 255, 1, 40)})
    assert shown(slider) == pytest.approx(40, abs=1)
    slider.controls["level"].value = 250
    assert "ValueError: level must be &lt;b&gt;200" in slider.message.value
    slider.controls["level"].value = 120
    assert shown(slider) == pytest.approx(120, abs=1) and not slider.message.value


def test_figures_choices_and_switches():
    slider = Slider(lambda colour, on: Figure(facecolor=colour), {"colour": ["black", "red"], "on": True})
    slider.controls["colour"].value = "red"
    assert shown(slider) > 250 and slider.values() == {"colour": "red", "on": True}


@pytest.mark.parametrize(
    ("function", "setting", "message"),
    [
        (grey, (0, 255, 1, 250), "200"),
        (grey, (0, 255), "low, high, step"),
        (lambda level: None, [1], "return"),
    ],
)
def test_a_broken_slider_stops_its_cell(function, setting, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Slider(function, {"level": setting})
