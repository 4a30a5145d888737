import subprocess
import sys
import weakref

import cv2
import numpy as np
import pytest

import yoloaug as ya
from yoloaug.datasets import recent
from yoloaug.datasets.images import ImageFile
from yoloaug.training import collate_dict

PIPELINE = ya.recipes.yolov5(64)


def test_validation_images_are_left_out():
    for dataset in (ya.examples(), list(ya.examples())):
        assert [sample.split for sample in ya.Augmented(dataset, PIPELINE)] == ["train"] * 4
    assert len(ya.Augmented(ya.examples().select("val"), PIPELINE)) == 2


def test_an_index_is_fresh_and_an_epoch_with_it_is_seeded():
    first, same, other = (ya.Augmented(ya.examples(), PIPELINE, seed) for seed in (0, 0, 1))
    assert first[2, 3].trace.values == same[2, -1].trace.values
    draws = [first[0], first[0], first[2, 3], first[3, 2], first[3, 3], other[2, 3]]
    assert len({str(draw.trace.values) for draw in draws}) == 6


def test_the_sampler_shuffles_each_epoch_and_can_resume():
    sampler = ya.EpochSampler(range(20))
    iter(sampler)
    first, second = list(sampler), list(sampler)
    assert sorted(second) == [(1, i) for i in range(20)]
    assert [i for _, i in first] != [i for _, i in second]
    sampler.set_epoch(0)
    assert list(sampler) == first


def test_ranks_share_an_epoch_equally():
    shares = [list(ya.EpochSampler(range(10), rank=rank, world_size=3)) for rank in range(3)]
    assert list(map(len, shares)) == [4, 4, 4]
    assert {i for share in shares for _, i in share} == set(range(10))


@pytest.mark.parametrize("shape", [(100, 200), (100, 200, 1), (100, 200, 3), (100, 200, 4)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_collate_layout(shape, dtype):
    image = np.random.default_rng(0).integers(0, 2, shape).astype(dtype)[::-1]
    images, targets = map(
        np.asarray, ya.collate([ya.Sample(image), ya.Sample(image, [[20, 10, 60, 90]], [7])])
    )
    assert (images.dtype, targets.dtype) == (dtype, np.float32)
    np.testing.assert_array_equal(images[1], np.atleast_3d(image).transpose(2, 0, 1))
    np.testing.assert_allclose(targets, [[1, 7, 0.2, 0.5, 0.2, 0.8]])
    assert ya.collate([ya.Sample(image)])[1].shape == (0, 6)


def test_collate_dict_has_angles_and_keypoints():
    corners = np.array([[-20, -5], [20, -5], [20, 5], [-20, 5]]) @ [[0.8, 0.6], [-0.6, 0.8]] + 50
    sample = ya.Sample(np.zeros((100, 200, 3), np.uint8), oriented=[corners], keypoints=[[[50, 50, 2]]])
    batch = collate_dict([ya.Sample(sample.image), sample])
    np.testing.assert_allclose(batch["bboxes"], [[0.25, 0.5, 0.2, 0.1, np.arctan2(3, 4)]], atol=1e-5)
    assert (batch["keypoints"].tolist(), batch["batch_idx"].tolist()) == ([[[0.25, 0.5, 2]]], [1])


def test_unequal_images_say_what_to_do():
    with pytest.raises(ValueError, match="Letterbox"):
        ya.collate(list(ya.examples()))


def test_torch_is_never_imported():
    code = "import sys, yoloaug as ya; print(type(ya.collate([ya.examples()[0]])[0]), 'torch' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip()
        == "<class 'numpy.ndarray'> False"
    )


@pytest.fixture
def many(tmp_path, monkeypatch):
    """200 small photos, and the list of the files that get decoded."""
    for n in range(200):
        cv2.imwrite(str(tmp_path / f"{n}.jpg"), np.full((30, 40, 3), n, np.uint8))
        (tmp_path / f"{n}.txt").write_text("0 0.5 0.5 0.5 0.5")
    decoded, read = [], ImageFile.read
    monkeypatch.setattr(ImageFile, "read", lambda file, *args: decoded.append(file.path) or read(file, *args))
    return ya.load(tmp_path), decoded


def test_a_mosaic_decodes_about_one_photo_and_can_be_replayed(many):
    dataset, decoded = many
    data = ya.Augmented(dataset, PIPELINE)
    draws = [data[n] for n in range(200)]
    assert len(decoded) <= 200 + recent.PHOTOS
    assert len({index for draw in draws for index in draw.trace.values[0]["partners"]}) > 150
    for n in range(0, 200, 20):
        again = PIPELINE.replay(dataset[n], draws[n].trace.values, pool=dataset)
        np.testing.assert_array_equal(again.image, draws[n].image)
        np.testing.assert_array_equal(again.boxes, draws[n].boxes)


def test_a_seeded_draw_does_not_depend_on_what_was_drawn_before(many):
    used, new = (ya.Augmented(many[0], PIPELINE) for _ in range(2))
    assert len(list(used)) == 200
    np.testing.assert_array_equal(used[1, 5].image, new[1, 5].image)


@pytest.mark.parametrize(("allowed", "kept"), [(10**9, recent.PHOTOS), (36_000, 10)])
def test_the_kept_pixels_are_bounded(many, monkeypatch, allowed, kept):
    monkeypatch.setattr(recent, "BYTES", allowed)
    pool = recent.Recent(many[0])
    held = [weakref.ref(sample.image) for sample in pool]
    assert sum(image() is not None for image in held) == kept
