"""Keys for chapter 5: contrast and noise."""

from math import pi, sqrt

from yoloaug.book.exercises import Key

_BIAS = 25 / sqrt(2 * pi)

KEYS = {
    "5.1": Key(
        [0.6, 0.2],
        ([0.6, 0.4], "Contrast turns about mid-grey, so it has already lifted black part of the way."),
        hint="Add β to the contrast curve, and match its slope and its value at v = 0 to the fog's.",
    ),
    "5.2": Key(
        6,
        (5, "Exponents add when powers are multiplied. Here one power is raised to another."),
        (8, "The level is squared and then cubed: write out (v²)³."),
        hint="Write out (v²)³.",
    ),
    "5.3": Key(
        8,
        (4, "Standard deviations do not add. Their squares do."),
        (64, "That is the variance to add. The step takes its square root."),
        hint="Write an equation between the three variances.",
    ),
    "5.4": Key(
        255 - _BIAS,
        (255, "The errors average to zero only before clipping. At white, the upward ones are lost."),
        (255 + _BIAS, "No level is above 255. At white the bias points down."),
        (_BIAS, "That is the size of the bias. What is the mean level?"),
        hint="Find the bias at black, and mirror it.",
        within=0.5,
    ),
}
