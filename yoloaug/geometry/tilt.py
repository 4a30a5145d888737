"""Perspective as a tilt.

The eye is at the origin and the screen is the plane z = f, the focal length in pixels. The picture is hinged
on its row 0 and leans toward the eye by α, until its row k·h is seen on the screen's row h. That row is then
at depth z, where

    (f − z)² + (h·z/f)² = (k·h)²        and with f = 1        (1 − z)² + (h·z)² = (k·h)²
"""

import math

from yoloaug.checks import check_choice
from yoloaug.geometry.algebra import Matrix, Scalar, maths, matrix


def smallest_k(h: Scalar, focal: Scalar = 1) -> Scalar:
    """The least k that a lean can reach: below it, the quadratic has no real root."""
    return focal / maths(h, focal).sqrt(focal**2 + h**2)


def tilt_depth(h: Scalar, k: Scalar, focal: Scalar = 1) -> Scalar:
    """Solve for z. The larger root is the one that leaves the picture upright at k = 1.

    >>> round(tilt_depth(375, 0.9), 12)
    0.899999960494
    """
    m = maths(h, k, focal)
    radicand = k**2 * (focal**2 + h**2) - focal**2
    if m is math:
        if not (0 < h < math.inf and 0 < focal < math.inf):
            raise ValueError(f"h is {h} and focal is {focal}; both must be positive and finite")
        if not (least := smallest_k(h, focal)) <= k < math.inf:
            raise ValueError(
                f"k is {k}; with h = {h:g} and focal = {focal:g} it must be at least {least:.6g}"
            )
        radicand = max(radicand, 0)  # rounding, at the least k
    return focal * (focal**2 + h * m.sqrt(radicand)) / (focal**2 + h**2)


def tilt_angle(h: Scalar, k: Scalar, focal: Scalar = 1) -> Scalar:
    """The lean α in radians: positive for k < 1, and 0 at k = 1.

    >>> round(math.degrees(tilt_angle(375, 0.9, focal=375)), 6)
    6.783077
    """
    z = tilt_depth(h, k, focal)
    return maths(z).atan2(focal - z, h * z / focal)


def lean(angle: Scalar, focal: Scalar = 1) -> Matrix:
    """What the eye sees of a picture leaning toward it about the x axis. It sends row k·h to h."""
    m = maths(angle, focal)
    return matrix((1, 0, 0), (0, m.cos(angle), 0), (0, -m.sin(angle) / focal, 1))


def tilt(h: Scalar, k: Scalar, focal: Scalar = 1, axis: str = "x") -> Matrix:
    """The inverse of `lean`: keep the x axis still and send row h to k·h. For axis "y", read columns."""
    z = tilt_depth(h, k, focal)
    cos, sin = z / (k * focal), (focal - z) / (k * h)  # the sides of the right triangle, over its k·h
    stretch, slope = 1 / cos, sin / (focal * cos)
    if check_choice(axis, "axis", ("x", "y")) == "x":
        return matrix((1, 0, 0), (0, stretch, 0), (0, slope, 1))
    return matrix((stretch, 0, 0), (0, 1, 0), (slope, 0, 1))


def rotation_x(angle: Scalar) -> Matrix:
    """The 3-D rotation about the x axis. Used as a homography, it has py = sin(angle)."""
    m = maths(angle)
    cos, sin = m.cos(angle), m.sin(angle)
    return matrix((1, 0, 0), (0, cos, -sin), (0, sin, cos))


def rotation_y(angle: Scalar) -> Matrix:
    """The 3-D rotation about the y axis. Used as a homography, it has px = −sin(angle)."""
    m = maths(angle)
    cos, sin = m.cos(angle), m.sin(angle)
    return matrix((cos, 0, sin), (0, 1, 0), (-sin, 0, cos))
