"""Where each card goes, on a sheet of a given width.

A layered drawing of a thread is a strip, wide or tall. Here replies share the width in lanes, a
line of argument that outgrows its lane gets more of them, and a back-and-forth zigzags. Of the
arrangements that are possible, the shortest wins.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from labmates.bot.features.maps.canvas import Box, Point
from labmates.bot.features.maps.folding import Twig

MARGIN = 32
_GUTTER = 26
_GAP = 32
"""Between a card and the next one below it."""
_BUS = 20
"""Between a row of cards and the line that fans out to the lanes below it."""
_STEM = 20
"""From a card's left edge to where lines leave and meet it."""
_INDENT = 36
_STAGGER = 28

Route = tuple[Point, ...]


@dataclass(frozen=True)
class Placed:
    """A card, and the line to it from the card that it hangs from."""

    twig: Twig
    box: Box
    edge: Route = ()


class _Span(NamedTuple):
    left: float
    width: float

    def split(self, count: int) -> list[_Span]:
        width = (self.width - _GUTTER * (count - 1)) / count
        return [_Span(self.left + lane * (width + _GUTTER), width) for lane in range(count)]

    def reached_by(self, route: Route) -> Route:
        return *route, (self.left + _STEM, route[-1][1])


def bottom(cards: list[Placed]) -> float:
    """Where the lowest card ends."""
    return max(card.box.bottom for card in cards)


@dataclass(frozen=True)
class Sheet:
    """The room for a tree, and a way to know how tall a card is at a given width."""

    width: float
    min_lane: float
    height_of: Callable[[Twig, float], float]

    def arrange(self, root: Twig) -> list[Placed]:
        """Every card, parents before their replies."""
        span = _Span(MARGIN, self.width - 2 * MARGIN)
        return self._continued([Placed(root, self._box(root, span, MARGIN))], root, span)

    def _continued(self, cards: list[Placed], parent: Twig, span: _Span) -> list[Placed]:
        """The cards, and beneath them all the descendants of the one that has none placed yet."""
        if not parent.children:
            return cards
        foot = _foot(next(card.box for card in cards if card.twig is parent))
        route = (foot, (foot[0], bottom(cards) + _BUS))
        return cards + min(self._arrangements(parent.children, route, span), key=bottom)

    def _arrangements(
        self, replies: list[Twig], route: Route, span: _Span
    ) -> Iterator[list[Placed]]:
        if len(replies) == 1:
            yield self._zigzag(replies[0], route, span)
            return
        yield self._in_lanes(replies, route, span)
        largest = max(replies, key=lambda reply: reply.size)
        if largest.size > 3:
            yield self._continued(self._in_lanes(replies, route, span, largest), largest, span)
            rest = [reply for reply in replies if reply is not largest]
            if self._room(span) > 2 and any(reply.children for reply in rest):
                yield self._beside(largest, rest, route, span)

    def _beside(self, largest: Twig, rest: list[Twig], route: Route, span: _Span) -> list[Placed]:
        """One reply in all the lanes but one, which holds the rest."""
        first, second, *_ = span.split(self._room(span))
        wide = _Span(second.left, span.width - (second.left - first.left))
        return self._in_lanes(rest, route, first) + self._zigzag(largest, route, wide)

    def _zigzag(self, reply: Twig, route: Route, span: _Span) -> list[Placed]:
        """A run of single replies, on alternate sides, each starting before the last one ends."""
        sides = span.split(2)
        cards = self._in_lanes([reply], route, sides[0], leading_on=reply)
        while len(reply.children) == 1:
            reply, above, side = reply.children[0], cards[-1].box, sides[len(cards) % 2]
            clear = cards[-2].box.bottom + _BUS if len(cards) > 1 else 0
            level = max(above.top + _STAGGER, clear)
            start = (above.left if side.left < above.left else above.right, level)
            if level > above.bottom - _STEM / 2:
                start, level = _foot(above), max(level, above.bottom + _BUS)
            box = self._box(reply, side, level + _STAGGER)
            edge = (*side.reached_by((start, (start[0], level))), (box.left + _STEM, box.top))
            cards.append(Placed(reply, box, edge))
        return self._continued(cards, reply, span)

    def _in_lanes(
        self, replies: list[Twig], route: Route, span: _Span, leading_on: Twig | None = None
    ) -> list[Placed]:
        """Replies side by side. `leading_on` ends its lane, and what follows it is left out."""
        lanes = span.split(min(len(replies), self._room(span)))
        top = route[-1][1] + _GAP
        return [
            card
            for lane, hand in zip(lanes, self._deal(replies, lanes, leading_on), strict=True)
            for card in self._stack(hand, lane.reached_by(route), lane, top, leading_on)
        ]

    def _deal(
        self, replies: list[Twig], lanes: list[_Span], leading_on: Twig | None
    ) -> list[list[Twig]]:
        """The replies for each lane: of about equal height, and in the order of writing."""
        tall = {r: bottom(self._stack([r], (), lanes[0], _GAP, leading_on)) for r in replies}
        hands: list[list[Twig]] = [[] for _ in lanes]
        for reply in sorted(replies, key=lambda reply: -tall[reply]):
            min(hands, key=lambda hand: sum(tall[twig] for twig in hand)).append(reply)
        ordered = [sorted(hand, key=replies.index) for hand in hands]
        return sorted(ordered, key=lambda hand: replies.index(hand[0]))

    def _stack(
        self, replies: list[Twig], route: Route, lane: _Span, top: float, leading_on: Twig | None
    ) -> list[Placed]:
        """Replies one below another, off a rail. The rail ends in the one that goes on longest.

        That one is not indented, so a lane narrows only with the logarithm of its posts.
        """
        last = max(replies[::-1], key=lambda reply: (reply is leading_on, reply.size))
        cards: list[Placed] = []
        for reply in sorted(replies, key=lambda reply: reply is last):
            indent = 0 if reply is last and (reply.children or len(replies) == 1) else _INDENT
            own = _Span(lane.left + indent, lane.width - indent)
            box = self._box(reply, own, top)
            cards.append(Placed(reply, box, own.reached_by((*route, (lane.left + _STEM, top)))))
            if reply.children and reply is not leading_on:
                cards += self._stack(reply.children, (_foot(box),), own, box.bottom + _GAP, None)
            top = bottom(cards) + _GAP
        return cards

    def _room(self, span: _Span) -> int:
        return max(1, int((span.width + _GUTTER) // (self.min_lane + _GUTTER)))

    def _box(self, twig: Twig, span: _Span, top: float) -> Box:
        return Box(span.left, top, span.width, self.height_of(twig, span.width))


def _foot(box: Box) -> Point:
    return box.left + _STEM, box.bottom
