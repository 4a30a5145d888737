"""The names of splits, and how to read one from a path."""

import re
from functools import lru_cache
from pathlib import PurePath

_WORD = r"(train)(?:ing|val)?|(?:mini)?(val)(?:id|idation)?|(test)(?:ing)?"
_WHOLE_NAME = re.compile(rf"(?:{_WORD})\d*", re.IGNORECASE)
_PART_OF_NAME = re.compile(rf"(?<![a-z])(?:{_WORD})(?![a-z])", re.IGNORECASE)


def standard_name(name: str) -> str:
    """Return "train", "val" or "test" for their other spellings, and any other name as it is.

    >>> standard_name("Validation"), standard_name("train2017"), standard_name("night")
    ('val', 'train', 'night')
    """
    match = _WHOLE_NAME.fullmatch(name)
    return match[match.lastindex or 0].lower() if match else name


def split_in(text: str) -> str | None:
    """Return the last split that a relative path or a file's name mentions.

    >>> split_in("valid/images"), split_in("instances_train2017"), split_in("contest")
    ('val', 'train', None)
    """
    mentions = _PART_OF_NAME.findall(text)
    return "".join(mentions[-1]).lower() if mentions else None


@lru_cache(maxsize=4096)
def split_of_folder(folder: str, root: str) -> str | None:
    """Return the split of a folder in the dataset at `root`. Folders above the dataset say nothing."""
    if PurePath(folder).is_relative_to(root) and (split := split_in(folder[len(root) :])):
        return split
    names = [name for name in PurePath(root).parts if name.lower() not in ("images", "labels", "annotations")]
    return split_in(names[-1]) if _WHOLE_NAME.fullmatch(names[-1]) else None


def split_order(split: str | None) -> int:
    """A sort key: train, val, test, then the rest."""
    return {"train": 0, "val": 1, "test": 2}.get(split or "", 3)
