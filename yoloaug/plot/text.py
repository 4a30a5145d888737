"""Lettering for pictures. Text is drawn as it is: a `$` is a dollar sign."""

from functools import lru_cache

from matplotlib import font_manager
from PIL import ImageFont


@lru_cache(maxsize=1024)
def font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's own font or, for letters that it lacks, as in Chinese, an installed one that has it."""
    default = font_manager.findfont(font_manager.FontProperties(family=["DejaVu Sans"]))
    installed = sorted({f.fname for f in font_manager.fontManager.ttflist if "LastResort" not in f.fname})
    needed = {ord(letter) for letter in text if not letter.isspace()}
    return _font(next((path for path in [default, *installed] if needed <= _letters(path)), default), size)


def wrap(text: str, size: int, width: float) -> list[str]:
    """Break `text` at spaces into lines of at most `width` pixels."""
    font, lines = font_for(text, size), []
    for paragraph in text.splitlines():
        first, *words = paragraph.split(" ")
        lines.append(first)
        for word in words:
            if font.getlength(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


@lru_cache(maxsize=32)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=32)
def _letters(path: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(path).get_charmap())
    except (OSError, RuntimeError):  # uninstalled since matplotlib listed it
        return frozenset()
