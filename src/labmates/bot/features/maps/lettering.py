"""Text measured and broken into lines."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from labmates.bot.features.maps.fonts import advance, drawable

# A line may break after a space and between the characters of scripts without spaces,
# but never before their punctuation.
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_PIECE = re.compile(
    rf"[{_UNSPACED}][、。，！？：；）」』ー]* ?|[^ {_UNSPACED}]+?(?: |$|(?=[{_UNSPACED}]))"
)
_MAX_LINE_CHARACTERS = 160


@dataclass(frozen=True)
class Type:
    """A size and a weight. The smallest in use is 16, whose capitals are over 11 high."""

    size: int
    bold: bool = False

    @property
    def leading(self) -> int:
        """The distance from one line to the next."""
        return round(self.size * 1.28)

    def width(self, text: str) -> float:
        """How wide a line is."""
        return sum(advance(letter, self.bold) for letter in text) * self.size

    def wrap(self, text: str, width: float, max_lines: int) -> tuple[str, ...]:
        """The text in lines no wider than `width`, ending in "…" if there is more of it."""
        rest = drawable(text[: _MAX_LINE_CHARACTERS * max_lines * 2])
        lines: list[str] = []
        while rest and len(lines) < max_lines:
            last = len(lines) == max_lines - 1 and self.width(rest) > width
            end = self._break(rest, width - self.width("…") * last)
            lines.append(rest[:end].rstrip() + "…" * last)
            rest = rest[end:].lstrip()
        return tuple(lines)

    def _break(self, text: str, width: float) -> int:
        ends = range(1, min(len(text), _MAX_LINE_CHARACTERS) + 1)
        fits = max(1, bisect_right(ends, width, key=lambda end: self.width(text[:end].rstrip())))
        breaks = (piece.end() for piece in _PIECE.finditer(text[: fits + 2]))
        return max((end for end in breaks if end <= fits), default=fits)
