"""get_random_data.jsonl holds values drawn by the published function, and what it returned for them."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import yoloaug as ya

RECORDS = list(map(json.loads, Path(__file__).with_name("get_random_data.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("record", RECORDS)
def test_agrees_with_the_published_function(record):
    boxes, drawn = np.array(record["boxes"]), dict(record["drawn"])
    image = np.full((*record["image_wh"][::-1], 3), record["rgb"], np.uint8)
    colour = {"hue": drawn.pop("hue"), "saturation": drawn.pop("sat"), "value": drawn.pop("val")}
    recipe = ya.recipes.keras_yolo3(record["canvas_wh"], filter=ya.Filter(0, 1))
    out = recipe.replay(ya.Sample(image, boxes[:, :4], boxes[:, 4]), [drawn, colour])
    assert_allclose(abs(out.trace.matrix.diagonal()[:2]) * record["image_wh"], record["resized_wh"])
    expected = np.array(sorted(record["boxes_out"], key=lambda row: row[4])).reshape(-1, 5)
    assert out.classes.tolist() == expected[:, 4].tolist()
    assert_allclose(out.boxes, expected[:, :4], atol=1, rtol=0)
    assert np.abs(out.image - np.array(record["rgb_out"])).max(-1).min() <= 1


def test_the_photos_own_aspect_is_on_offer():
    wide = ya.Sample(np.zeros((90, 160, 3), np.uint8))
    for aspect, squeeze in (("canvas", 9 / 16), ("photo", 1)):
        matrix = ya.recipes.keras_yolo3(jitter=0, aspect=aspect)(wide, 0).trace.matrix
        assert abs(matrix[0, 0] / matrix[1, 1]) == pytest.approx(squeeze, rel=0.02)  # sizes are whole pixels


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (200, 100), (255, 0, 0)).save(tmp_path / "img (1).png")
    return tmp_path / "img (1).png"


def test_get_random_data_is_the_recipe(photo):
    image, table = ya.get_random_data(f"{photo} 72.0,10,150,90,3\n", (96, 128), seed=1)
    out = ya.recipes.keras_yolo3((128, 96))(ya.Sample(np.array(Image.open(photo)), [[72, 10, 150, 90]]), 1)
    assert_array_equal(np.round(image * 255), out.image)
    assert table.tolist() == [[*out.boxes[0], 3]] + [[0] * 5] * 19


def test_random_false_letterboxes(photo):
    image, table = ya.get_random_data(f"{photo} 0,0,200,100,1", (100, 100), random=False)
    assert table[0].tolist() == [0, 25, 100, 75, 1]
    assert_allclose(image[[24, 25], 0], [[128 / 255] * 3, [1, 0, 0]], atol=1e-6)
    nothing, same = ya.get_random_data(f"{photo} 0,0,200,100,1", (100, 100), random=False, proc_img=False)
    assert nothing == 0
    assert_array_equal(same, table)
    assert not ya.get_random_data(str(photo), (32, 32))[1].any()


def test_boxes_that_do_not_fit_are_reported(photo):
    line = str(photo) + " 10,10,50,50,1" * 25
    with pytest.warns(UserWarning, match="5 of 25 boxes"):
        ya.get_random_data(line, (64, 64), random=False)
    assert ya.get_random_data(line, (64, 64), random=False, max_boxes=30)[1][:, 4].sum() == 25
