"""Keys for chapter 14."""

import sympy as sp

from yoloaug.book.exercises import Key

m = sp.Symbol("m", positive=True)

KEYS = {
    "14.1": Key(
        (380, 740),
        ((300, 800), "Scale the photo first, so that its long side is W."),
        ((380, 260), "That is the top left tile. y runs down."),
        ((1020, 260), "That is the top right tile."),
        ((380, 820), "The photo keeps its shape, so the tile is not square."),
        hint="Find the tile's size. Its top right corner is on the meeting point.",
    ),
    "14.2": Key(
        1 / (8 * m + 4),
        (8 * m + 4, "That is the bottom alone. The variance is 1 divided by it."),
        (1 / (12 * m), "That fits m = 1 only."),
        (1 / sp.sqrt(8 * m + 4), "That is σ. The variance is its square."),
        hint="By how much does the bottom rise from one m to the next?",
    ),
    "14.3": Key(
        78,
        (62, "There a tenth is covered, and nine tenths are in sight."),
        (76, "When the square moves by one pixel, its copy comes one pixel to meet it."),
        hint="Set the share in sight equal to 1/10, and solve for x₁.",
    ),
    "14.4": Key(
        2.9,
        (2.5, "That leaves out mixup."),
        (2.6, "Mixup blends in a whole second mosaic, not one photo."),
        (3.3, "Mixup follows only a mosaic."),
        (3.0, "A picture without a mosaic never gets a mixup."),
        hint="A picture is made of 1, 4 or 8 photos. Find the chance of each.",
    ),
}
