"""Keys for chapter 11."""

from math import asin, cos, degrees, radians, sin

import sympy as sp

from yoloaug.book.exercises import Key

A, B = sp.symbols("A B", positive=True)
TEN = radians(10)

KEYS = {
    "11.1": Key(
        1 + sin(2 * TEN),
        (cos(TEN) + sin(TEN), "That is the growth of one side. The area has two."),
        (1 + sin(20), "Python's sine takes radians."),
        (sin(2 * TEN), "That is the increase. The factor is 1 more."),
        hint="Put a = b into the formula for the growth.",
        within=0.005,
    ),
    "11.2": Key(
        sp.Max(A, B),
        (A + B, "That is q = 1, the corner (u, v) = (1, 1), which is outside the diamond."),
        hint="Work out A·u + B·v at each of the diamond's points.",
    ),
    "11.3": Key(
        4,
        (2, "That is the growth of one side, or of the area after one turn."),
        (1, "The second turn starts from the swollen box, and knows nothing of the first."),
        hint="Apply the growth of a square at 45° twice.",
        within=0.05,
    ),
    "11.4": Key(
        degrees(asin(1 / 3)) / 2,
        (degrees(asin(1 / 3)), "That is 2θ."),
        (degrees(asin(1 / 4)) / 2, "An IoU of 3/4 means a growth of 4/3, not of 5/4."),
        (asin(1 / 3) / 2, "That is in radians."),
        hint="When one box is inside another, the IoU is the ratio of their areas.",
        within=0.05,
    ),
}
