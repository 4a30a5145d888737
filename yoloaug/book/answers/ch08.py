"""Answer keys for chapter 08."""

import sympy as sp

from yoloaug.book.exercises import Key

phi = sp.Symbol("varphi", real=True)

KEYS = {
    "8.1": Key(
        57.63,
        (47.05, "The slide grows with y, so it is the height that multiplies the tangent."),
        (17.63, "That is how far the bottom slides past the top. Add the width that the box already had."),
        (104.84, "np.tan takes radians."),
        hint="How much further does the bottom edge slide than the top edge?",
        within=0.06,
    ),
    "8.2": Key(
        1 / sp.cos(phi),
        (1 + sp.tan(phi) ** 2, "That is the factor for areas. Lengths grow by its square root."),
        (
            sp.sqrt(1 - sp.tan(phi) ** 2),
            "The angles have opposite signs, so the product of tangents is negative.",
        ),
        hint="Work out det S for these angles, and set it equal to s².",
        ranges={"varphi": (-0.7, 0.7)},
    ),
    "8.3": Key(
        [0, -100],
        ([100, 0], "A shift and a turn do not commute: the turn also turns the shift that came before it."),
        ([0, 100], "Anticlockwise, right becomes up, and up is negative y."),
        hint="Follow the origin through the first pipeline. The new shift must put it in the same place.",
    ),
    "8.4": Key(
        -0.2169,
        (0.2169, "The size is right. What does a flip do to the sign?"),
        (-0.4338, "A zoom by s multiplies areas by s²."),
        (-0.25, "A shear on both axes at once does not keep area."),
        hint="Determinants multiply, and the list in 'What happens to area?' has all five.",
        within=0.001,
    ),
}
