"""Keys for chapter 3: scale, aspect and letterbox."""

import sympy as sp

from yoloaug.book.exercises import Key

J = sp.Symbol("J", positive=True)

KEYS = {
    "3.1": Key(
        [210, 170, 310, 220],
        ([50, 50, 150, 100], "That zooms about the origin. Halve the distances from (320, 240)."),
        ([150, 125, 250, 175], "That zooms about the box's own centre, not the picture's."),
        hint="Use x′ = c_x + s(x − c_x), and likewise for y.",
    ),
    "3.2": Key(
        [1 / 3, 0, 140],
        ([1 / 3, 0, 280], "The spare rows are shared between the top and the bottom."),
        ([1 / 3, 140, 0], "The frame is wide, so the bars go above and below it."),
        ([16 / 27, -2240 / 9, 0], "That fills the canvas and cuts off the sides. Take the smaller factor."),
        hint="Find s first, then the size of the scaled frame, then half of what is left over.",
        within=0.005,
    ),
    "3.3": Key(
        (1 + J) / (1 - J),
        (1 + J, "That is the greatest j1. Dividing by a small j2 makes it greater still."),
        ((1 - J) / (1 + J), "That is the least ratio."),
        hint="Make the top of the fraction as large as it can be, and the bottom as small.",
        ranges={"J": (0.05, 0.9)},
    ),
    "3.4": Key(
        1 / 3,
        (1 / 2, "It would be a half if the range reached as many doublings up as halvings down."),
        (4 / 7, "That is for a uniform s. Mark the ends of the range on the log₂ ruler."),
        (2 / 3, "That is the chance that s is below 1."),
        hint="What are log₂ 0.25, log₂ 1 and log₂ 2?",
        within=0.005,
    ),
}
