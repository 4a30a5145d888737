"""Drawings for the chapters, made from solved values so that they are to scale."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Arc

from yoloaug import geometry

Point = tuple[float, float]  # depth z, then y

PICTURE, OTHER, SIGHT, TRIANGLE, FAINT = "#1060d0", "#c02020", "#c06a00", "#107a40", "#999999"


def side_view(h: float, k: float, focal: float = 1, *, both_roots: bool = False) -> Figure:
    """Draw the eye, the screen and the picture that leans until its row k·h is seen on row h.

    Depth runs right and y runs down. `both_roots` shows the quadratic's other lean in place of the triangle.
    """
    z = geometry.tilt_depth(h, k, focal)
    hinge, row, tip = (focal, 0.0), (focal, h), (z, h * z / focal)
    # Fixed margins, few ticks and text without TeX keep a slider quick.
    figure = Figure(figsize=(7.2, 4.4))
    figure.set_layout_engine("none")
    ax = figure.add_axes((0.11, 0.12, 0.8, 0.8))
    ax.spines[["top", "right"]].set_visible(False)
    ax.locator_params(nbins=4)
    unit = max(h, focal / 2) * max(k, 1)

    _line(ax, "axis", (0, 0), hinge, FAINT, 1)
    _line(ax, "screen", (focal, -0.08 * unit), (focal, h + 0.12 * unit), "black", 2)
    _line(ax, "line of sight", (0, 0), max(row, tip), SIGHT, 1.5, "--")
    _line(ax, "picture", hinge, tip, PICTURE, 4)
    _dot(ax, (0, 0), "eye", "black", (-8, 0))
    _dot(ax, hinge, "hinge", "black", (8, 6))
    _dot(ax, row, "row h of the screen" if k <= 1 else "row h", SIGHT, (8, 0) if k <= 1 else (-8, -8))
    f = "1" if focal == 1 else "f"
    _label(ax, (focal, -0.08 * unit), f"screen, at depth {f}", "black", (0, 8))

    if both_roots:
        other = 2 * focal**3 / (focal**2 + h**2) - z  # the two roots add up to that fraction
        other_tip = (other, h * other / focal)
        _line(ax, "other picture", hinge, other_tip, OTHER, 2.5)
        _line(ax, "line of sight behind the eye", (0, 0), min((0, 0), other_tip), SIGHT, 1, ":")
        ax.add_patch(Arc(hinge, 2 * k * h, 2 * k * h, theta1=80, theta2=190, color=FAINT, linestyle=":"))
        _dot(ax, tip, f"larger root, z = {z:.3g}", PICTURE, (-10, -10))
        _dot(ax, other_tip, f"smaller root, z = {other:.3g}", OTHER, (-10, -10))
        _label(ax, (focal - k * h, 0), "circle of radius kh", "#555555", (-6, 10))
    else:
        _triangle(ax, hinge, tip, f)
        _dot(ax, tip, "row kh of the picture", PICTURE, (-10, -8) if k <= 1 else (10, 0))

    degrees = math.degrees(geometry.tilt_angle(h, k, focal))
    ax.set_title(f"h = {h:g},  k = {k:g}:   z = {z:.4g},  α = {degrees:.1f}°", y=1)
    ax.set(xlabel="depth z", ylabel="y", aspect="equal")
    ax.set_xlim(min(ax.get_xlim()[0], -0.18 * unit), max(z, focal) + 0.55 * unit)
    ax.set_ylim(max(h, tip[1]) + 0.15 * unit, -0.2 * unit)
    return figure


def _triangle(ax: Axes, hinge: Point, tip: Point, f: str) -> None:
    """Name the sides of the right triangle whose hypotenuse is the picture, and its angle at the hinge."""
    (focal, _), (z, y) = hinge, tip
    corner, side = (focal, y), 1 if z <= focal else -1
    _line(ax, "short side", tip, corner, TRIANGLE, 2)
    _line(ax, "long side", hinge, corner, TRIANGLE, 2)
    _label(ax, (focal, y / 2), "hz" if f == "1" else "hz/f", TRIANGLE, (8 * side, 0))
    _label(ax, ((focal + z) / 2, y / 2), "kh", PICTURE, (-8 * side, 0))
    if abs(focal - z) > y / 4:  # a thinner triangle has no room for more
        _label(ax, ((focal + z) / 2, y), f"{f} − z", TRIANGLE, (0, 7))
        start, end = sorted((90, math.degrees(math.atan2(y, z - focal))))
        ax.add_patch(Arc(hinge, 0.7 * y, 0.7 * y, theta1=start, theta2=end))
        _label(ax, (focal + (z - focal) * 0.21, 0.42 * y), "α", "black", (0, 0))


def _line(ax: Axes, name: str, start: Point, end: Point, colour: str, width: float, style: str = "-") -> None:
    ax.plot(*zip(start, end, strict=True), style, color=colour, linewidth=width, label=name)


def _dot(ax: Axes, point: Point, text: str, colour: str, offset: Point) -> None:
    ax.plot(*point, "o", color=colour, zorder=3)
    _label(ax, point, text, colour, offset)


def _label(ax: Axes, point: Point, text: str, colour: str, offset: Point) -> None:
    align = "left" if offset[0] > 0 else "right" if offset[0] < 0 else "center"
    ax.annotate(text, point, offset, textcoords="offset points", color=colour, ha=align, va="center", size=11)
