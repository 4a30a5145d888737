"""Feeding a PyTorch DataLoader, without importing torch."""

import sys
from collections.abc import Callable, Iterator, Sequence, Sized
from typing import Any

import cv2
import numpy as np

from yoloaug.checks import Array
from yoloaug.datasets.dataset import for_training
from yoloaug.datasets.parallel import check_whole
from yoloaug.datasets.recent import Recent
from yoloaug.sample import Sample


class Augmented:
    """A dataset whose items are draws of `pipeline`. Of a dataset with several splits, it takes only train.

    `augmented[i]` is a fresh draw each time, with partners from the photos that were decoded last.
    `augmented[epoch, i]`, which is what an `EpochSampler` asks for, depends on nothing but `seed`, `epoch`
    and `i`, and takes partners from the whole dataset.
    """

    def __init__(self, dataset: Sequence[Sample], pipeline: Callable[..., Sample], seed: int = 0) -> None:
        self.dataset, self.pipeline, self.seed = for_training(dataset), pipeline, check_whole(seed, "seed")
        self._recent = Recent(self.dataset)

    def __len__(self) -> int:
        return len(self.dataset)

    def __getitem__(self, key: int | tuple[int, int]) -> Sample:
        # Workers are copies, so a counter or a generator kept here would repeat itself in each.
        if not isinstance(key, tuple):
            return self.pipeline(self._recent[key], seed=None, pool=self._recent)
        epoch, index = key
        seed = self.seed, epoch, range(len(self))[index]
        return self.pipeline(self.dataset[index], seed=seed, pool=self.dataset)


class EpochSampler:
    """Yields (epoch, index) in a seeded order, and moves on one epoch with each pass.

    It lives in the main process, so persistent workers learn the epoch too. With several GPUs, give each
    process its `rank` among `world_size`: all get equally many indices, and a few may repeat.

    >>> sampler = EpochSampler(range(3), shuffle=False)
    >>> list(sampler), list(sampler)
    ([(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1), (1, 2)])
    """

    def __init__(self, dataset: Sized, shuffle: bool = True, *, rank: int = 0, world_size: int = 1) -> None:
        if check_whole(rank, "rank") >= check_whole(world_size, "world_size"):
            raise ValueError(f"rank is {rank}; it must be less than world_size, which is {world_size}")
        self.count, self.seed = len(dataset), getattr(dataset, "seed", 0)
        self.shuffle, self.rank, self.world_size, self.epoch = shuffle, rank, world_size, 0

    def set_epoch(self, epoch: int) -> None:
        """Make the next pass this epoch, as when resuming from a checkpoint."""
        self.epoch = check_whole(epoch, "epoch")

    def __len__(self) -> int:
        return -(-self.count // self.world_size)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        # A generator, since a DataLoader makes iterators that it never starts, and those must not count.
        epoch, self.epoch = self.epoch, self.epoch + 1
        rng = np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(epoch,)))
        order = rng.permutation(self.count) if self.shuffle else np.arange(self.count)
        for index in np.resize(order, len(self) * self.world_size)[self.rank :: self.world_size].tolist():
            yield epoch, index


def collate(samples: Sequence[Sample]) -> tuple[Any, Any]:
    """Return a batch as YOLOv5 takes it: tensors if the program has imported torch, else NumPy arrays.

    Returns:
        The images, of shape (batch, channels, height, width), in RGB and the samples' own dtype; and the
        targets, (labels, 6) float32 rows of image index, class, cx, cy, w, h, as fractions of the image.
    """
    return _images(samples), _tensor(_targets(samples))


def collate_dict(samples: Sequence[Sample]) -> dict[str, Any]:
    """Return a batch as Ultralytics' losses take it: img, batch_idx, cls, bboxes and any keypoints.

    Oriented boxes give bboxes a fifth column, the angle in radians, clockwise on screen.
    """
    images, targets, size = _images(samples), _targets(samples), samples[0].size
    batch = {"batch_idx": targets[:, 0], "cls": targets[:, 1:2], "bboxes": targets[:, 2:]}
    if any(sample.oriented is not None for sample in samples):
        batch["bboxes"] = _angled(_joined(samples, "oriented", (4, 2))) / (*size, *size, 1)
    if count := max(0 if sample.keypoints is None else sample.keypoints.shape[1] for sample in samples):
        batch["keypoints"] = _joined(samples, "keypoints", (count, 3)) / (*size, 1)
    return {"img": images} | {key: _tensor(np.array(value, np.float32)) for key, value in batch.items()}


def _images(samples: Sequence[Sample]) -> Any:
    kinds = {(sample.image.shape, sample.image.dtype.name) for sample in samples}
    if len(kinds) != 1:
        raise ValueError(
            f"a batch needs images of one shape and dtype, not {sorted(kinds)}; "
            "end the pipeline with a step that sets the size, such as ya.Letterbox(640)"
        )
    height, width, channels = np.atleast_3d(samples[0].image).shape
    images = np.empty((len(samples), channels, height, width), samples[0].image.dtype)
    for planes, sample in zip(images, samples, strict=True):
        cv2.split(sample.image, list(planes))  # several times as fast as NumPy's transposed copy
    return _tensor(images)


def _targets(samples: Sequence[Sample]) -> Array:
    boxes = np.concatenate([sample.boxes for sample in samples]) / (samples[0].size * 2)
    owners = np.repeat(np.arange(len(samples)), [len(sample.boxes) for sample in samples])
    classes = np.concatenate([sample.classes for sample in samples])
    low, high = boxes[:, :2], boxes[:, 2:]
    return np.column_stack([owners, classes, (low + high) / 2, high - low]).astype(np.float32)


def _joined(samples: Sequence[Sample], kind: str, shape: tuple[int, int]) -> Array:
    parts = [getattr(sample, kind) for sample in samples if len(sample.boxes)]
    if any(part is None for part in parts):
        raise ValueError(f"some samples of the batch have {kind} and some have not")
    return np.concatenate([np.empty((0, *shape)), *parts])


def _angled(corners: Array) -> Array:
    """Rows of cx, cy, w, h and angle, with w the long side and the angle from −45° up to 135°."""
    rows = np.array([np.hstack(cv2.minAreaRect(c)) for c in corners.astype(np.float32)]).reshape(-1, 5)
    angle = np.radians((rows[:, 4] + 90 * (rows[:, 2] < rows[:, 3]) + 45) % 180 - 45)
    return np.column_stack([rows[:, :2], rows[:, 2:4].max(1), rows[:, 2:4].min(1), angle])


def _tensor(array: Array) -> Any:
    """A worker hands a tensor over in shared memory, but would pickle an array through a pipe."""
    torch = sys.modules.get("torch")
    return array if torch is None else torch.from_numpy(array)
