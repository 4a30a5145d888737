"""Keys for chapter 0: start here."""

from yoloaug.book.exercises import Key

KEYS = {
    "0.1": Key(
        10_000,
        (200, "That is how many photos there are. Each looks different in every epoch."),
        (10_200, "The originals are not shown as well: each variation takes its photo's place."),
        hint="How many pictures are there in one epoch, and are any repeated in the next?",
    ),
}
