"""The few operations that differ between numbers and SymPy symbols."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from yoloaug.checks import Array

Scalar = Any  # a number or a SymPy expression
Matrix = Any  # a NumPy array or a SymPy matrix


def maths(*values: Any) -> Any:
    """Return `sympy` if any of the values is SymPy's, and otherwise `math`."""
    # Whoever holds a symbol has imported SymPy, so numbers never have to.
    if sympy := sys.modules.get("sympy"):
        for value in values:
            if hasattr(value, "free_symbols"):
                return sympy
    return math


def matrix(
    top: tuple[Scalar, ...], middle: tuple[Scalar, ...], bottom: tuple[Scalar, ...] = (0, 0, 1)
) -> Matrix:
    """Build a matrix from its rows."""
    entries = (*top, *middle, *bottom)
    library = maths(*entries)
    return np.array(entries, float).reshape(3, 3) if library is math else library.Matrix(3, 3, entries)


def compose(*factors: Matrix) -> Matrix:
    """Multiply matrices. As on paper, the last one acts first."""
    library = maths(*factors)
    if library is not math:  # 0.5 becomes ½, or it would spoil exact equality
        factors = tuple(
            library.nsimplify(library.Matrix(f), rational=True) if isinstance(f, np.ndarray) else f
            for f in factors
        )
    product = factors[0]
    for factor in factors[1:]:
        product = product.dot(factor) if library is math else product * factor
    return product


def map_points(homography: ArrayLike, points: ArrayLike) -> Array:
    """Map numeric points of shape (..., 2). Those on or behind the horizon (w ≤ 0) become NaN.

    >>> map_points([[2, 0, 1], [0, 2, 0], [0, 0, 1]], [[3, 4]])
    array([[7., 8.]])
    """
    m = np.asarray(homography, float)
    mapped = np.asarray(points, float) @ m[:, :2].T + m[:, 2]
    w = mapped[..., 2:]
    divided: Array = mapped[..., :2] / np.where(w > 0, w, np.nan)
    return divided


def determinant(homography: Array) -> float:
    """Return the determinant, or exactly 0 if it is lost in rounding. It is negative for a mirror."""
    (a, b, c), (d, e, f), (g, h, i) = homography.tolist()
    terms = (a * e * i, b * f * g, c * d * h, -c * e * g, -b * d * i, -a * f * h)
    total: float = sum(terms)
    return total if abs(total) > 1e-13 * sum(map(abs, terms)) else 0.0


def check_matrix(homography: Any, name: str = "matrix") -> Array:
    """Return a 3 × 3 float copy of `homography`, if it has an inverse. A 2 × 3 matrix is taken as affine."""
    array = np.array(homography, float, order="C")
    if array.shape == (2, 3):
        array = np.vstack((array, (0, 0, 1)))
    if array.shape != (3, 3):
        raise ValueError(f"{name} has shape {array.shape}; it must be (3, 3) or (2, 3)")
    if not determinant(array):  # also 0 if any entry is NaN or infinite
        raise ValueError(f"{name} is {array.tolist()}; it must be finite and not singular (determinant 0)")
    return array
