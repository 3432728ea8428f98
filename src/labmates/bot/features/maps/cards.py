"""A post as a card: what it says, how tall that makes it, and how it is painted."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from labmates.bot.features.maps import palette
from labmates.bot.features.maps.canvas import Box, Canvas, Pen, blend
from labmates.bot.features.maps.discussion import Discussion
from labmates.bot.features.maps.folding import Twig
from labmates.bot.features.maps.lettering import Type
from labmates.bot.features.maps.palette import INK, MINT, MIST, MUTED, NAVY, PAPER, WHITE

SMALL, STRONG, BODY = Type(16), Type(16, bold=True), Type(20)
_NAME, _HEADING, _TITLE = Type(17, bold=True), Type(22, bold=True), Type(33, bold=True)
_KEYWORDS = Type(18)
_BYLINE = 26
_PILL = 26
_ROOM_FOR_BOTH_LABELS = 240


class Frame(NamedTuple):
    """How a status looks. Each differs in its outline, so none depends on colour."""

    fill: str
    pen: Pen | None


FRAMES = {
    "standing": Frame(WHITE, Pen("#d3d0c8", 1.2)),
    "contested": Frame("#fff5f4", Pen("#cc3340", 3.2)),
    "open": Frame("#fffaea", Pen("#b9770e", 2.2, (8, 7))),
    "withdrawn": Frame("#ecebe7", Pen("#8b919d", 1.8, (0.1, 5))),
    "decided": Frame("#14513c", None),
}


class _Paragraph(NamedTuple):
    text: str
    style: Type
    colour: str
    max_lines: int
    space_above: int = 0


@dataclass(frozen=True)
class Card:
    """One post at one width."""

    discussion: Discussion
    twig: Twig
    width: float
    keywords_only: bool

    @property
    def height(self) -> float:
        """What its text needs."""
        text = sum(p.space_above + len(self._lines(p)) * p.style.leading for p in self._paragraphs)
        return 2 * self._padding + _BYLINE + text

    def paint(self, canvas: Canvas, box: Box) -> None:
        """Paint it in a box of its size. Folded posts show as more cards behind it."""
        node = self.twig.node
        fill, pen = FRAMES[node.status]
        if node.title and node.status != "decided":
            fill, pen = NAVY, None
        for step in (2, 1) if self.twig.folded else ():
            behind = Box(box.left + 7 * step, box.top + 5 * step, box.width - 14 * step, box.height)
            canvas.box(behind, 12, blend(PAPER, WHITE, 1 / step), FRAMES["standing"].pen)
        canvas.box(box, 18 if self._is_root else 12, fill, pen)
        self._paint_byline(canvas, box)
        self._paint_text(canvas, box)

    @property
    def _is_root(self) -> bool:
        return self.twig.node is self.discussion.root

    @property
    def _padding(self) -> int:
        return (
            24 if self._is_root else 11 if self.keywords_only and not self.twig.node.title else 15
        )

    @property
    def _paragraphs(self) -> list[_Paragraph]:
        node = self.twig.node
        if node.title:
            decision = node.decision and f"Decision: {node.decision}"
            tally = re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", self.discussion.tally(node))
            return [
                _Paragraph(node.title, _TITLE if self._is_root else _HEADING, WHITE, 4, 6),
                *([_Paragraph(decision, BODY, MINT, 4, 8)] if decision else []),
                _Paragraph(tally, BODY if self._is_root else SMALL, MIST, 3, 8),
            ]
        colour = MUTED if node.status == "withdrawn" else INK
        if self.keywords_only:
            return [_Paragraph(" · ".join(node.keywords) or node.summary, _KEYWORDS, colour, 2)]
        return [_Paragraph(node.summary, BODY, colour, 6, 2)]

    def _lines(self, paragraph: _Paragraph) -> tuple[str, ...]:
        width = self.width - 2 * self._padding
        return paragraph.style.wrap(paragraph.text, width, paragraph.max_lines)

    def _paint_text(self, canvas: Canvas, box: Box) -> None:
        left, top = box.left + self._padding, box.top + self._padding + _BYLINE + 2
        for paragraph in self._paragraphs:
            style, top = paragraph.style, top + paragraph.space_above
            for line in self._lines(paragraph):
                middle, top = top + style.leading / 2, top + style.leading
                canvas.text(line, left, middle, style, paragraph.colour)
                if self.twig.node.status == "withdrawn" and not self.twig.node.title:
                    ends = [(left, middle + 2), (left + style.width(line), middle + 2)]
                    canvas.line(ends, Pen(MUTED, 1.1))

    def _paint_byline(self, canvas: Canvas, box: Box) -> None:
        node = self.twig.node
        left, right = box.left + self._padding, box.right - self._padding
        middle = box.top + self._padding + _BYLINE / 2 + 2
        counts = _counts(self.twig)
        right -= STRONG.width(counts)
        canvas.text(counts, right, middle, STRONG, MIST if node.title else MUTED)
        words = [self.discussion.caption] if self._is_root else []
        colour = MIST
        if author := node.author:
            dot = blend(author.colour, WHITE, 0.35 if node.title else 0)
            canvas.box(Box(left, middle - 7, 14, 14), 3 if author.human else 7, dot)
            left, words = left + 21, [author.name, *words]
            colour = MIST if node.title else blend(author.colour, INK, 0.35)
        for line in _NAME.wrap(" · ".join(words), right - left - 8, 1):
            canvas.text(line, left, middle, _NAME, colour)

    def paint_labels(self, canvas: Canvas, box: Box) -> None:
        """Paint its act, where the line arrives, and its status."""
        node = self.twig.node
        if not self._is_root:
            act = palette.edge_label(self.discussion, node)
            _pill(canvas, act.text, box.left - 2, box.top, Frame(act.colour, None), WHITE)
        if status := palette.STATUSES.get(node.status):
            text = status.text if box.width >= _ROOM_FOR_BOTH_LABELS else status.text[0]
            frame = Frame(WHITE, Pen(status.colour, 1.5))
            _pill(canvas, text, box.right - 12 - _pill_width(text), box.top, frame, status.colour)


def _counts(twig: Twig) -> str:
    counts = {"▲{:,}": twig.node.up, "▼{:,}": twig.node.down, "+{:,} more": twig.folded}
    return "  ".join(form.format(count) for form, count in counts.items() if count)


def _pill_width(text: str) -> float:
    return STRONG.width(text) + 22


def _pill(canvas: Canvas, text: str, left: float, middle: float, frame: Frame, ink: str) -> None:
    canvas.box(Box(left, middle - _PILL / 2, _pill_width(text), _PILL), _PILL / 2, *frame)
    canvas.text(text, left + 11, middle, STRONG, ink)
