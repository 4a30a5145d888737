"""Apply a filter's thresholds, and say why each label goes."""

import numpy as np
from numba import njit

from yoloaug.checks import Array
from yoloaug.trace import REASONS

KEPT, NO_AREA, BEHIND, OUT_OF_VIEW, MOSTLY_OUT, HIDDEN, TOO_SMALL, TOO_THIN = range(len(REASONS))
NEARLY = 1 - 1e-9  # rounding alone must not count as getting worse


@njit(cache=True, nogil=True, error_model="numpy")
def judge(
    before: Array,
    after: Array,
    earlier: Array,
    in_view: Array,
    uncovered: Array | None,
    matrix: Array,
    limits: tuple[float, float, float],
) -> tuple[Array, Array, Array]:
    """Return each label's index into REASONS, then the rows that are kept and their visibility.

    Visibility is `earlier` × `in_view` × `uncovered`, where None means that nothing is covered.
    """
    min_visibility, min_size, max_aspect = limits
    verdicts, rows, kept = np.zeros(len(before), np.int64), np.empty(len(before), np.int64), 0
    visibility = np.empty(len(before))
    for n in range(len(before)):
        x1, y1, x2, y2 = before[n, 0], before[n, 1], before[n, 2], before[n, 3]
        width, height = after[n, 2] - after[n, 0], after[n, 3] - after[n, 1]
        short, long = min(width, height), max(width, height)
        was_short, was_long = min(x2 - x1, y2 - y1), max(x2 - x1, y2 - y1)
        least = min(min_visibility, earlier[n]) * NEARLY
        bare = 1.0 if uncovered is None else uncovered[n]
        visibility[kept] = earlier[n] * min(in_view[n], 1) * bare
        if np.isnan(in_view[n]):
            verdicts[n] = NO_AREA
        elif not (in_view[n] > 0 and short > 0):
            g, h = matrix[2, 0], matrix[2, 1]
            verdicts[n] = (
                OUT_OF_VIEW if max(g * x1, g * x2) + max(h * y1, h * y2) + matrix[2, 2] > 0 else BEHIND
            )
        elif earlier[n] * in_view[n] < least:
            verdicts[n] = MOSTLY_OUT
        elif visibility[kept] < least or bare == 0:
            verdicts[n] = HIDDEN
        elif short < min(min_size, was_short) * NEARLY:
            verdicts[n] = TOO_SMALL
        elif long / short * NEARLY > max(max_aspect, was_long / was_short):
            verdicts[n] = TOO_THIN
        else:
            rows[kept], kept = n, kept + 1
    return verdicts, rows[:kept], visibility[:kept]
