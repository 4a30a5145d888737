"""One example of every step, with its formula. tests/tools/test_transforms.py holds each formula to its step."""

from dataclasses import dataclass, field
from math import radians
from typing import Any

import sympy as sp

import yoloaug as ya
from yoloaug import geometry as g

w, h, W, H, x, y, s, r, f, c, b = sp.symbols("w h W H x y s r f c b", positive=True)
alpha, gamma, theta, phi_x, phi_y = sp.symbols("alpha gamma theta varphi_x varphi_y")
s_x, s_y, p_x, p_y, d_x, d_y, w_r, h_r, v = sp.symbols("s_x s_y p_x p_y d_x d_y w_r h_r v")
LEANING = [[1, 0.3, -20], [0.1, 1, 10], [0.0005, 0, 1]]


@dataclass
class Entry:
    """A step, its chapter, and what it does.

    Attributes:
        code: The example, as a reader would type it.
        formula: A matrix or a new level `v` in symbols, or LaTeX for what has no such form.
        at: The value that each symbol has in the example. w and h are the size of the photo.
        centred: Whether the matrix acts about the centre.
    """

    code: str
    chapter: int
    formula: Any = None
    at: dict[sp.Symbol, Any] = field(default_factory=dict)
    note: str = ""
    centred: bool = False

    @property
    def step(self) -> Any:
        return eval(self.code, {"ya": ya})


SECTIONS = {
    "On the same canvas": [
        Entry("ya.Shift(x=90, y=40)", 2, g.translation(x, y), {x: 90, y: 40}),
        Entry("ya.Flip()", 2, g.flip_x(w), note='For "vertical", y becomes h − y.'),
        Entry(
            "ya.Scale(0.7, x=0.8)", 3, g.scaling(s * s_x, s * s_y), {s: 0.7, s_x: 0.8, s_y: 1},
            "$s$ is `factor`, $s_x$ is `x` and $s_y$ is `y`.", centred=True,
        ),
        Entry(
            "ya.Aspect(0.6)", 3, g.scaling(sp.sqrt(r), 1 / sp.sqrt(r)), {r: 0.6}, "$r$ is `ratio`.", centred=True
        ),
        Entry("ya.Rotate(20)", 7, g.rotation(theta), {theta: radians(20)}, centred=True),
        Entry("ya.Reflect(70)", 7, g.reflection(theta), {theta: radians(70)}, centred=True),
        Entry(
            "ya.Shear(x=20, y=5)", 8, g.shear(phi_x, phi_y), {phi_x: radians(20), phi_y: radians(5)},
            "The angles are `x` and `y`, in degrees.", centred=True,
        ),
        Entry(
            "ya.Perspective(x=0.002)", 10, g.perspective(p_x, p_y), {p_x: 0.002, p_y: 0},
            "$p_x$ is `x` and $p_y$ is `y`, in 1/pixels.", centred=True,
        ),
        Entry(
            "ya.Tilt(k=0.7, focal=100)", 9, sp.simplify(g.lean(alpha, f).inv()),
            {alpha: g.tilt_angle(h / 2, 0.7, 100), f: 100},
            "$f$ is `focal`, and $\\alpha$ is `geometry.tilt_angle(h / 2, k, focal)`. This is the matrix for the "
            "default axis and hinge.", centred=True,
        ),
    ],
    "Onto a new canvas": [
        Entry("ya.Crop((260, 200), x=60, y=50)", 2, g.translation(-x, -y), {x: 60, y: 50}),
        Entry("ya.Resize(300)", 3, g.resize((w, h), (W, H)), {W: 300, H: 300}),
        Entry(
            "ya.Letterbox(300)", 3, g.letterbox((w, h), (W, H)).subs(sp.Min(W / w, H / h), s),
            {W: 300, H: 300, s: sp.Min(300 / w, 300 / h)}, "Here $s = \\min(W/w, H/h)$.",
        ),
        Entry("ya.QuarterTurn(1)", 7, g.quarter_turn(1, (w, h)), note="This is the matrix of one turn."),
        Entry(f"ya.Homography({LEANING})", 9, sp.Matrix(LEANING)),
    ],
    "Colour and noise": [
        Entry(
            "ya.HSV(hue=0.1, saturation=1.5)", 4,
            r"(H, S, V) \mapsto ((H + \text{hue}) \bmod 1,\ \text{saturation} \cdot S,\ \text{value} \cdot V)",
        ),
        Entry("ya.Contrast(1.8)", 5, sp.Add(c * (v - sp.S.Half), sp.S.Half), {c: 1.8}, "$c$ is `factor`."),
        Entry("ya.Brightness(0.25)", 5, v + b, {b: 0.25}, "$b$ is `offset`."),
        Entry("ya.Gamma(2)", 5, v**gamma, {gamma: 2}, "$\\gamma$ is `exponent`."),
        Entry("ya.Noise(sigma=50)", 5, r"v \mapsto v + \frac{\sigma}{255} n, \quad n \sim \mathcal{N}(0, 1)"),
        Entry(
            "ya.SaltAndPepper(0.1)", 5,
            r"v \mapsto 0 \text{ or } 1, \text{ each for amount}/2 \text{ of the pixels}",
        ),
    ],
    "Mixing": [
        Entry(
            "ya.Mosaic(256, x=0.5, y=0.5)", 14, g.mosaic_tile((w, h), (w_r, h_r), x, y, 3),
            {w_r: 256, h_r: sp.floor(256 * h / w + sp.S.Half), x: 256, y: 256},
            "This is the bottom right tile, resized to $w_r \\times h_r$, with the meeting point in pixels.",
        ),
        Entry("ya.MixUp(0.6)", 14, r"v \mapsto \text{weight} \cdot v + (1 - \text{weight}) \cdot v_\text{other}"),
        Entry(
            'ya.CopyPaste(1, "pool", max_cover=1)', 14,
            r"v \mapsto v_\text{copy} \text{ inside a copied polygon, and } v \text{ elsewhere}",
        ),
        Entry("ya.Either([ya.Flip()], [ya.Rotate(20)])", 14),
    ],
    "The published warps": [
        Entry(
            "ya.recipes.KerasPlacement(300, jitter=0, scale=0.8)", 6,
            r"M = F \cdot T(d_x, d_y) \cdot S(w_r / w,\ h_r / h)",
            note="This is `geometry.keras_yolo3_matrix`: a resize, a shift, and a flip or the identity.",
        ),
        Entry(
            "ya.recipes.YoloWarp(300, degrees=30, scale=0.5, shear=10)", 10,
            r"M = T \cdot S \cdot R \cdot P \cdot C",
            note="This is `geometry.yolov5_matrix`: centre, perspective, rotate and scale, shear, translate.",
        ),
    ],
}  # fmt: skip
ENTRIES = [entry for entries in SECTIONS.values() for entry in entries]
