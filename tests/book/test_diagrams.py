import math
import warnings

import numpy as np
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg

from yoloaug.book.diagrams import side_view
from yoloaug.book.page import STYLE

CASES = [(0.8, 0.82, 1), (375, 0.9, 375), (375, 1, 200), (375, 1.2, 500)]


def lines_of(figure):
    return {line.get_label(): line.get_xydata() for line in figure.axes[0].lines}


@pytest.mark.parametrize(("h", "k", "focal"), CASES)
def test_both_pictures_are_kh_long_and_seen_on_row_h(h, k, focal):
    lines = lines_of(side_view(h, k, focal, both_roots=True))
    for hinge, (z, y) in (lines["picture"], lines["other picture"]):
        assert hinge.tolist() == [focal, 0]
        assert math.dist(hinge, (z, y)) == pytest.approx(k * h)
        assert focal * y == pytest.approx(h * z)
    assert lines["picture"][1, 0] > lines["other picture"][1, 0]


@pytest.mark.parametrize(("h", "k", "focal"), CASES)
def test_it_is_to_scale_and_all_in_view(h, k, focal):
    figure = side_view(h, k, focal)
    FigureCanvasAgg(figure).draw()
    (ax,) = figure.axes
    origin, deeper, lower = ax.transData.transform([(0, 0), (1, 0), (0, 1)])
    assert deeper[0] - origin[0] == pytest.approx(origin[1] - lower[1])
    points = ax.transData.transform(np.concatenate(list(lines_of(figure).values())))
    assert all(ax.bbox.contains(*point) for point in points)


def test_the_style_of_the_book_draws_it_with_no_warning():
    with rc_context(STYLE), warnings.catch_warnings(record=True) as caught:
        FigureCanvasAgg(side_view(375, 0.9)).draw()
    assert not [warning for warning in caught if warning.category is UserWarning]


def test_an_impossible_k_is_refused():
    with pytest.raises(ValueError, match=r"at least 0\.905459"):
        side_view(375, 0.9, 800)
