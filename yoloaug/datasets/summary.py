"""What was skipped or repaired on the way in or out, and the error for what cannot be decided."""

import warnings
from collections import Counter
from typing import NamedTuple


class DatasetError(ValueError):
    """A dataset that is wrong or ambiguous, or a folder that cannot be written to safely."""


class DatasetWarning(UserWarning):
    """Something was skipped or repaired."""


class Note(NamedTuple):
    """One event. `kind` starts with "skipped", "repaired" or "noted"; `place` is a file, perhaps with a line."""

    kind: str
    place: str


class Summary(list[Note]):
    """A list of notes that prints as a count of each kind.

    >>> summary = Summary()
    >>> summary.add("skipped: box with no area", "a.txt, line 3")
    >>> summary
    1 × skipped: box with no area
    >>> print(summary.details())
    a.txt, line 3: skipped: box with no area
    """

    def add(self, kind: str, place: object) -> None:
        self.append(Note(kind, str(place)))

    @property
    def counts(self) -> Counter[str]:
        return Counter(note.kind for note in self)

    def details(self) -> str:
        """Return every note on a line of its own, with its file and line."""
        return "\n".join(f"{note.place}: {note.kind}" for note in self)

    def warn(self) -> None:
        """Warn once, on behalf of the caller's caller, if anything was skipped or repaired."""
        if not all(note.kind.startswith("noted") for note in self):
            warnings.warn(f"\n{self}\nThe summary's details() names each file.", DatasetWarning, stacklevel=3)

    def __repr__(self) -> str:
        lines = [f"{count} × {kind}" for kind, count in sorted(self.counts.items(), reverse=True)]
        return "\n".join(lines) or "nothing skipped or repaired"
