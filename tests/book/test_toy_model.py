import numpy as np
import pytest

from yoloaug.book.toy_model import GRID, BoxFinder, silhouette
from yoloaug.sample import Sample
from yoloaug.synthetic import scene


def scenes(group, count, size=32):
    return [scene((group, n), size, objects=1, radius=(0.4, 0.7)) for n in range(count)]


def test_silhouette_ignores_colour_and_dark_padding():
    expected = np.zeros((GRID, GRID))
    expected[2:6, 4:10] = 1
    for ground, colour in ((20, (130, 200, 255)), (80, (255, 255, 255))):
        image = np.full((2 * GRID, 2 * GRID, 3), ground, np.uint8)
        image[4:12, 8:20], image[-3:] = colour, 50
        np.testing.assert_allclose(silhouette(Sample(image)), expected, atol=1e-6)
    assert not silhouette(Sample(np.zeros((8, 8, 3), np.uint8))).any()


def test_gradients_match_finite_differences():
    rng, model = np.random.default_rng(0), BoxFinder()
    model.weights = [weight.astype(float) for weight in model.weights]
    inputs, targets = rng.random((5, GRID * GRID)), rng.random((5, 4))

    def loss():
        return np.abs(model.activations(inputs)[-1] - targets).mean()

    for weight, gradient in zip(model.weights, model.gradients(inputs, targets), strict=True):
        before, nudge = loss(), rng.normal(size=weight.shape) * 1e-8
        weight += nudge
        assert loss() - before == pytest.approx((gradient * nudge).sum(), rel=1e-4)


def test_it_finds_unseen_objects_far_better_than_the_average_box():
    train, test = scenes(0, 400, (48, 32)), scenes(1, 50, (48, 32))
    truth = np.concatenate([sample.boxes for sample in test])
    found = BoxFinder().fit(train, 500).predict([Sample(sample.image) for sample in test])
    assert np.abs(found - truth).mean() < np.abs(truth - truth.mean(0)).mean() / 3


def test_the_seed_decides_the_result():
    train = scenes(0, 5)
    first, again, other = (BoxFinder(seed).fit(train, 5).predict(train) for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.allclose(first, other)


@pytest.mark.parametrize("objects", [0, 2])
def test_other_numbers_of_boxes_are_refused(objects):
    with pytest.raises(ValueError, match=f"has {objects} boxes"):
        BoxFinder().fit([*scenes(0, 2), scene(objects=objects)], 1)
