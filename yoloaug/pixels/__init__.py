"""Resampling, colour and noise. The parts compiled by numba are imported on first use."""

from yoloaug.pixels.colour import brightness, contrast, gamma, hsv
from yoloaug.pixels.noise import gaussian_noise, salt_and_pepper
from yoloaug.pixels.threads import survive_forks

__all__ = ["brightness", "contrast", "gamma", "gaussian_noise", "hsv", "salt_and_pepper"]

survive_forks()
