"""How figures, numbers and formulas look on the page."""

from typing import Any

import numpy as np
import sympy as sp
from IPython.core.getipython import get_ipython
from matplotlib import pyplot as plt

from yoloaug.plot.notebook import publish

STYLE: Any = {
    "figure.figsize": (6.4, 3.4),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def setup() -> None:
    """Make outputs look the same under every version of the libraries. Call it once, in the first cell."""
    np.set_printoptions(precision=4, suppress=True, linewidth=100, legacy="1.25")  # 0.5, not np.float64(0.5)
    shell: Any = get_ipython()
    if hasattr(shell, "kernel"):
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        shell.run_line_magic("matplotlib", "inline")
        options = {"bbox_inches": "tight", "pil_kwargs": {"quality": 85, "subsampling": 0, "optimize": True}}
        set_matplotlib_formats("jpeg", **options)  # type: ignore[no-untyped-call]
        for container in (list, tuple, dict):
            shell.display_formatter.formatters["text/latex"].for_type(container, _typeset)
    plt.rcParams.update(STYLE)


def equation(*sides: Any, digits: int = 4) -> None:
    """Typeset `sides` joined by equals signs. Text is LaTeX, and floats keep `digits` significant digits."""
    tidy = [side if isinstance(side, str) else _rounded(side, digits) for side in sides]
    latex = " = ".join(side if isinstance(side, str) else sp.latex(side) for side in tidy)
    publish(" = ".join(map(str, tidy)), latex=rf"$\displaystyle {latex}$")


def _rounded(value: Any, digits: int) -> Any:
    def short(number: Any) -> Any:
        places = max(digits, len(str(int(abs(number)))))
        near = float(f"{float(number):.{places}g}") if abs(number) > 1e-12 else 0.0  # hide rounding noise
        return sp.Integer(near) if near.is_integer() else sp.Float(near, digits)

    value = sp.Tuple(*value) if isinstance(value, list | tuple) else value
    value = sp.Matrix(value) if isinstance(value, np.ndarray) and value.ndim else sp.sympify(value)
    return value.xreplace({number: short(number) for number in value.atoms(sp.Float)})


def _typeset(container: Any) -> str | None:
    """Typeset what `solve` returns, and leave other lists as text."""
    return rf"$\displaystyle {sp.latex(container)}$" if _is_maths(container) else None


def _is_maths(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return bool(value) and all(map(_is_maths, value.values() if isinstance(value, dict) else value))
    return isinstance(value, sp.Basic | sp.MatrixBase)
