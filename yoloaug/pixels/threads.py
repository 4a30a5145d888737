"""Keep OpenCV usable in a forked worker, such as a DataLoader's."""

import os
import re

import cv2


def survive_forks() -> None:
    """OpenMP, which conda's OpenCV uses, waits for ever in a child for the threads of its parent."""
    if hasattr(os, "register_at_fork") and re.search(r"framework:\s*OpenMP", cv2.getBuildInformation()):
        os.register_at_fork(after_in_child=lambda: cv2.setNumThreads(1))
