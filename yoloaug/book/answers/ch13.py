"""Keys for chapter 13."""

from math import sqrt

from yoloaug.book.exercises import Key

KEYS = {
    "13.1": Key(
        92.5,
        (85, "That is the plain average, which is right only at t = u = 1/2."),
        (77.5, "The nearer pixel has the greater weight: 3/4 for the left column."),
        (67.5, "t runs across and u runs down."),
        hint="Go a quarter of the way along each row, and then halfway between the two results.",
    ),
    "13.2": Key(
        sqrt(5),
        (5, "The spreads add, and σ is the square root of the spread."),
        (sqrt(5 / 6), "That is σ in pixels. Divide it by the σ of one warp."),
        hint="Put N = 5 and N = 1 into the formula for σ.",
        within=0.007,
    ),
    "13.3": Key(
        5,
        (1.25, "That is the true spacing, but a canvas cannot hold a wave shorter than 2 pixels."),
        (0.2, "That is the alias's frequency. The spacing is 1 divided by it."),
        (20, "That is in pixels of the original photo."),
        hint="Find ν, the waves in one canvas pixel, and then its twin below 1/2.",
    ),
    "13.4": Key(
        -15,
        (0, "That is what bilinear gives, or what is left after clipping."),
        (-10, "That is with κ = 1/2. OpenCV's is 3/4."),
        (15, "The outer weights are negative."),
        hint="Put t = 1/2 and κ = 3/4 into the weight of the last pixel.",
    ),
}
