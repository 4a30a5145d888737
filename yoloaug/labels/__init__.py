"""Map, clip, enclose and filter labels. The parts compiled by numba are imported on first use."""

from yoloaug.labels.filter import Filter
from yoloaug.labels.rules import BOX_RULES, map_boxes

__all__ = ["BOX_RULES", "Filter", "map_boxes"]
