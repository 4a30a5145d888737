"""A very small neural network that finds the box of one bright object, for the book's experiment."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from yoloaug.checks import Array
from yoloaug.sample import Sample

GRID = 16  # the network sees GRID × GRID numbers
LAYERS = (GRID * GRID, 64, 64, 4)
DARK = 80  # no synthetic scene's ground is brighter
BATCH = 32
LEARNING_RATE = 0.005


def silhouette(sample: Sample) -> Array:
    """Return what the network sees of an 8-bit RGB sample: 0 for the ground, and 1 for the object."""
    above = (cv2.cvtColor(sample.image, cv2.COLOR_RGB2GRAY).astype(np.float32) - DARK).clip(0)
    seen: Array = cv2.resize(above / max(above.max(), 1), (GRID, GRID), interpolation=cv2.INTER_AREA)
    return seen


class BoxFinder:
    """Three fully connected layers, from a silhouette to x1, y1, x2, y2.

    The seed fixes the starting weights and the order of the training batches.
    """

    def __init__(self, seed: int = 0) -> None:
        self._rng = np.random.default_rng(seed)
        # The last row of each matrix is the layer's bias.
        self.weights = [
            (self._rng.normal(size=(m + 1, n)) / np.sqrt(m)).astype(np.float32) for m, n in pairwise(LAYERS)
        ]

    def fit(self, samples: Sequence[Sample], updates: int) -> "BoxFinder":
        """Learn from samples with one box each, by `updates` steps of Adam at a rate that falls to zero."""
        if counts := {len(sample.boxes) for sample in samples} - {1}:
            raise ValueError(f"a sample has {min(counts)} boxes; each must have exactly one")
        inputs = _inputs(samples)
        targets = (np.concatenate([s.boxes for s in samples]) / _sides(samples) - 0.5).astype(np.float32)
        means, squares = ([np.zeros_like(weight) for weight in self.weights] for _ in range(2))
        for step, batch in enumerate(self._rng.integers(len(samples), size=(updates, BATCH)), 1):
            rate = LEARNING_RATE * (1 - (step - 1) / updates) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            gradients = self.gradients(inputs[batch], targets[batch])
            for weight, gradient, mean, square in zip(self.weights, gradients, means, squares, strict=True):
                gradient += 1e-12  # or an unused weight's averages decay to subnormal numbers, which are slow
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                weight -= rate * mean / (np.sqrt(square) + 1e-8)
        return self

    def predict(self, samples: Sequence[Sample]) -> Array:
        """Return one box for each sample, in pixels. The samples' own labels are not read."""
        boxes: Array = (self.activations(_inputs(samples))[-1] + 0.5) * _sides(samples)
        return boxes

    def activations(self, inputs: Array) -> list[Array]:
        """Return the inputs and each layer's outputs. All layers but the last turn negatives into 0."""
        values = [inputs]
        for weight in self.weights:
            total = _product(values[-1], weight[:-1]) + weight[-1]
            values.append(total if weight is self.weights[-1] else np.maximum(total, 0))
        return values

    def gradients(self, inputs: Array, targets: Array) -> list[Array]:
        """Return how the mean absolute error changes with each weight, by the chain rule."""
        *values, outputs = self.activations(inputs)
        slope = np.sign(outputs - targets) / targets.size
        gradients = []
        for value, weight in zip(values[::-1], self.weights[::-1], strict=True):
            gradients.append(np.vstack((_product(value.T, slope), slope.sum(0))))
            if value is not inputs:
                slope = _product(slope, weight[:-1].T) * (value > 0)
        return gradients[::-1]


def _product(left: Array, right: Array) -> Array:
    """left @ right, in pieces too small for BLAS to share among threads, which stall on a busy machine."""
    rows = 2**17 // right.size
    return np.concatenate([left[start : start + rows] @ right for start in range(0, len(left), rows)])


def _inputs(samples: Sequence[Sample]) -> Array:
    return np.stack([silhouette(sample).ravel() for sample in samples])


def _sides(samples: Sequence[Sample]) -> Array:
    return np.tile([sample.size for sample in samples], 2)
