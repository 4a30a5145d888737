"""Answer keys for chapter 07."""

import sympy as sp

from yoloaug.book.exercises import Key

x, y, theta = sp.symbols("x y theta", real=True)
W0, H0 = sp.symbols("W_0 H_0", positive=True)
cos, sin = sp.cos(theta), sp.sin(theta)

KEYS = {
    "7.1": Key(
        [20, -100],
        ([-20, 100], "That is a clockwise turn. Anticlockwise, right becomes up, and up is negative y."),
        (
            [-20, -100],
            "The point starts a little below the x axis. After the turn, is it left or right of up?",
        ),
        hint="Put cos θ = 0 and sin θ = 1 into the formulas for x′ and y′.",
    ),
    "7.2": Key(
        W0 * sin + H0 * cos,
        (W0 * cos + H0 * sin, "That is the width. At θ = 0 the height must be H_0."),
        ((W0 * sin + H0 * cos) / 2, "That is half the height, from the centre to the lowest corner."),
        (H0 * cos - W0 * sin, "That uses the wrong pair of corners. Which corner ends up lowest?"),
        hint="Find the greatest y′ of the four corners (±W_0/2, ±H_0/2), and double it.",
        ranges={"theta": (0, 1.57)},
    ),
    "7.3": Key(
        [-y, -x],
        ([y, x], "That is the mirror in y = x, which on a screen slopes down to the right."),
        hint="Put θ = 45° into F: then cos 2θ = 0 and sin 2θ = 1.",
    ),
    "7.4": Key(
        60,
        (30, "That is the angle between the mirrors. Remember that a mirror doubles angles."),
        (-60, "Right size, wrong way: the mirror that acts first stands on the right."),
        hint="Compare the first row of F(40°)·F(10°) with (cos θ, sin θ).",
        within=0.01,
    ),
}
