"""Answer keys for chapter 09."""

import sympy as sp

from yoloaug.book.exercises import Key, calls

h, p = sp.symbols("h p", positive=True)

KEYS = {
    "9.1": Key(
        1 / p,
        (0, "That is where x′ goes. The question is about y′, whose numerator grows too."),
        (-1 / p, "That is the row of the source at which w = 0. We want the row of the result."),
        hint="Write y′ = y / w, and divide top and bottom by y.",
    ),
    "9.2": Key(
        1 / (1 + h**2),
        (1 / sp.sqrt(1 + h**2), "That is the least k. Put it into a root to get the depth."),
        (2 / (1 + h**2), "That is the sum of the two equal roots."),
        hint="At the least k the square root in `larger` is 0. What is left?",
    ),
    "9.3": Key(
        0.0005,
        (0.25 / 375, "You used the height. A hinge on the left edge is a whole width from the right edge."),
        (0.001, "You used half the width, but this hinge is on the edge."),
        (0.0004, "That is (1 − k)/h. The limit also has a k below the line."),
        hint="Use (1 − k)/(k·h), with h the distance from the hinge to the edge that moves.",
        within=2e-6,
    ),
    "9.4": Key(
        lambda size, k: (1 - k) / (k * size / 2),
        (lambda size, k: (1 - k) / (k * size), "The hinge is in the centre, so h is half the size."),
        (lambda size, k: (1 - k) / (size / 2), "Solve k = 1/(1 + p·h) for p again: a k is missing."),
        hint="Solve k = 1/(1 + p·h) for p, with h = size / 2.",
        probe=calls((640, 0.8), (1280, 0.9), (416, 0.75)),
        within=1e-7,
    ),
    "9.5": Key(
        774.28,
        (337.5, "That is k·h. Solve f / √(f² + h²) = k for f."),
        hint="Set `geometry.smallest_k(375, f)` equal to 0.9, and solve for f.",
        within=1,
    ),
}
