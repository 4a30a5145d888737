"""Class names, from a list, a mapping or a file."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from yoloaug.datasets.files import Source, read_bytes, read_lines
from yoloaug.datasets.summary import DatasetError

Names = Iterable[str] | Mapping[int, str] | str | os.PathLike[str]
MAX_CLASSES = 100_000
_NAMES_FILE = re.compile(r"(?i)(?:\.names|\.labels|classes\.txt|[\\/](?:class_?names|labels|names)\.txt)$")


def read_yaml(path: str) -> dict[str, Any]:
    """Read a mapping with every value as text, so that classes called `no` or `010` keep their names."""
    try:
        config = yaml.load(read_bytes(path), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise DatasetError(f"{path} is not valid YAML: {error}") from None
    pairs = config.items() if isinstance(config, dict) else ()
    return {key.lower(): value for key, value in pairs if value not in ("", "~", "null", "None", [])}


def read_names(names: Names, place: str = "names") -> tuple[str, ...]:
    """Return one name for each class id. An id whose name is blank or left out is named by its number.

    >>> read_names({1: "cat", 2: "dog"})
    ('0', 'cat', 'dog')
    """
    if isinstance(names, str | os.PathLike):
        path = os.fspath(names)
        if not Path(path).is_file():
            raise DatasetError(f"{place} is {path!r}; it must be a list of names or a file with one a line")
        if path.lower().endswith((".yaml", ".yml")):
            listed = read_yaml(path).get("names")
            return read_names(listed if isinstance(listed, list | dict) else [], path)
        return tuple(line for _, line in read_lines(path))
    if isinstance(names, Mapping):
        if not all(str(key).isdecimal() and int(key) < MAX_CLASSES for key in names):
            raise DatasetError(f"{place} must map class ids from 0 to {MAX_CLASSES - 1} to names")
        by_id = {int(key): name for key, name in names.items()}
        names = [by_id.get(i, "") for i in range(max(by_id, default=-1) + 1)]
    names = list(names)
    if not all(isinstance(name, str | int) for name in names):
        raise DatasetError(f"{place} must hold one plain name for each class")
    return tuple(str(name) if str(name).strip() else str(i) for i, name in enumerate(names))


def is_names_file(path: str) -> bool:
    return bool(_NAMES_FILE.search(path[-20:]))


def find_names(source: Source) -> tuple[str, ...] | None:
    """Return the names in the dataset's classes.txt, obj.names or the like, if it has one."""
    found = {names: path for path in filter(is_names_file, source.files) if (names := read_names(path))}
    if len(found) > 1:
        first, second, *_ = found.values()
        raise DatasetError(f"{first} and {second} list different classes; choose one with names=")
    return next(iter(found), None)
