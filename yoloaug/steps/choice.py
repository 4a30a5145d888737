"""A step that chooses between two lists of steps."""

from collections.abc import Iterable

import numpy as np

from yoloaug.checks import Size, check_number
from yoloaug.scene import Scene
from yoloaug.steps.base import Step, check_steps, run_steps
from yoloaug.trace import Values


class Either(Step):
    """Run the steps `first` with probability `chance`, and otherwise the steps `second`."""

    also_draws = ("first", "steps")

    def __init__(
        self, first: Iterable[Step], second: Iterable[Step], chance: float = 0.5, *, p: float = 1
    ) -> None:
        super().__init__(p=p)
        self.first, self.second = check_steps(first), check_steps(second)
        self.chance = check_number(chance, "Either's chance", 0, 1)

    def draw(self, rng: np.random.Generator, size: Size) -> Values:
        return {"first": rng.random() < self.chance}

    def apply(self, scene: Scene, values: Values) -> None:
        values["steps"] = run_steps(
            self.first if values["first"] else self.second, scene, values.get("steps")
        )
