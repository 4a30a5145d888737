"""Keys for chapter 1: pixels, boxes and matrices."""

from yoloaug.book.exercises import Key

KEYS = {
    "1.1": Key(
        [128, 180, 192, 300],
        ([160, 240, 224, 360], "The first two numbers are the centre, not the top left corner."),
        ([160, 240, 64, 120], "Those are the centre and the sides. Now find the edges."),
        ([96, 120, 224, 360], "Each edge is only half a side from the centre."),
        ([96, 240, 144, 400], "Multiply x by the width, 640, and y by the height, 480."),
        hint="Turn the four fractions into pixels, then step half a side each way from the centre.",
    ),
    "1.2": Key(
        [[3, 0, 30], [0, 3, 0], [0, 0, 1]],
        ([[3, 0, 10], [0, 3, 0], [0, 0, 1]], "That triples first. The first step stands on the right."),
        (
            [[3, 0, 30], [0, 3, 0], [0, 0, 3]],
            "Tripling w as well undoes the zoom. Keep the bottom row 0, 0, 1.",
        ),
        hint="Write x′ and y′ as formulas, and give them to matrix_of.",
    ),
    "1.3": Key(
        [240, 180],
        ([420, 390], "That goes forwards. The way back needs the inverse."),
        ([330, 235], "Undo the last step first: the shift, and then the zoom."),
        ([60, 70], "To undo a shift of −180, add 180."),
        hint="Solve 300 = 2x − 180, and likewise for y.",
    ),
    "1.4": Key(
        [-1, -1],
        ([0, 0], "The halves cancel only for a shift. Here the first half changes its sign."),
        ([1, 1], "Add ½ before the map, and take ½ away after it."),
        hint="Follow index 0: turn it into a position, map that, and turn it back into an index.",
    ),
}
