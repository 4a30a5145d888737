import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from yoloaug import book
from yoloaug.book.exercises import RIGHT, UNANSWERED, Key, calls

x, y = sp.symbols("x y")
positive = sp.Symbol("x", positive=True)
CLIP = Key(lambda v: max(v, 0), (abs, "That reflects."), probe=calls((-3,), (5,)))


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (Key(sp.sin(2 * x)), 2 * sp.sin(positive) * sp.cos(positive), 2 * sp.sin(x)),
        (Key(positive), sp.sqrt(x**2), y),
        (Key(x), x + y - y, sp.Abs(x)),
        (Key(x / 2), 0.5 * x, 0.501 * x),
        (Key(sp.sqrt(x - 5), ranges={"x": (5, 9)}), (x - 5) ** 0.5, sp.sqrt(x)),
        (Key(sp.Min(x, 1)), sp.Piecewise((x, x < 1), (1, True)), x),
        (Key(sp.sqrt(2)), np.sqrt(2), 1.41),
        (Key(0.7576, within=0.005), 0.76, 0.77),
        (Key(sp.oo), np.inf, 1e9),
        (Key([1, 2, 3, 4]), sp.Matrix([1, 2, 3, 4]), (1, 2, 4, 3)),
        (Key(sp.Matrix([[1, x], [0, 1]])), [[1, x], [0, 1]], [[1, 0], [x, 1]]),
        (Key(sp.Matrix([[1, x], [0, 1]]), up_to_scale=True), [[y, x * y], [0, y]], np.zeros((2, 2))),
        (Key(sp.Eq(x**2, y), up_to_scale=True), 2 * y - 2 * x**2, sp.Eq(x, y)),
        (Key({x, -x}), [-x, x], [x, x]),
        (Key("b"), " (B) ", "a"),
        (Key({"a", "c"}), ["C", "a"], "a"),
        (Key(True), np.True_, False),
        (CLIP, lambda v: np.clip(v, 0, None), lambda v: v),
    ],
)
def test_equivalent_answers_pass_and_others_fail(key, right, wrong):
    assert key.verdict(right) == RIGHT
    assert key.verdict(wrong).startswith("✗")


def test_a_mistake_in_any_form_gets_its_hint():
    assert Key(y - x, (y - 1 - x, "An index.")).verdict(-(positive + 1) + y) == "✗ Not quite. An index."
    assert CLIP.verdict(np.abs) == "✗ Not quite. That reflects."


def test_blanks_are_unanswered():
    verdicts = [Key([1, 2]).verdict([1, ...]), CLIP.verdict(lambda v: ...), CLIP.verdict(lambda v: None)]
    assert verdicts == [UNANSWERED] * 3


def test_the_wrong_kind_of_answer_is_explained():
    assert Key(sp.eye(3) * x).verdict(1) == "✗ The answer should be 3 × 3 formulas in x."
    assert "ZeroDivisionError" in CLIP.verdict(lambda v: 1 / 0)


@given(st.recursive(st.none() | st.text() | st.floats() | st.binary(), st.lists, max_leaves=6))
def test_nonsense_is_refused_without_an_error(answer):
    for key in (Key(x + y), Key([[x, 1], [0, 1]], up_to_scale=True), Key("ellipse"), CLIP):
        assert key.verdict(answer).startswith("✗")


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match=r"no exercise '99\.1'"):
        book.check("99.1", 0)
