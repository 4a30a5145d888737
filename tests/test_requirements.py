"""The pinned files and environment.yml follow pyproject.toml. `make pins` mends the pinned ones."""

import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OTHER_NAMES = {
    "opencv-python-headless": "opencv-python",
    "py-opencv": "opencv-python",
    "matplotlib-base": "matplotlib",
}


def versions(lines):
    """The name and the one version on each line."""
    for requirement in map(Requirement, lines):
        name, (specifier,) = canonicalize_name(requirement.name), requirement.specifier
        yield OTHER_NAMES.get(name, name), Version(specifier.version)


def pinned(name):
    return list(versions((ROOT / "requirements" / f"{name}.txt").read_text().splitlines()))


BOUNDS = dict(
    versions(
        line
        for lines in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
        for line in lines
    )
)


def test_lowest_pins_are_the_declared_bounds():
    assert {pin for pin in pinned("lowest") if pin[0] in BOUNDS} == set(BOUNDS.items())


@pytest.mark.parametrize("name", ["book", "interop"])
def test_pins_meet_every_bound(name):
    assert {name for name, version in pinned(name) if name in BOUNDS and version >= BOUNDS[name]} == set(
        BOUNDS
    )


def test_bounds_admit_the_versions_of_colab():
    colab = {"numpy": "2.1", "ipywidgets": "7.7.1", "ipython": "7.34"}
    assert all(BOUNDS[name] <= Version(version) for name, version in colab.items())


def test_conda_asks_for_the_same():
    lines = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    asked = dict(versions(line for line in lines if line != "pip" and not line.startswith("python")))
    # PyPI's fourth number counts builds of the wheel, and conda has none.
    assert asked == {name: Version(".".join(map(str, bound.release[:3]))) for name, bound in BOUNDS.items()}
