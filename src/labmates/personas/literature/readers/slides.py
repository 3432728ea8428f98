"""PowerPoint decks: each slide's text, tables and speaker notes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO

from pptx import Presentation
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture
from pptx.slide import Slide

from labmates.personas.literature.readers.contents import (
    Block,
    Contents,
    Heading,
    Place,
    Table,
    Upload,
    not_read,
)
from labmates.personas.literature.readers.sections import names_a_section


def read(upload: Upload) -> Contents:
    """The slides in order, titled by the first."""
    slides = list(Presentation(BytesIO(upload.content)).slides)
    upload.check_pages(len(slides), "slides")
    blocks: list[Block] = []
    skipped: Counter[str] = Counter()
    for number, slide in enumerate(slides, 1):
        blocks += [Place(label=f"slide {number}"), *_slide(slide, skipped)]
    title = _title(slides[0]) if slides else ""
    return Contents(blocks, "" if names_a_section(title) else title, unread=not_read(skipped))


def _title(slide: Slide) -> str:
    return slide.shapes.title.text if slide.shapes.title else ""


def _slide(slide: Slide, skipped: Counter[str]) -> Iterator[Block]:
    title = slide.shapes.title
    yield Heading(_title(slide))
    yield from _shapes((shape for shape in slide.shapes if shape != title), skipped)
    # python-pptx passes over a whole text box that has an equation in it.
    skipped["equation frame"] += len(
        slide.element.xpath(".//*[local-name()='Choice'][.//*[local-name()='oMath']]")
    )
    notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    if notes is not None and notes.text.strip():
        yield f"Speaker notes: {notes.text}"


def _shapes(shapes: Iterable[BaseShape], skipped: Counter[str]) -> Iterator[Block]:
    # The file keeps shapes in the order in which they were drawn, not in which they are read.
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes, skipped)
        elif isinstance(shape, Shape):
            yield shape.text
        elif isinstance(shape, GraphicFrame) and shape.has_table:
            yield Table([[cell.text for cell in row.cells] for row in shape.table.rows])
        elif isinstance(shape, GraphicFrame):
            skipped["chart" if shape.has_chart else "diagram"] += 1
        elif isinstance(shape, Picture):
            skipped["picture"] += 1
