"""docs/transforms.md says what the module does. `make transforms` writes it again."""

import io

import numpy as np
import pytest
import sympy as sp
from PIL import Image

import yoloaug as ya
from tools import transforms
from tools.catalogue import ENTRIES, h, v, w


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: type(entry.step).__name__)


def test_every_step_is_listed_once():
    public = [getattr(module, name) for module in (ya, ya.recipes) for name in module.__all__]
    steps = {kind for kind in public if isinstance(kind, type) and issubclass(kind, ya.Step)}
    steps -= {ya.Step, ya.GeometricStep, ya.PixelStep}
    assert sorted(type(entry.step).__name__ for entry in ENTRIES) == sorted(kind.__name__ for kind in steps)


def test_the_page_is_up_to_date():
    assert transforms.PAGE.read_text("utf-8") == transforms.page()


@each([entry for entry in ENTRIES if isinstance(entry.formula, sp.MatrixBase)])
def test_the_matrix_is_the_one_applied(entry):
    before, after = transforms.result(entry)
    width, height = before.size
    shown = np.array(entry.formula.subs(entry.at).subs({w: width, h: height}), float)
    if entry.centred:
        shown = ya.geometry.about(shown, width / 2, height / 2)
    np.testing.assert_allclose(after.trace.matrix, shown, atol=1e-9)


@each([entry for entry in ENTRIES if isinstance(entry.formula, sp.Expr) and not entry.formula.is_Matrix])
def test_the_curve_is_the_one_applied(entry):
    before, after = transforms.result(entry)
    shown = sp.lambdify(v, entry.formula.subs(entry.at))(before.image / 255).clip(0, 1) * 255
    np.testing.assert_allclose(after.image, shown, atol=0.51)


@each(ENTRIES)
def test_the_picture_is_up_to_date(entry):
    files = transforms.picture_path(entry), io.BytesIO(transforms.picture(entry))
    stored, fresh = (np.asarray(Image.open(file), float) for file in files)
    assert stored.shape == fresh.shape
    assert np.abs(stored - fresh).mean() < 3  # builds of OpenCV and of the JPEG library differ a little
