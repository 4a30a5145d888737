"""A step's parameter: a fixed number, a pair for a uniform range, or a function of the generator."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from yoloaug.checks import check_number

Parameter = float | tuple[float, float] | Callable[[np.random.Generator], float]


def check_parameter(parameter: Any, name: str, low: float, high: float) -> Parameter:
    """Return `parameter` in plain floats, if all that it can give lies within [low, high]."""
    if callable(parameter):
        return parameter  # type: ignore[no-any-return]
    if not isinstance(parameter, tuple | list | np.ndarray):
        return check_number(parameter, name, low, high)
    ends = [check_number(end, f"an end of {name}", low, high) for end in parameter]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise ValueError(f"{name} is {parameter!r}; a range must be (low, high) with low ≤ high")
    return ends[0], ends[1]


def uniform(rng: np.random.Generator, low: float, high: float) -> float:
    """Like `rng.uniform`, at a third of the cost for one number."""
    return low + (high - low) * rng.random()


@dataclass(frozen=True)
class Gain:
    """Draw g or 1/g with equal chance, with g uniform from 1 to `limit`: as likely to halve as to double."""

    limit: float

    def __post_init__(self) -> None:
        check_number(self.limit, "the limit of a gain", 1)

    def __call__(self, rng: np.random.Generator) -> float:
        gain = uniform(rng, 1, self.limit)
        return gain if rng.random() < 0.5 else 1 / gain


@dataclass(frozen=True)
class Ratio:
    """Draw j1/j2, with both uniform in 1 ± `jitter`."""

    jitter: float

    def __post_init__(self) -> None:
        check_number(self.jitter, "jitter", 0, 0.99)

    def __call__(self, rng: np.random.Generator) -> float:
        return uniform(rng, 1 - self.jitter, 1 + self.jitter) / uniform(rng, 1 - self.jitter, 1 + self.jitter)


@dataclass(frozen=True)
class Beta:
    """Draw from the Beta(a, b) distribution on [0, 1]."""

    a: float
    b: float

    def __post_init__(self) -> None:
        check_number(min(self.a, self.b), "each of a and b", 1e-6)

    def __call__(self, rng: np.random.Generator) -> float:
        return rng.beta(self.a, self.b)
