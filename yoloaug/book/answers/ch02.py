"""Keys for chapter 2: shift, flip and crop."""

import numpy as np
import sympy as sp

from yoloaug.book.exercises import Key, calls
from yoloaug.checks import Array

u_x, u_y, u_w, u_h = sp.symbols("u_x u_y u_w u_h")


def _moved(box: list[int], window: list[int]) -> Array:
    moved: Array = np.subtract(box, window[:2] * 2)
    return moved


KEYS = {
    "2.1": Key(
        [560, 0, 640, 70],
        ([560, -30, 680, 70], "That is the shifted box. Now clip it to the canvas."),
        ([560, 0, 639, 70], "Edges are positions, so the canvas ends at 640 and not at 639."),
        ([560, 230, 640, 330], "A negative shift in y moves up, towards y = 0."),
        hint="Add the shift to both corners. Then keep x within 0 to 640, and y within 0 to 480.",
    ),
    "2.2": Key(
        [1 - u_x, u_y, u_w, u_h],
        ([1 - u_x - u_w, u_y, u_w, u_h], "That would suit a left edge, but u_x is the centre."),
        ([1 - u_x, u_y, 1 - u_w, u_h], "A width is not a position: a mirror leaves it alone."),
        ([-u_x, u_y, u_w, u_h], "That is off the picture. In fractions, the picture's width is 1."),
        hint="Which of the four numbers are positions along x?",
    ),
    "2.3": Key(
        lambda box, window: _moved(box, window).clip(0, _moved(window[2:] * 2, window)),
        (_moved, "The shift is right. Now clip the box to the crop."),
        (lambda box, window: _moved(box, window).clip(0), "Clip at the right and the bottom too."),
        (
            lambda box, window: _moved(box, window).clip(0, window[2:] * 2),
            "After the shift, the crop ends at the window's width and height, not at its far corner.",
        ),
        hint="Take the window's top left corner from both corners of the box, then clip.",
        probe=calls(
            ([120, 70, 150, 90], [100, 50, 300, 150]),
            ([80, 20, 150, 90], [100, 50, 300, 150]),
            ([250, 100, 380, 190], [100, 50, 300, 150]),
            ([0, 0, 500, 500], [10, 30, 50, 120]),
        ),
    ),
    "2.4": Key(
        1 / 100,
        (1 / 10, "That is the chance for its column. Its row must be in view too."),
        (1 / 81, "The window can start at 0, 1, ..., 9, which is ten places each way."),
        (0.91**2, "That is the share of the photo that a crop keeps. The corner gets far less."),
        hint="How many windows are there, and how many of them hold that pixel?",
    ),
}
