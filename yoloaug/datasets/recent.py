"""Keep the last few photos decoded, so that a mosaic costs one decoding and not four."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from yoloaug.checks import Array, Size
from yoloaug.sample import LazyImage, Sample

PHOTOS = 64
BYTES = 256_000_000


class Recent(Sequence[Sample]):
    """The samples of `dataset`, of which the last `PHOTOS` that were asked for keep their pixels."""

    def __init__(self, dataset: Sequence[Sample]) -> None:
        self.dataset, self.files = dataset, dict[int, KeptFile]()

    @property
    def at_hand(self) -> Sequence[int]:
        """Where a mixing step looks for partners: everywhere, until there are enough to choose from."""
        return tuple(self.files) if len(self.files) >= PHOTOS else range(len(self))

    def __len__(self) -> int:
        return len(self.dataset)

    def __getitem__(self, index: Any) -> Any:
        index = range(len(self))[index]
        sample = self.dataset[index]
        if sample.file is None:
            return sample
        if index not in self.files or self.files[index].file is not sample.file:
            self.files[index] = KeptFile(sample.file, self.files)
            if len(self.files) > PHOTOS:
                self.files.pop(next(iter(self.files)))
        sample = copy(sample)
        sample.file = self.files[index]
        return sample


@dataclass
class KeptFile:
    """An image file that keeps what it decodes, while it and its `fellows` stay within `BYTES`."""

    file: LazyImage
    fellows: dict[int, "KeptFile"] = field(repr=False)
    decoded: dict[int, tuple[Array, Array]] = field(default_factory=dict, repr=False)

    @property
    def size(self) -> Size:
        return self.file.size

    @property
    def is_jpeg(self) -> bool:
        return self.file.is_jpeg

    def read(self, reduction: int = 1) -> tuple[Array, Array]:
        if reduction in self.decoded:
            return self.decoded[reduction]
        image, matrix = self.file.read(reduction)
        held = sum(kept.nbytes for file in self.fellows.values() for kept, _ in file.decoded.values())
        if held + image.nbytes <= BYTES:
            self.decoded[reduction] = image, matrix
        return image, matrix
