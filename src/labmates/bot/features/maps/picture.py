"""A discussion as a PNG, with as much detail as its size allows."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from labmates.bot.features.maps.canvas import Canvas, Pen, blend
from labmates.bot.features.maps.cards import Card
from labmates.bot.features.maps.discussion import Discussion
from labmates.bot.features.maps.folding import Twig, fold, highlights
from labmates.bot.features.maps.layout import Placed, Sheet, bottom
from labmates.bot.features.maps.legend import LEGEND_HEIGHT, paint_legend
from labmates.bot.features.maps.palette import PAPER, edge_label
from labmates.bot.views import File, shortened

_NARROW, _WIDE = 800, 1_200
"""Widths of the sheet. The narrow one has larger text once both are scaled to a screen."""
_MAX_SUMMARIES, _MAX_KEYWORDS, _MAX_HIGHLIGHTS = 30, 60, 20
_MAX_ALT_CHARACTERS = 1_000

# Matplotlib shares its font objects between threads.
_drawing = threading.Lock()


@dataclass(frozen=True)
class Plan:
    """A map that is laid out, and not yet painted."""

    width: int
    keywords_only: bool
    cards: list[Placed]

    @property
    def height(self) -> float:
        """Its height, which is at least half its width."""
        return max(bottom(self.cards) + 12 + LEGEND_HEIGHT, self.width / 2)

    @property
    def fits(self) -> bool:
        """Whether it is at most twice as tall as wide, with no card squeezed too narrow to read."""
        narrowest = min(card.box.width for card in self.cards)
        return self.height <= 2 * self.width and narrowest >= (190 if self.keywords_only else 270)


def picture(discussion: Discussion) -> File:
    """The map, with its alt text."""
    with _drawing:
        plan = planned(discussion)
        return File(name="map.png", content=_paint(discussion, plan), alt=_alt(discussion, plan))


def planned(discussion: Discussion) -> Plan:
    """The most detailed map that fits."""
    return next(plan for plan in _plans(discussion) if plan.fits)


def _plans(discussion: Discussion) -> Iterator[Plan]:
    everything = {node.id for node in discussion.nodes}
    if len(everything) <= _MAX_SUMMARIES:
        yield _plan(discussion, everything, _NARROW)
        yield _plan(discussion, everything, _WIDE)
    if len(everything) <= _MAX_KEYWORDS:
        yield _plan(discussion, everything, _WIDE, keywords_only=True)
    width = _WIDE if discussion.root.is_project else _NARROW
    for shown in reversed(_selections(discussion)):
        yield _plan(discussion, shown, width)


def _selections(discussion: Discussion) -> list[set[int]]:
    """Ever larger sets of the most telling posts."""
    selections: list[set[int]] = [set()]
    for posts in highlights(discussion):
        if len(selections[-1]) >= _MAX_HIGHLIGHTS:
            break
        if not selections[-1].issuperset(posts):
            selections.append(selections[-1].union(posts))
    return selections


def _plan(discussion: Discussion, shown: set[int], width: int, keywords_only: bool = False) -> Plan:
    @cache
    def height_of(twig: Twig, card_width: float) -> float:
        return Card(discussion, twig, card_width, keywords_only).height

    sheet = Sheet(width, 260 if keywords_only else 340, height_of)
    return Plan(width, keywords_only, sheet.arrange(fold(discussion, shown)))


def _paint(discussion: Discussion, plan: Plan) -> bytes:
    canvas = Canvas(plan.width, plan.height, PAPER)
    cards = {p.box: Card(discussion, p.twig, p.box.width, plan.keywords_only) for p in plan.cards}
    for box, card in cards.items():
        card.paint(canvas, box)
    # Solid lines over dotted ones, and short over long, so a shared stretch leads to the next card.
    for placed in sorted(plan.cards[1:], key=lambda p: (p.twig.direct, -p.box.top, -p.box.left)):
        colour = blend(edge_label(discussion, placed.twig.node).colour, PAPER, 0.2)
        canvas.line(placed.edge, Pen(colour, 3, None if placed.twig.direct else (0.1, 7)))
    for box, card in cards.items():
        card.paint_labels(canvas, box)
    folded = not all(card.twig.direct for card in plan.cards)
    paint_legend(canvas, plan.width, plan.height, folded)
    return canvas.png()


def _alt(discussion: Discussion, plan: Plan) -> str:
    root = discussion.root
    sentences = [f"Map of “{root.title}”: {discussion.tally(root).replace(' ·', ',')}."]
    if root.decision:
        sentences.append(f"Decided: {root.decision}")
    posts = (card.twig.node for card in plan.cards[1:])
    for node in sorted(posts, key=lambda node: (not node.title, node.status == "standing")):
        status = "" if node.status == "standing" else f", {node.status}"
        by = f" by {node.author.name}" if node.author else ""
        label = edge_label(discussion, node).text
        sentences.append(f"{label}{by}{status}: {node.title or node.summary}")
    return shortened(" ".join(sentences), _MAX_ALT_CHARACTERS)
