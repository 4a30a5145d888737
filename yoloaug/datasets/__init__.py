"""Datasets on disk: YOLO, Pascal VOC, COCO and keras-yolo3."""

from yoloaug.datasets.dataset import Dataset
from yoloaug.datasets.images import ImageError, ImageFile
from yoloaug.datasets.loading import examples, load
from yoloaug.datasets.saving import augment, save
from yoloaug.datasets.summary import DatasetError, DatasetWarning, Summary

__all__ = [
    "Dataset",
    "DatasetError",
    "DatasetWarning",
    "ImageError",
    "ImageFile",
    "Summary",
    "augment",
    "examples",
    "load",
    "save",
]
