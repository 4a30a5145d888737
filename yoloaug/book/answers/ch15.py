"""Keys for chapter 15: your own dataset."""

import sympy as sp

from yoloaug.book.exercises import Key

n, v = sp.symbols("n v", positive=True)

KEYS = {
    "15.1": Key(
        12.5,
        (2, "The canvas is smaller than the photo, so the object must start larger than 2 pixels."),
        (6.25, "That allows for the letterbox. The draw may then halve the object again."),
        (9.375, "A letterbox fits the long side, which is 2000 pixels."),
        hint="Multiply the letterbox's factor by the smallest zoom, and ask which width that takes to 2.",
    ),
    "15.2": Key(
        1 - v ** (n - 1),
        (v ** (n - 1), "That is the chance that all of its siblings are in validation too."),
        (1 - v**n, "The image itself is known to be in validation, so only n − 1 are left to place."),
        ((1 - v) ** (n - 1), "That puts every sibling in training. One is enough to leak."),
        hint="Find the chance that no sibling is in training, and take it from 1.",
        ranges={"v": (0.1, 0.9)},
    ),
    "15.3": Key(
        [2, 5, 0.25, 0.5, 0.25, 0.5],
        ([3, 5, 0.25, 0.5, 0.25, 0.5], "Images are counted from 0."),
        ([2, 5, 0.125, 0.25, 0.25, 0.5], "The row holds the box's centre, not its corner."),
        ([2, 5, 80, 160, 80, 160], "Those are pixels. Divide by the canvas's size."),
        hint="The row is image, class, centre x, centre y, width, height.",
    ),
}
