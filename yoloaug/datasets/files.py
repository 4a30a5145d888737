"""Listing a dataset's files, reading them as text, and finding the one behind a stale path.

Paths are absolute strings here: with 100,000 files, making Path objects would take most of the time.
"""

# ruff: noqa: PTH110, PTH113, PTH118, PTH119, PTH120, PTH122, PTH123

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from os.path import basename, dirname, exists, isfile, join, normpath, realpath, splitext

from yoloaug.datasets.images import SUFFIXES
from yoloaug.datasets.splits import split_in, split_of_folder
from yoloaug.datasets.summary import DatasetError

MANIFEST = ".yoloaug.json"  # marks the top of an export
SCRATCH = ".yoloaug-unfinished"  # is there until the export is complete
MAX_LABEL_BYTES = 2 * 10**9
OPENING = 65536  # characters


def read_bytes(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        if os.fstat(file.fileno()).st_size > MAX_LABEL_BYTES:
            raise DatasetError(f"{path} is over the limit of {MAX_LABEL_BYTES:,} bytes for a label file")
        return file.read()


def read_lines(path: str) -> list[tuple[int, str]]:
    """Return each line that is not blank, stripped, with its number."""
    try:
        lines = read_bytes(path).decode("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise DatasetError(f"{path} is not UTF-8 text ({error.reason}); save it as UTF-8") from None
    return [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip())]


def opening(path: str) -> str:
    """Return enough of a file to tell its format."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(OPENING)


def is_image(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def fold(name: str) -> str:
    """Remove the differences that Windows and macOS overlook in a file's name."""
    return unicodedata.normalize("NFC", name).casefold()


def parts_of(stated: str) -> list[str]:
    """Split a path that was written on any system."""
    return [part for part in stated.replace("\\", "/").split("/") if part not in ("", ".")]


def as_written(base: str, stated: str) -> str:
    return normpath(join(base, stated.replace("\\", "/")))


def walk(root: str) -> list[str]:
    """List the files under `root` in order, but for hidden ones and exports that were saved inside it."""
    files: list[str] = []
    seen = set()
    for folder, folders, names in os.walk(root, followlinks=True):
        real = realpath(folder)
        if real in seen or (folder != root and MANIFEST in names):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        prefix = join(folder, "")
        files += [prefix + name for name in sorted(names) if name[0] != "."]
    return files


def dataset_root(folder: str) -> str:
    """Step out of a folder that by its name holds only annotations."""
    return (
        dirname(folder)
        if re.fullmatch(r"(?i)ann(o|otations?|s)?|labels?|xmls?", basename(folder))
        else folder
    )


def locate(stated: str, bases: Iterable[str]) -> str | None:
    """Find the folder or list that a config file names, dropping stale leading folders if need be."""
    parts = parts_of(stated)
    split = split_in("/".join(parts[-2:]))
    tails = ["/".join(parts[start:]) for start in range(len(parts)) if ".." not in parts[start:]]
    tails = [tail for tail in tails if split is None or split_in(tail) == split]
    found: dict[str, str] = {}
    for base in bases:
        exact = as_written(base, stated)
        places = [exact] if exists(exact) else []
        if not places or ".." in parts:  # Roboflow writes ../train for a folder beside its data.yaml
            places += [place for tail in tails if exists(place := as_written(base, tail))][:1]
        found |= {realpath(place): place for place in places}
    return _only(list(found.values()), stated)


def _only(candidates: Sequence[str], stated: str) -> str | None:
    if len(candidates) > 1:
        raise DatasetError(
            f"{stated} could be {candidates[0]} or {candidates[1]}; "
            "correct the path, or say where the images are with images="
        )
    return candidates[0] if candidates else None


class Finder:
    """Finds files under `root` from paths that may be stale, partial or from another system."""

    def __init__(self, root: str, listing: Callable[[], Iterable[str]]) -> None:
        self.root, self._listing = root, listing

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        by_stem = defaultdict(list)
        for path in self._listing():
            by_stem[fold(basename(path).rpartition(".")[0])].append(path)
        return by_stem

    @cached_property
    def _folder_names(self) -> set[str]:
        folders = {path.rpartition(os.sep)[0] for paths in self._by_stem.values() for path in paths}
        return {fold(basename(folder)) for folder in folders}

    def find(self, stated: str, near: str, split: str | None = None) -> str | None:
        """Return the file that `stated` means to a label file in folder `near`, or None.

        A namesake from another split, or from another folder than the one stated, is not that file.
        """
        *folders, name = parts_of(stated) or [""]
        stem, suffix = splitext(name) if is_image(name) or name.endswith(".txt") else (name, "")
        candidates = self._by_stem.get(fold(stem), [])
        if folders and (parent := fold(folders[-1])) in self._folder_names:
            candidates = [path for path in candidates if fold(basename(dirname(path))) == parent]
        if split := split_in("/".join(folders[-2:])) or split:
            candidates = [path for path in candidates if self._split_of(path) in (split, None)]
        if len(candidates) > 1:
            wanted = [fold(folder) for folder in reversed(folders)]
            scores = [
                (
                    _shared(wanted, parts_of(fold(dirname(path)))[::-1]),
                    path.lower().endswith(suffix.lower()),
                    self._split_of(path) == split,
                    _shared(parts_of(near), parts_of(dirname(path))),
                    dirname(path) == near,
                    basename(path) == name,
                )
                for path in candidates
            ]
            best = max(scores)
            candidates = [path for path, score in zip(candidates, scores, strict=True) if score == best]
        return _only(candidates, stated)

    def _split_of(self, path: str) -> str | None:
        return split_of_folder(path.rpartition(os.sep)[0], self.root)


def _shared(first: list[str], second: list[str]) -> int:
    """The number of leading folders in common."""
    return len(list(takewhile(bool, map(str.__eq__, first, second))))


class Source:
    """Where a dataset lies: the file or folder that was asked for, and the images that go with it."""

    def __init__(self, path: str, images: str | None) -> None:
        self.path, self.images = path, images
        self.folder = dirname(path) if isfile(path) else path
        self.root = dataset_root(self.folder)
        self._finder = Finder(images or self.root, lambda: self.image_files)

    @cached_property
    def files(self) -> list[str]:
        """Everything under the root."""
        return walk(self.root)

    @cached_property
    def image_files(self) -> list[str]:
        return list(filter(is_image, walk(self.images) if self.images else self.files))

    def asked_for(self, *suffixes: str) -> list[str]:
        """The file that was asked for, or the folder's files, if they end in one of `suffixes`."""
        paths = self.files if self.path == self.folder else [self.path]
        inside = join(self.folder, "")
        return [path for path in paths if path.lower().endswith(suffixes) and path.startswith(inside)]

    def split_of(self, label_file: str) -> str | None:
        """The split of a file that describes many images, by its name or else its folder."""
        return split_in(basename(label_file)) or split_of_folder(dirname(label_file), self.root)

    def find_image(self, stated: str, near: str, split: str | None) -> str | None:
        """Return the image that a label file in folder `near` calls `stated`."""
        if self.images:
            if (path := as_written(self.images, stated)).startswith(join(self.images, "")) and isfile(path):
                return path
        elif isfile(path := as_written(near, stated)):
            return path
        found = self._finder.find(stated, near, split)
        if found is None and not self.images and len(parts_of(stated)) > 1:
            # Darknet's lists start from the folder above theirs.
            return path if isfile(path := as_written(dirname(near), stated)) else None
        return found


def image_lists(source: Source) -> list[str]:
    """The folder's own train.txt, val.txt and the like, if they start with the path of an image."""
    top = [path for path in source.asked_for(".txt") if path.rpartition(os.sep)[0] == source.folder]
    named = [path for path in top if split_in(basename(path))]
    return [path for path in named if is_image(opening(path).strip().partition("\n")[0].strip())]
