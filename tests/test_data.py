from pathlib import Path

import numpy as np
import pytest
import shapely

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("photo", sorted(DATA.glob("images/*/*.jpg")), ids=lambda path: path.stem)
def test_each_photo_is_credited_and_has_simple_polygons(photo):
    split = photo.parent.name
    assert f"`{split}/{photo.name}`" in (DATA / "CREDITS.md").read_text("utf-8")
    rows = (DATA / "labels" / split / f"{photo.stem}.txt").read_text("utf-8").splitlines()
    polygons = [shapely.Polygon(np.array(row.split()[1:], float).reshape(-1, 2)) for row in rows]
    assert len(polygons) >= 3
    assert all(polygon.is_valid and shapely.box(0, 0, 1, 1).contains(polygon) for polygon in polygons)
