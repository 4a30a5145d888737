"""Claims that stop the notebook when they are false."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import ArrayLike

from yoloaug.checks import check_number


def prove(lhs: Any, rhs: Any, claim: str = "", *, modulo: Any = (), up_to_scale: bool = False) -> None:
    """Prove that two expressions, matrices or lists are equal for all values of their symbols, or raise.

    Args:
        claim: What this shows, in words.
        modulo: One or more equations (or expressions that equal 0) that the proof may assume.
        up_to_scale: Accept a common non-zero factor, as between two matrices of one homography.

    >>> x = sp.Symbol("x")
    >>> prove(x**3, 2 * x, "x³ = 2x when x² = 2", modulo=sp.Eq(x**2, 2))
    ✓ Proved: x³ = 2x when x² = 2
    """
    left, right = _matrix(lhs), _matrix(rhs)
    if left.shape != right.shape or 0 in left.shape:
        raise AssertionError(f"Not proved: the sides have shapes {left.shape} and {right.shape}")
    given = modulo if isinstance(modulo, list | tuple) else [modulo]
    relations = [_numerator(r.lhs - r.rhs if isinstance(r, sp.Eq) else r) for r in given]
    if relations and _is_zero(sp.S.One, relations):
        raise AssertionError("Not proved: the assumptions contradict each other")
    if up_to_scale:
        pairs = zip(left, right, strict=True)
        a, b = next(((a, b) for a, b in pairs if not _is_zero(a * b, relations)), (None, None))
        if a is None:
            raise AssertionError("Not proved: no non-zero factor turns one side into the other")
        left, right = left * b, right * a
    for i, (a, b) in enumerate(zip(left, right, strict=True)):
        if not ((a == b and a.is_infinite and a.is_extended_real) or _is_zero(a - b, relations)):
            where = f" at entry {divmod(i, left.cols)}" if len(left) > 1 else ""
            raise AssertionError(f"Not proved: the sides differ{where} by {sp.simplify(a - b)}")
    print("✓ Proved:", claim or "the two sides are equal" + " up to scale" * up_to_scale)


def agree(a: ArrayLike, b: ArrayLike, claim: str = "", *, within: float = 1e-9) -> None:
    """Confirm that numbers differ by at most `within`, or raise. One side may be a single number.

    It prints the tolerance and not the difference, whose last digits vary between machines.

    >>> agree([0.1 + 0.2, 1], [0.3, 1], "floats add up")
    ✓ Checked to within 1e-09: floats add up
    """
    within = check_number(within, "within", 0)
    left, right = np.array(a, float), np.array(b, float)  # floats, since 8-bit differences wrap
    if not left.size or not right.size or (left.ndim and right.ndim and left.shape != right.shape):
        raise AssertionError(f"They cannot agree: the shapes are {left.shape} and {right.shape}")
    if not (gap := np.abs(left - right).max()) <= within:
        raise AssertionError(f"They differ by {gap:g}, which is not within {within:g}")
    print(f"✓ Checked {f'to within {within:g}' if within else 'exactly'}: {claim or 'the two agree'}")


@contextmanager
def raises(kind: type[Exception] = ValueError) -> Iterator[None]:
    """Print the error that the block is meant to raise, and fail if there is none.

    >>> with raises(ZeroDivisionError):
    ...     1 / 0
    ZeroDivisionError: division by zero
    """
    try:
        yield
    except kind as error:
        print(f"{type(error).__name__}: {error}")
    else:
        raise AssertionError(f"{kind.__name__} was expected, but nothing was raised")


def _matrix(value: Any) -> sp.Matrix:
    return sp.Matrix(value if isinstance(value, list | tuple | np.ndarray | sp.MatrixBase) else [value])


def _numerator(expression: Any) -> sp.Expr:
    return sp.expand(sp.together(expression).as_numer_denom()[0])


def _is_zero(expression: sp.Expr, relations: list[sp.Expr]) -> bool:
    if sp.expand(expression) == 0:
        return True
    if relations:
        top, bottom = sp.together(expression).as_numer_denom()
        polynomials, options = sp.parallel_poly_from_expr([top, bottom, *relations])
        basis = sp.groebner(polynomials[2:], *options.gens, order="grevlex", field=True)
        if basis.contains(top):
            return expression == 1 or not basis.contains(bottom)  # 0/0 proves nothing
    return bool(sp.simplify(expression) == 0)
