"""The one filter that decides which labels survive."""

import math
from dataclasses import dataclass

from yoloaug.checks import check_number


@dataclass(frozen=True)
class Filter:
    """Thresholds for keeping a label, tested once, at the end of a pipeline.

    A threshold drops a label only if the pipeline made it worse in that respect, so a box that came in
    1 px wide survives a mirror or a colour change. A label with nothing in view is always dropped.

    Attributes:
        min_visibility: The least share of the whole object's area that must be in view.
        min_size: The least width and height, in pixels.
        max_aspect: The greatest ratio of the long side to the short one.
    """

    min_visibility: float = 0.1
    min_size: float = 2
    max_aspect: float = math.inf

    def __post_init__(self) -> None:
        check_number(self.min_visibility, "min_visibility", 0, 1)
        check_number(self.min_size, "min_size", 0)
        if self.max_aspect != math.inf:
            check_number(self.max_aspect, "max_aspect", 1)
