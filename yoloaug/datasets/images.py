"""Image files, measured from their headers and decoded only on demand."""

import io
import os
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, NamedTuple

import cv2
import numpy as np
from PIL import (
    BmpImagePlugin,
    ExifTags,
    Image,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)

from yoloaug.checks import Array, Size, check_image, check_size

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".mpo", ".png", ".webp", ".bmp", ".tif", ".tiff")

_PILLOW_LIMIT_LOCK = threading.Lock()
_HEADER_READERS = (
    JpegImagePlugin.JpegImageFile,
    PngImagePlugin.PngImageFile,
    WebPImagePlugin.WebPImageFile,
    BmpImagePlugin.BmpImageFile,
    TiffImagePlugin.TiffImageFile,
)
_REDUCTION_FLAGS = {
    1: 0,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
}
_DECODE_AS_RGB = getattr(cv2, "IMREAD_COLOR_RGB", 0)  # new in OpenCV 4.11


class ImageError(ValueError):
    """An image file that cannot be used. Made as `ImageError(path, cause)`."""

    def __str__(self) -> str:
        return ": ".join(map(str, self.args))


class Header(NamedTuple):
    """What a file says before its pixels: the upright size and the EXIF orientation, 1 to 8."""

    size: Size
    orientation: int
    is_jpeg: bool
    length: int  # in bytes


class ImageFile:
    """A JPEG, PNG, WebP, BMP or TIFF file. It keeps its header, and never its pixels."""

    __slots__ = ("_header", "path")

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self._header: Header | None = None

    @property
    def header(self) -> Header:
        if self._header is None:
            with self._open() as stream:
                self._header = self._read_header(stream)
        return self._header

    @property
    def size(self) -> Size:
        """Upright (width, height), known without decoding."""
        return self.header.size

    @property
    def is_jpeg(self) -> bool:
        """Whether this is an 8-bit JPEG, which can be decoded at a fraction of its size."""
        return self.header.is_jpeg

    def read(self, reduction: int = 1) -> tuple[Array, Array]:
        """Decode as upright RGB. A JPEG is made `reduction` (1, 2, 4 or 8) times smaller.

        Also return the 3 × 3 matrix from the decoded pixels to the full-size upright image.
        """
        if reduction not in _REDUCTION_FLAGS:
            raise ValueError(f"reduction is {reduction!r}; it must be 1, 2, 4 or 8")
        with self._open() as stream:
            if self._header is None:
                self._header = self._read_header(stream)
                stream.seek(0)
            data = stream.read()
        (width, height), orientation, is_jpeg, _ = self._header
        reduction = reduction if is_jpeg else 1
        image = self._decode(data, reduction)

        if orientation > 4:
            image = cv2.transpose(image)
        if image.shape[:2] != (-(-height // reduction), -(-width // reduction)):
            raise ImageError(self.path, f"its pixels do not have the size in its header, {width} × {height}")
        mirror_x, mirror_y = orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8)
        if mirror_x or mirror_y:
            cv2.flip(image, -1 if mirror_x and mirror_y else int(mirror_x), dst=image)
        # A reduced size is rounded up, and a mirror brings the overhang to the left or the top.
        left = mirror_x * (width - reduction * image.shape[1])
        top = mirror_y * (height - reduction * image.shape[0])
        return image, np.array([[reduction, 0, left], [0, reduction, top], [0, 0, 1]], np.float64)

    def _open(self) -> IO[bytes]:
        try:
            return io.BufferedReader(io.FileIO(self.path))
        except OSError as error:
            raise ImageError(self.path, f"it cannot be opened ({error.strerror})") from None

    def _read_header(self, stream: IO[bytes]) -> Header:
        for reader in _HEADER_READERS:
            stream.seek(0)
            with _without_pillows_limit(), suppress(SyntaxError, OSError, ValueError):
                image = reader(stream)
                break
        else:
            raise ImageError(self.path, "it is damaged, or is not a JPEG, PNG, WebP, BMP or TIFF image")
        try:
            size = check_size(image.size, "its size")
        except ValueError as error:
            raise ImageError(self.path, str(error)) from None
        orientation = _orientation(image)
        return Header(
            size[::-1] if orientation > 4 else size, orientation, image.format == "JPEG", stream.tell()
        )

    def _decode(self, data: bytes, reduction: int) -> Array:
        # Some builds of OpenCV paint the missing part of a JPEG grey, and say nothing.
        if self.is_jpeg and data.rfind(b"\xff\xd9", self.header.length) < 0:
            raise ImageError(self.path, "it is truncated: the JPEG has no end marker")
        as_rgb = _DECODE_AS_RGB if self.is_jpeg else 0
        flags = (as_rgb or cv2.IMREAD_COLOR) | cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION
        try:
            image = cv2.imdecode(np.frombuffer(data, np.uint8), flags | _REDUCTION_FLAGS[reduction])
            if image is None:
                raise ValueError("it is truncated or damaged")
            check_image(image)
        except (cv2.error, ValueError) as error:
            raise ImageError(self.path, f"its pixels cannot be decoded: {error}") from None
        return image if as_rgb else cv2.cvtColor(image, cv2.COLOR_BGR2RGB, dst=image)

    def __repr__(self) -> str:
        return f"ImageFile({self.path!r})"


@contextmanager
def _without_pillows_limit() -> Iterator[None]:
    """Pillow 13.1 refuses the header of an image that is within our limit, and has only a global setting."""
    with _PILLOW_LIMIT_LOCK:
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _orientation(image: Image.Image) -> int:
    """A TIFF counts as upright, since both Pillow and OpenCV turn it themselves."""
    if "exif" in image.info and image.format != "TIFF":
        with suppress(SyntaxError, ValueError, struct.error):  # viewers ignore damaged EXIF too
            exif = Image.Exif()  # not getexif(), which decodes a PNG
            exif.load(image.info["exif"])
            if (orientation := exif.get(ExifTags.Base.Orientation, 1)) in range(1, 9):
                return int(orientation)
    return 1
