"""Answer keys for chapter 16."""

from yoloaug.book.exercises import Key

KEYS = {
    "16.1": Key(
        25,
        (1, "The passes are equal, but a pass over more pictures takes more updates."),
        hint="One update uses one batch. Compare the number of batches in a pass.",
    ),
    "16.2": Key(
        "c",
        ("a", "Warped pictures are harder, but has the model seen anything very like them?"),
        ("b", "The test pictures are held out, but are the photos that they were made from?"),
        hint="Where are the other 49 copies of a test picture?",
    ),
    "16.3": Key(
        45,
        (15, "The standard error falls as 1/√N, not as 1/N."),
        (9, "That is the factor. There were five seeds to begin with."),
        hint="The standard error is σ/√N, and σ stays the same.",
    ),
    "16.4": Key(
        0.714,
        (0.6, "The extra 0.4 is a share of the true box. IoU divides by the area that both cover."),
        (0.51, "The 1.4 is already a ratio of areas, so do not square it."),
        hint="One box is inside the other. Which is the shared area, and which the covered one?",
        within=0.006,
    ),
}
