"""What the chapters share: proofs, sliders and exercises. docs/writing-chapters.md shows them in use."""

from yoloaug.book.exercises import check
from yoloaug.book.page import equation, setup
from yoloaug.book.proofs import agree, prove, raises
from yoloaug.book.sliders import slider

__all__ = ["agree", "check", "equation", "prove", "raises", "setup", "slider"]
