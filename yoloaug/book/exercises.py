"""Judge a reader's answer, and say something useful when it is wrong."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from importlib import import_module
from importlib.util import find_spec
from itertools import permutations
from typing import Any

import numpy as np
import sympy as sp

from yoloaug.checks import Array

RIGHT = "✓ Right."
UNANSWERED = "Not answered yet: replace the ... and run this cell again."
TRIALS = 24


class Key:
    """The right answer to an exercise, and the usual wrong ones.

    An answer is a number, a formula, a list or matrix of those, a word or letter, or a function. Formulas
    are compared at seeded random values of their symbols, which match by name.

    Args:
        right: One right answer.
        mistakes: Pairs of a wrong answer and the hint that it earns.
        hint: The hint for any other wrong answer.
        within: How far off a number may be. By default, a millionth of its size.
        ranges: For a symbol's name, the (low, high) in which the formula holds. By default it is
            −3 to 3, or the part of that which the key's symbol allows.
        up_to_scale: Accept a non-zero multiple, as of a homography or one side of an equation.
        unordered: Accept the rows or items in any order. Giving `right` as a set does the same.
        probe: Turns an answer into what is compared, as `lambda f: [f(1), f(2)]` does for a function.
    """

    def __init__(
        self,
        right: Any,
        *mistakes: tuple[Any, str],
        hint: str = "Try again, or unfold the solution below.",
        within: float | None = None,
        ranges: Mapping[str, tuple[float, float]] | None = None,
        up_to_scale: bool = False,
        unordered: bool = False,
        probe: Callable[[Any], Any] | None = None,
    ) -> None:
        self.right, self.mistakes, self.hint = right, mistakes, hint
        self.within, self.ranges, self.probe = within, ranges or {}, probe
        self.up_to_scale, self.unordered = up_to_scale, unordered or isinstance(right, set)

    def verdict(self, answer: Any) -> str:
        """Return what to tell the reader. No answer makes this raise."""
        right = self._view(self.right)
        mistakes = [(self._view(wrong), hint) for wrong, hint in self.mistakes]
        if answer is ...:
            return UNANSWERED
        try:
            given = self._view(answer)
        except Exception as error:
            return f"✗ Trying your answer raised {type(error).__name__}: {error}"
        try:
            return self._judge(given, right, mistakes)
        except Exception:  # whatever it is, it is no number or formula
            return f"✗ The answer should be {_kind(right)}."

    def _view(self, answer: Any) -> Any:
        return self.probe(answer) if self.probe else answer

    def _judge(self, given: Any, right: Any, mistakes: Sequence[tuple[Any, str]]) -> str:
        cells = _cells(given)
        if any(cell is ... or (cell is None and self.probe) for cell in cells.flat):
            return UNANSWERED
        if self._same(given, right):
            return RIGHT
        for wrong, hint in mistakes:
            if self._same(given, wrong):
                return f"✗ Not quite. {hint}"
        if cells.shape != _cells(right).shape or _is_text(given) != _is_text(right):
            return f"✗ The answer should {'give' if self.probe else 'be'} {_kind(right)}."
        if not _is_text(right) and not _symbols(right) and self._same(given, right, relative=0.01):
            return f"✗ Close, but not close enough: did you round too soon? {self.hint}"
        return f"✗ Not yet. {self.hint}"

    def _same(self, given: Any, wanted: Any, relative: float = 1e-6) -> bool:
        a, b = _cells(given), _cells(wanted)
        if a.shape != b.shape or _is_text(a) != _is_text(b):
            return False
        if _is_text(b):
            words = [[str(cell).casefold().strip(" ().") for cell in side.flat] for side in (a, b)]
            return sorted(words[0]) == sorted(words[1]) if self.unordered else words[0] == words[1]
        trials = self._trials(_symbols(a) | _symbols(b) | _symbols(self._view(self.right)))
        got, want = _evaluate(a, trials), _evaluate(b, trials)
        defined = (np.isreal(want) & ~np.isnan(want)).reshape(len(trials), -1).all(1)
        got, want = got[defined], want[defined]
        orders = permutations(range(len(b))) if self.unordered and b.ndim else [...]
        return bool(defined.any()) and any(self._close(got[:, order], want, relative) for order in orders)

    def _close(self, got: Array, want: Array, relative: float) -> bool:
        got, want = got.reshape(len(got), -1), want.reshape(len(want), -1)
        with np.errstate(all="ignore"):
            if self.up_to_scale and want.shape[1] == 1:  # one formula: the factor must be a constant
                got, want = got.T, want.T
            if self.up_to_scale:
                got = got * np.take_along_axis(want / got, np.abs(want).argmax(1)[:, None], 1)
            return bool(np.allclose(got, want, relative, 1e-9 + (self.within or 0)))

    def _trials(self, symbols: Mapping[str, sp.Symbol]) -> list[dict[str, float]]:
        rng, columns = np.random.default_rng(0), {}
        for name, symbol in sorted(symbols.items()):
            usual = (0.1 if symbol.is_nonnegative else -3, -0.1 if symbol.is_nonpositive else 3)
            values = rng.uniform(*self.ranges.get(name, usual), TRIALS)
            columns[name] = (np.ceil(values).astype(int) if symbol.is_integer else values).tolist()
        return [
            {name: values[i] for name, values in columns.items()} for i in range(TRIALS if columns else 1)
        ]


def check(exercise: str, answer: Any) -> None:
    """Print whether `answer` is right for an exercise, such as "9.1"."""
    keys = chapter_keys(str(exercise).split(".")[0])
    if exercise not in keys:
        raise ValueError(f"there is no exercise {exercise!r}; an id looks like '9.1'")
    print(keys[exercise].verdict(answer))


def chapter_keys(chapter: str) -> dict[str, Key]:
    """Return the keys of a chapter, such as "9", by exercise."""
    module = f"yoloaug.book.answers.ch{chapter.zfill(2)}"
    return dict(import_module(module).KEYS) if find_spec(module) else {}


def calls(*inputs: tuple[Any, ...]) -> Callable[[Any], Any]:
    """Return a `probe` that calls a function with each tuple of arguments. Results may differ in shape."""

    def probe(function: Any) -> list[Any]:
        return [cell for arguments in inputs for cell in _cells(function(*deepcopy(arguments))).flat]

    return probe


def _cells(answer: Any) -> Array:
    """One form for lists, sets, arrays and matrices, in which a row equals a column."""

    def nested(value: Any) -> Any:
        if isinstance(value, sp.Eq):
            return value.lhs - value.rhs
        if isinstance(value, sp.MatrixBase | np.ndarray | np.generic):
            value = value.tolist()
        is_group = isinstance(value, list | tuple | set | frozenset | sp.Tuple | sp.FiniteSet)
        return [nested(item) for item in value] if is_group else value

    return np.array(nested(answer), object).squeeze()


def _is_text(answer: Any) -> bool:
    return any(isinstance(cell, str) for cell in _cells(answer).flat)


def _symbols(answer: Any) -> dict[str, sp.Symbol]:
    return {s.name: s for cell in _cells(answer).flat for s in getattr(cell, "free_symbols", ())}


def _evaluate(cells: Array, trials: list[dict[str, float]]) -> Array:
    def values(cell: Any) -> list[complex]:
        if not isinstance(cell, sp.Basic):
            return [complex(cell)] * len(trials)
        formula = cell.doit()
        points = [{s: sp.sympify(trial[s.name]) for s in formula.free_symbols} for trial in trials]
        return [complex(formula.xreplace(point)) for point in points]

    return np.array([values(cell) for cell in cells.flat]).T.reshape(len(trials), *cells.shape)


def _kind(right: Any) -> str:
    shape, names = _cells(right).shape, ", ".join(sorted(_symbols(right)))
    item = "choice" if _is_text(right) else "formula" if names else "number"
    if isinstance(right, bool | np.bool_):
        return "True or False"
    amount = f"{' × '.join(map(str, shape))} {item}s" if shape else f"one {item}"
    return amount + (" in quotes" if _is_text(right) else f" in {names}" if names else "")
