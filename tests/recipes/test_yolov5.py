"""random_perspective.jsonl holds values drawn by the published function, and what it returned for them."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import yoloaug as ya
from yoloaug.recipes.hyperparameters import hyperparameters

RECORDS = list(
    map(json.loads, Path(__file__).with_name("random_perspective.jsonl").read_bytes().splitlines())
)
IMAGE = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)
STILL = {"degrees": 0, "translate": 0, "scale": 0, "shear": 0}


@pytest.mark.parametrize("record", RECORDS)
def test_agrees_with_the_published_function(record, monkeypatch):
    monkeypatch.setattr(ya.recipes.YoloWarp, "draw", lambda *_: dict(record["drawn"]))
    (w, h), canvas = record["image_wh"], record["canvas_wh"]
    image, targets = np.zeros((h, w), np.uint8), np.roll(record["boxes"], 1, 1)
    matrix = ya.Pipeline([ya.recipes.YoloWarp(canvas)])(ya.Sample(image)).trace.matrix
    assert_allclose(matrix, record["matrix"], atol=1e-9, rtol=0)

    out, ours = ya.random_perspective(image, targets, border=((canvas[1] - h) // 2, (canvas[0] - w) // 2))
    assert out.shape == (canvas[1], canvas[0])
    ours, published = (
        {row[0]: row[1:] for row in ours},
        {row[4]: np.array(row[:4]) for row in record["boxes_out"]},
    )
    assert ours.keys() <= published.keys()
    for label, box in published.items():
        if (box[:2] > 0).all() and (box[2:] < canvas).all():
            assert_allclose(ours[label], box, atol=1e-3, rtol=0)
        elif label in ours:
            assert ((ours[label] - box) * (1, 1, -1, -1) > -1e-3).all()


def test_published_label_tests():
    boxes = [
        [0, 60, 60, 62, 90],
        [1, 60, 60, 62.1, 90],
        [2, 50, 60, 350, 62.5],
        [3, 0, 60, 54, 90],
        [4, 0, 60, 57, 90],
    ]
    assert ya.random_perspective(IMAGE, boxes, border=(-50, -50), **STILL)[1][:, 0].tolist() == [1, 4]
    segment = np.array([[0, 60], [54, 60], [54, 70], [0, 90]])
    (row,) = ya.random_perspective(IMAGE, boxes[3:4], [segment], border=(-50, -50), **STILL)[1]
    assert_allclose(row, [3, 0, 10, 4, 20 + 20 * 4 / 54])


def test_random_perspective_with_nothing_to_do():
    image, targets = ya.random_perspective(IMAGE, **STILL)
    assert_array_equal(image, IMAGE)
    assert targets.shape == (0, 5)


def test_draws_span_the_published_ranges():
    recipe, sample = (
        ya.recipes.yolov5(32, degrees=10, shear=2, perspective=0.001, mosaic=0),
        ya.Sample(IMAGE[:9, :9]),
    )
    draws = [recipe(sample, seed).trace.values for seed in range(300)]
    ranges = {"degrees": (0, 10), "scale": (1, 0.5), "shear_y": (0, 2), "px": (0, 0.001), "tx": (0.5, 0.1)}
    ranges |= {"hue": (0, 0.015), "saturation": (1, 0.7), "value": (1, 0.4)}
    for name, (middle, amount) in ranges.items():
        values = (np.array([(draw[1] | draw[3])[name] for draw in draws]) - middle) / amount
        assert -1 <= values.min() < -0.9
        assert 0.9 < values.max() <= 1


def test_mixup_follows_only_a_mosaic():
    pool, recipe = [ya.Sample(IMAGE[:30, :40])], ya.recipes.yolov5(32, mosaic=0.5, mixup=0.5)
    assert {len(recipe(pool[0], seed, pool).trace.sources) for seed in range(30)} == {1, 4, 8}


@pytest.mark.parametrize(
    "text",
    [
        "lr0: 0.01\nmomentum: 0.9\ndegrees: 5.0  # a comment\nperspective: 0.0005\n",
        "\ufeff# My settings\r\n\r\nDegrees: 5\r\nperspective: 5e-4\r\nclose_mosaic: 10\r\ncopy_paste_mode: flip\r\n",
    ],
)
def test_hyp_yaml(tmp_path, text):
    (tmp_path / "hyp.yaml").write_bytes(text.encode())
    expected = hyperparameters(None, {"degrees": 5, "perspective": 0.0005, "mosaic": 0})
    assert hyperparameters(tmp_path / "hyp.yaml", {"mosaic": 0}) == expected
    assert ya.recipes.yolov5(hyp=tmp_path / "hyp.yaml").steps[1].parameters["degrees"] == (-5, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("degree: 5", "did you mean 'degrees'"),
        ("mosaic: 2", "mosaic is 2.*0 to 1"),
        ("scale: 0,5", "scale is '0,5'"),
        ("degrees=5", "no line such as"),
        ("degrees: [", "not valid YAML"),
    ],
)
def test_bad_hyp_yaml(tmp_path, text, message):
    (tmp_path / "hyp.yaml").write_text(text)
    with pytest.raises(ValueError, match=f"hyp.yaml.*{message}"):
        ya.recipes.yolov5(hyp=tmp_path / "hyp.yaml")


def test_unknown_keyword():
    with pytest.raises(TypeError, match="'rotate' is no hyperparameter"):
        ya.recipes.yolov5(rotate=5)
