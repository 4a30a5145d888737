"""Answer keys for chapter 10."""

from yoloaug.book.exercises import Key

KEYS = {
    "10.1": Key(
        [192, 448],
        ([256, 384], "`translate` is a fraction of the whole canvas, not of half of it."),
        ([-128, 128], "That is how far it moves. It starts from the middle of the canvas."),
        hint="The centre lands at u_x·W. What is the range of u_x?",
    ),
    "10.2": Key(
        0.3,
        (0.7, "That is the smallest zoom. The setting is its distance from 1."),
        (0.51, "The question is about widths, not areas."),
        hint="The smallest zoom is 1 − scale.",
    ),
    "10.3": Key(
        [0.1, 1],
        ([0.2, 1], "Mixup happens only after a mosaic."),
        ([0.1, 0.5], "`degrees` is an amount: it says how far, not how often."),
        ([0.2, 0.5], "Look up both in the table: one depends on `mosaic`, and one is no probability."),
        hint="Look up the kind of each setting in the table.",
    ),
    "10.4": Key(
        1 / 2048,
        (1 / 1024, "That is safe for one axis. At a corner, p_x and p_y both count."),
        (1 / 4096, "The picture is centred first, so h is half the mosaic's side."),
        hint="Put the strongest draw into w = 1 − h·(|p_x| + |p_y|), and set it to 0.",
        within=3e-6,
    ),
}
