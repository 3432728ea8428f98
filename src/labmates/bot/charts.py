"""Small charts that can be read on a phone. Drawing blocks, and belongs in a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from threading import Lock

from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, MUTED, FAINT, ACCENT = "#1c2333", "#8a93a6", "#e3e6ee", "#2563c9"

_DRAWING = Lock()  # Matplotlib's text cache is not safe for threads.


@contextmanager
def chart(title: str, subtitle: str, rows: int, png: BytesIO) -> Iterator[Axes]:
    """Axes with one row for each label, top to bottom, which are then written to `png`."""
    with _DRAWING:
        height = 1.45 + 0.36 * rows
        figure = Figure(figsize=(7, height), dpi=150)
        figure.text(0.03, 1 - 0.36 / height, title, size=14, weight="bold", color=INK)
        figure.text(0.03, 1 - 0.64 / height, subtitle, size=10, color="#5d6678")
        axes = figure.add_axes((0.22, 0.45 / height, 0.48, 1 - 1.35 / height))
        axes.set_ylim(rows - 0.5, -0.5)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=11, labelcolor=INK)
        axes.grid(axis="x", color=FAINT)
        axes.set_axisbelow(True)
        yield axes
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 1})


def remark(axes: Axes, row: int, text: str, *, strong: bool = False) -> None:
    """Write to the right of a row."""
    colour = INK if strong else "#5d6678"
    transform = axes.get_yaxis_transform()
    axes.text(1.04, row, text, transform=transform, va="center", size=10, color=colour)
