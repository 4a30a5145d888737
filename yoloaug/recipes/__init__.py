"""The two published pipelines, as lists of ordinary steps."""

from yoloaug.recipes.keras_recipe import KerasPlacement, keras_yolo3
from yoloaug.recipes.yolov5_recipe import YoloWarp, yolov5

__all__ = ["KerasPlacement", "YoloWarp", "keras_yolo3", "yolov5"]
