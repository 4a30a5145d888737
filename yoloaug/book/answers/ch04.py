"""Keys for chapter 4: colour."""

from yoloaug.book.exercises import Key

KEYS = {
    "4.1": Key(
        [0.8, 0.6, 0.4],
        ([1, 0.75, 0.5], "That is the colour at full value. Now turn down the light."),
        ([0.4, 0.2, 0], "A lower saturation blends with white, not with black."),
        ([0.8, 0.4, 0], "That is fully saturated. Blend it half and half with white first."),
        ([204, 153, 102], "That is the right colour, out of 255. Give levels from 0 to 1."),
        hint="A hue of 1/12 is halfway from red to yellow. Thin that with white, then dim it.",
    ),
    "4.2": Key(
        26,
        (386, "Hue is a circle: wrap round at 360°."),
        (360, "Hue is wrapped, not clipped."),
        (350.1, "The step's hue is in turns. How many degrees are a tenth of a turn?"),
        hint="Convert 0.1 turns to degrees, add, and wrap.",
    ),
    "4.3": Key(
        3 / 8,
        (3 / 4, "That is the chance once the coin has said to divide. It says so only half the time."),
        (1 / 5, "That would be so for a gain uniform from 0.5 to 2."),
        (3 / 10, "It is u that is uniform, not 1/u. Which u give 1/u < 0.8?"),
        hint="What must the coin say, and how large must u be?",
        within=0.002,
    ),
    "4.4": Key(
        [171, 171, 171],
        ([114, 114, 114], "Hue and saturation do nothing to grey, but the value does."),
        hint="What is the saturation of a grey, and what is twice that?",
        within=0.5,
    ),
}
