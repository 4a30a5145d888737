"""What the chapters share: proofs, sliders and exercises. docs/writing-chapters.md shows them in use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from yoloaug.book.exercises import check
    from yoloaug.book.page import equation, setup
    from yoloaug.book.proofs import agree, prove, raises
    from yoloaug.book.sliders import slider

NEEDS_EXTRA = (
    "the book needs {}, which comes with the workbook extra. Install yoloaug again from the same place, "
    'with [workbook] added: in a clone, pip install ".[workbook]"'
)

# Imported on first use, so that `yoloaug workbook` loads without SymPy and Jupyter.
_LAZY = {
    "check": "exercises",
    **dict.fromkeys(("equation", "setup"), "page"),
    **dict.fromkeys(("agree", "prove", "raises"), "proofs"),
    "slider": "sliders",
}

__all__ = ["agree", "check", "equation", "prove", "raises", "setup", "slider"]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'yoloaug.book' has no attribute {name!r}")
    try:
        return getattr(import_module(f"yoloaug.book.{_LAZY[name]}"), name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(NEEDS_EXTRA.format(error.name), name=error.name) from error


def __dir__() -> list[str]:
    return __all__
