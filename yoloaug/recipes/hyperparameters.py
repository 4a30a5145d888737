"""YOLOv5's augmentation hyperparameters, from keywords or a hyp.yaml."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from yoloaug.checks import check_number

Hyp = str | PathLike[str] | Mapping[str, Any]

# name: (default, greatest allowed)
HYPERPARAMETERS = {
    "mosaic": (1, 1),
    "mixup": (0, 1),
    "copy_paste": (0, 1),
    "degrees": (0, 360),
    "translate": (0.1, 1),
    "scale": (0.5, 1),
    "shear": (0, 89),
    "perspective": (0, 1),
    "hsv_h": (0.015, 1),
    "hsv_s": (0.7, 1),
    "hsv_v": (0.4, 1),
    "fliplr": (0.5, 1),
    "flipud": (0, 1),
}


def hyperparameters(hyp: Hyp | None, overrides: Mapping[str, Any]) -> dict[str, float]:
    """The defaults, then what `hyp` says of augmentation, then the overrides."""
    if unknown := sorted(overrides.keys() - HYPERPARAMETERS.keys()):
        raise TypeError(f"{unknown[0]!r} is no hyperparameter; they are {', '.join(HYPERPARAMETERS)}")
    values = {name: float(default) for name, (default, _) in HYPERPARAMETERS.items()}
    if hyp is not None:
        values |= _augmentation_part(hyp, "hyp") if isinstance(hyp, Mapping) else _read(Path(hyp))
    return values | {name: _checked(name, value) for name, value in overrides.items()}


def _read(path: Path) -> dict[str, float]:
    import yaml

    try:
        content = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(content, dict) or not (values := _augmentation_part(content, str(path))):
        raise ValueError(f"{path} has no line such as 'degrees: 10' for any of {', '.join(HYPERPARAMETERS)}")
    return values


def _augmentation_part(settings: Mapping[Any, Any], where: str) -> dict[str, float]:
    """Pass over training settings such as lr0, but not over what looks like a slip of the keyboard."""
    values = {}
    for key, value in settings.items():
        name = str(key).strip().lower().replace("-", "_").replace(" ", "_")
        if name in HYPERPARAMETERS:
            with suppress(ValueError):  # PyYAML reads 1e-3 as text
                value = float(value) if isinstance(value, str) else value
            values[name] = _checked(name, value, f"{where}: ")
        elif near := get_close_matches(name, HYPERPARAMETERS, 1, cutoff=0.82):
            raise ValueError(f"{where}: {key!r} is no hyperparameter; did you mean {near[0]!r}?")
    return values


def _checked(name: str, value: Any, prefix: str = "") -> float:
    return check_number(value, prefix + name, 0, HYPERPARAMETERS[name][1])
