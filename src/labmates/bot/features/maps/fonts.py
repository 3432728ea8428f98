"""The fonts of the picture: Roboto, then whatever this machine has for other scripts."""

import re
import unicodedata
from contextlib import suppress
from functools import cache
from importlib.resources import files

from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font

_FAMILIES = (
    "Roboto",
    "DejaVu Sans",  # Comes with Matplotlib: symbols, Arabic and Hebrew.
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Zen Hei"),
    *("PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Arial Unicode MS"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI"),
    *("Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Tamil", "Noto Sans Thai"),
)
_EM = 100
_SAMPLES = {"Greek": "λ", "Cyrillic": "ж", "Chinese": "实", "Japanese": "の", "Korean": "한"}


def missing_fonts() -> str | None:
    """One line that names the scripts that a map cannot show, and the fix. None if all is well."""
    scripts = [script for script, letter in _SAMPLES.items() if not _face_with(letter)]
    if not scripts:
        return None
    return (
        f"No font has {', '.join(scripts)} letters, so maps show boxes in their place. "
        "Install Noto Sans CJK (on Debian and Ubuntu: apt install fonts-noto-cjk)."
    )


@cache
def font(size: int, bold: bool) -> FontProperties:
    """The font for a size, in which each character comes from the first family that has it."""
    return FontProperties(family=_families(), size=size, weight="bold" if bold else "normal")


def drawable(text: str) -> str:
    """The text on one line, without the emoji and control characters that no font here has."""
    words = re.split(r"[^\S\N{NO-BREAK SPACE}]+", unicodedata.normalize("NFC", text))
    return " ".join(filter(None, ("".join(map(_drawn_as, word)) for word in words)))


@cache
def _drawn_as(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cc" or not (category[0] in "LN" or _face_with(character)):
        return ""
    return character if _face_with(character) else "□"


@cache
def advance(character: str, bold: bool) -> float:
    """How much of a line a character takes, in ems."""
    face = _face_with(character, bold)
    if face is None:
        return 1
    face.set_size(_EM, dpi=72)
    return face.load_char(ord(character)).linearHoriAdvance / 0x10000 / _EM


def _face_with(character: str, bold: bool = False) -> FT2Font | None:
    weight = "bold" if bold else "normal"
    wanted = (FontProperties(family=[name], weight=weight) for name in _families())
    faces = map(get_font, map(fontManager.findfont, wanted))
    return next((face for face in faces if face.get_char_index(ord(character))), None)


@cache
def _families() -> list[str]:
    # Matplotlib lists the fonts once and keeps the list, so it misses any installed since.
    listed = {entry.fname for entry in fontManager.ttflist}
    roboto = [str(files("font_roboto") / "files" / f"Roboto-{w}.ttf") for w in ("Regular", "Bold")]
    for file in {*roboto, *findSystemFonts()} - listed:
        with suppress(OSError, RuntimeError):  # Such as a colour emoji font, which cannot scale.
            fontManager.addfont(file)
    installed = set(fontManager.get_font_names())
    return [family for family in _FAMILIES if family in installed]
