import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from yoloaug.datasets.images import ImageError, ImageFile


def ramps(width=203, height=117):
    """Red is x and green is y, so each pixel says where it was stored."""
    y, x = np.mgrid[:height, :width]
    return Image.fromarray(np.dstack([x, 2 * y, 0 * x + 40]).astype(np.uint8))


def save_oriented(path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    ramps().save(path, exif=exif, **({"quality": 100, "subsampling": 0} if path.suffix == ".jpg" else {}))
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image)).astype(int)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif"])
@pytest.mark.parametrize("orientation", range(10))
def test_is_upright_as_in_pillow(tmp_path, suffix, orientation):
    if suffix == ".tif" and orientation in (0, 9):
        orientation = 1
    path = tmp_path / f"a{suffix}"
    upright = save_oriented(path, orientation)
    assert ImageFile(path).size == upright.shape[1::-1]
    image, matrix = ImageFile(path).read()
    assert abs(image - upright).max() <= 2
    assert (matrix == np.eye(3)).all()


@pytest.mark.parametrize("reduction", [2, 4, 8])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_reduced_pixels_lie_where_the_matrix_says(tmp_path, reduction, orientation):
    upright = save_oriented(tmp_path / "a.jpg", orientation)
    image, matrix = ImageFile(tmp_path / "a.jpg").read(reduction)
    assert matrix[0, 0] == matrix[1, 1] == reduction
    left, top = (matrix @ [1, 1, 1])[:2].astype(int)
    blocks = upright[top : top + 10 * reduction, left : left + 10 * reduction]
    means = blocks.reshape(10, reduction, 10, reduction, 3).mean((1, 3))
    assert abs((image[1:11, 1:11] - means).mean((0, 1))).max() < 0.45


@pytest.mark.parametrize(
    ("mode", "name"),
    [("RGB", "jpg"), ("CMYK", "jpg"), ("RGBA", "png"), ("P", "png"), ("RGB", "bmp"), ("RGB", "tiff")],
)
def test_red_is_red_under_any_name(tmp_path, mode, name):
    (tmp_path / "图片").mkdir()
    path = tmp_path / "图片" / f"1.{name}"
    Image.new("RGB", (9, 8), "red").convert(mode).save(path)
    image = ImageFile(path.rename(path.with_suffix(".JPG"))).read()[0]
    assert image[0, 0] @ [0.299, 0.587, 0.114] == pytest.approx(76, abs=1.5)


def test_grey_becomes_rgb(tmp_path):
    Image.new("L", (9, 8), 77).save(tmp_path / "a.jpg")
    assert ImageFile(tmp_path / "a.jpg").read()[0][0, 0].tolist() == [77, 77, 77]


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_16_bits_stay(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_bytes(cv2.imencode(suffix, np.full((4, 4, 3), [0, 1100, 1024], np.uint16))[1])
    image, matrix = ImageFile(path).read(2)
    assert (image.dtype, image[0, 0].tolist(), matrix[0, 0]) == (np.uint16, [1024, 1100, 0], 1)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".bmp", ".tif"])
@pytest.mark.parametrize("share", [0, 0.01, 0.6])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_truncated_file_is_named(tmp_path, suffix, share):
    path = tmp_path / f"cut{suffix}"
    ramps().save(path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(ImageError, match=r"cut\..*(truncated|damaged)"):
        ImageFile(path).read()


def test_the_size_limit_is_ours_and_comes_from_the_header(tmp_path):
    def claiming(width, height):
        data = bytearray(cv2.imencode(".jpg", np.zeros((8, 8), np.uint8))[1])
        at = data.index(b"\xff\xc0") + 5
        data[at : at + 4] = height.to_bytes(2) + width.to_bytes(2)
        (tmp_path / "a.jpg").write_bytes(data)
        return ImageFile(tmp_path / "a.jpg")

    assert claiming(20_000, 12_000).size == (20_000, 12_000)
    with pytest.raises(ImageError, match="33000 × 3000; the limit is 32000"):
        claiming(33_000, 3000).read()
