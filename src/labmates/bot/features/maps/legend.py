"""The key at the foot of the picture."""

from labmates.bot.features.maps.canvas import Box, Canvas, Pen
from labmates.bot.features.maps.cards import FRAMES, SMALL
from labmates.bot.features.maps.layout import MARGIN
from labmates.bot.features.maps.palette import MUTED

LEGEND_HEIGHT = 112


def paint_legend(canvas: Canvas, width: float, height: float, folded: bool) -> None:
    """Paint the statuses in one row, and the other marks in a second."""
    top = height - LEGEND_HEIGHT + 22
    canvas.line([(MARGIN, top), (width - MARGIN, top)], Pen("#d9d6cd", 1))
    left: float = MARGIN
    for status, frame in FRAMES.items():
        canvas.box(Box(left, top + 17, 32, 20), 6, *frame)
        canvas.text(status.capitalize(), left + 41, top + 27, SMALL, MUTED)
        left += SMALL.width(status) + 68
    marks = "● Persona     ■ Person     ▲▼ Votes"
    if folded:
        marks += "     Dotted line: skips posts, counted in “+ more”"
    canvas.text(marks, MARGIN, top + 59, SMALL, MUTED)
