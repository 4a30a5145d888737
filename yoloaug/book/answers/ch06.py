"""Keys for chapter 6: keras-yolo3's get_random_data."""

import numpy as np
import sympy as sp

from yoloaug.book.exercises import Key, calls

W, W0, W1 = sp.symbols("W W0 W1", positive=True)
new_x, t_x = sp.symbols("x' t_x", real=True)

ROWS = [[0, 0, 40, 30, 0], [0, 8, 50, 60, 2], [5, 0, 20, 90, 0], [7, 9, 30, 40, 0], [3, 4, 10, 12, 1]]
TABLES = [(np.array(ROWS[:count] + [[0] * 5] * (6 - count), float),) for count in (5, 2, 0)]

KEYS = {
    "6.1": Key(
        lambda table: np.sum(table[:, 2] > table[:, 0]),
        (lambda table: np.sum(table[:, 4] > 0), "That misses every object of class 0."),
        (lambda table: np.sum(table[:, 0] > 0), "That misses a box that touches the left edge."),
        (len, "That counts the rows of zeros too."),
        hint="What does every real box have that a row of zeros lacks?",
        probe=calls(*TABLES),
    ),
    "6.2": Key(
        [374, 624],
        ([624, 1040], "r is below 1, so it is the height that is s times the canvas."),
        ([624, 374], "Give the width first. r is below 1, so the picture is taller than it is wide."),
        ([499, 624], "r starts from the canvas's aspect, not from the photo's."),
        hint="Work out r first, and see which of the two cases applies.",
        within=0.5,
    ),
    "6.3": Key(
        (W - new_x - t_x) * W0 / W1,
        ((new_x - t_x) * W0 / W1, "That forgets the mirror."),
        ((W - new_x + t_x) * W0 / W1, "The mirror came last, so undo it first, and then take t_x away."),
        ((W - new_x - t_x) * W1 / W0, "To undo a stretch, divide by its factor."),
        hint="Set the formula for x′ in stage 6 equal to new_x, and solve for x.",
    ),
    "6.4": Key(
        0.2,
        (0.5, "That lets j1 reach 1.5, but j2 can be small in the same draw."),
        (0.25, "Try it: 1.25 / 0.75 is more than 1.5."),
        hint="The widest draw has the greatest j1 and the least j2.",
    ),
}
