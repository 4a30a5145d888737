import numpy as np
import pytest
import sympy as sp

from yoloaug import book

x, y, h, k, z = sp.symbols("x y h k z")
M = sp.Matrix([[0, x], [y, 1]])
TILT = sp.Eq((1 - z) ** 2 + (h * z) ** 2, (k * h) ** 2)


@pytest.mark.parametrize(
    ("lhs", "rhs", "options"),
    [
        (sp.sin(x + y), sp.sin(x) * sp.cos(y) + sp.cos(x) * sp.sin(y), {}),
        ([x, 2 * y], sp.Matrix([x, y + y]), {}),
        (sp.eye(2), np.eye(2), {}),
        (sp.oo, sp.oo, {}),
        (((1 - z) / (k * h)) ** 2 + (z / k) ** 2, 1, {"modulo": TILT}),
        (x**2, 1, {"modulo": [x * y - 1, x - y]}),
        (x**2, sp.Rational(1, 4), {"modulo": 2 * x - 1}),
        (M, M / (x + 2), {"up_to_scale": True}),
    ],
)
def test_true_claims_are_proved(lhs, rhs, options, capsys):
    book.prove(lhs, rhs, "it holds", **options)
    assert capsys.readouterr().out == "✓ Proved: it holds\n"


@pytest.mark.parametrize(
    ("lhs", "rhs", "options"),
    [
        (sp.sqrt(x**2), x, {}),
        (M, M.T, {}),
        (M, 2 * M, {}),
        (M, 0, {}),
        ([], [], {}),
        (sp.nan, sp.nan, {}),
        (z, k, {"modulo": TILT}),
        (x, y, {"modulo": [x, x - 1]}),
        ((x**2 - y**2) / (x - y), 0, {"modulo": x - y}),
        (1 / (x - y), 0, {"modulo": x - y}),
        (M, M.T, {"up_to_scale": True}),
        (M, 0 * M, {"up_to_scale": True}),
    ],
)
def test_false_claims_raise(lhs, rhs, options):
    with pytest.raises(AssertionError, match="Not proved"):
        book.prove(lhs, rhs, **options)


def test_agree_prints_the_tolerance_and_does_not_wrap(capsys):
    book.agree(np.uint8([3]), np.uint8([4]), "close", within=2)
    assert capsys.readouterr().out == "✓ Checked to within 2: close\n"


@pytest.mark.parametrize(
    ("a", "b"), [(np.uint8(0), np.uint8(255)), (np.nan, np.nan), ([], []), ([1, 1], [[1], [1]]), (0, 1.1)]
)
def test_agree_raises(a, b):
    with pytest.raises(AssertionError):
        book.agree(a, b, within=1)


def test_raises_needs_the_error_that_it_names():
    with pytest.raises(AssertionError, match="nothing was raised"), book.raises():
        pass
    with pytest.raises(KeyError), book.raises(ValueError):
        raise KeyError
