"""Boxes, lines and text, painted by Matplotlib's renderer. The origin is the top left."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from labmates.bot.features.maps.fonts import font
from labmates.bot.features.maps.lettering import Type

PIXELS_WIDE = 1_600
_CAPITAL_HEIGHT = 0.71
_ARC = 0.4477
"""How far from a corner, in radii, the control points of its quarter circle lie."""

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """Its right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """Its bottom edge."""
        return self.top + self.height


@dataclass(frozen=True)
class Pen:
    """How a line is drawn."""

    colour: str
    width: float
    dashes: tuple[float, float] | None = None


def blend(colour: str, other: str, share: float) -> str:
    """The colour with a share of another mixed in."""
    red, green, blue = (
        a + (b - a) * share for a, b in zip(to_rgb(colour), to_rgb(other), strict=True)
    )
    return to_hex((red, green, blue))


class Canvas:
    """A picture in the making, measured in the layout's units whatever its size in pixels."""

    def __init__(self, width: float, height: float, background: str) -> None:
        self._scale = PIXELS_WIDE / width
        rows = round(height * self._scale)
        self._renderer: Any = RendererAgg(PIXELS_WIDE, rows, 72 * self._scale)  # type: ignore[no-untyped-call]
        self._to_pixels = Affine2D().scale(self._scale, -self._scale).translate(0, rows)
        self._background = background

    def box(self, box: Box, radius: float, fill: str, pen: Pen | None = None) -> None:
        """Paint a rectangle with round corners."""
        start = (box.left + box.width / 2, box.top)
        corners = [(box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        self._paint(_rounded([start, *corners, (box.left, box.top), start], radius), pen, fill)

    def line(self, points: Sequence[Point], pen: Pen, radius: float = 14) -> None:
        """Paint a line through the points, with round bends."""
        self._paint(_rounded(points, radius), pen, None)

    def text(self, text: str, left: float, middle: float, style: Type, colour: str) -> None:
        """Paint one line, whose capitals are centred on the height `middle`."""
        context = self._renderer.new_gc()
        context.set_foreground(colour)
        x, y = left * self._scale, (middle + style.size * _CAPITAL_HEIGHT / 2) * self._scale
        self._renderer.draw_text(context, x, round(y), text, font(style.size, style.bold), 0)

    def png(self) -> bytes:
        """The finished picture."""
        pixels = self._renderer.buffer_rgba()
        painted = Image.frombuffer("RGBA", (PIXELS_WIDE, len(pixels)), pixels, "raw", "RGBA", 0, 1)
        picture = Image.new("RGB", painted.size, self._background)
        picture.paste(painted, mask=painted)
        picture.save(file := io.BytesIO(), "PNG", compress_level=2)
        return file.getvalue()

    def _paint(self, path: Path, pen: Pen | None, fill: str | None) -> None:
        context = self._renderer.new_gc()
        context.set_snap(False)
        context.set_capstyle("round")
        context.set_linewidth(pen.width if pen else 0)
        if pen:
            context.set_foreground(pen.colour)
            context.set_dashes(0, pen.dashes)
        self._renderer.draw_path(context, path, self._to_pixels, to_rgba(fill) if fill else None)


def _rounded(points: Sequence[Point], radius: float) -> Path:
    points = [point for point, _ in groupby(points)]
    vertices, codes = [points[0]], [Path.MOVETO]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        reach = min(radius, math.dist(before, corner), math.dist(corner, after))
        vertices += [_towards(corner, before, reach), _towards(corner, before, reach * _ARC)]
        vertices += [_towards(corner, after, reach * _ARC), _towards(corner, after, reach)]
        codes += [Path.LINETO, *[Path.CURVE4] * 3]
    ending = Path.CLOSEPOLY if points[0] == points[-1] else Path.LINETO
    return Path([*vertices, points[-1]], [*codes, ending])


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
