"""Keys for chapter 12."""

from math import atan, degrees

from yoloaug.book.exercises import Key

KEYS = {
    "12.1": Key(
        3 / 4,
        (1 / 2, "Perspective keeps a line straight, but not the spacing along it."),
        (1 / 4, "That is measured from the second end."),
        hint="Put t = 1/2 into the formula for t′.",
    ),
    "12.2": Key(
        (100, 30),
        ((100, 60), "That pushes the end onto the canvas. Follow the edge back instead."),
        ((100, 40), "The fraction t is measured from the first end."),
        hint="The margin of a point is 100 − x. Find t, and go that far along the edge.",
    ),
    "12.3": Key(
        degrees(atan(1 / 2)),
        (45, "Only turns and even zooms keep angles."),
        (22.5, "The slope is halved, not the angle."),
        (degrees(atan(2)), "A wider picture makes the plank flatter, not steeper."),
        hint="What becomes of a step of 1 across and 1 up?",
        within=0.05,
    ),
    "12.4": Key(
        [3, 4, 2, 0, 1, 5],
        ([5, 4, 3, 2, 1, 0], "That reverses the list. Each point must swap with its own twin."),
        ([1, 0, 2, 4, 3, 5], "That swaps shoulders with hands."),
        ([4, 5, 3, 1, 2, 6], "Count from 0."),
        hint="For each point in turn, write the place of its twin, or its own place if it has none.",
    ),
}
