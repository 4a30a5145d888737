"""Pictures of samples with their labels."""

from yoloaug.plot.panel import mark
from yoloaug.plot.sheet import draw, grid, picture, show, to_jpeg

__all__ = ["draw", "grid", "mark", "picture", "show", "to_jpeg"]
