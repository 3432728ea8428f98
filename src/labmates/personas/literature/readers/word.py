"""Word files as they would read with every tracked change accepted.

The XML is walked directly: python-docx's own text leaves out tracked insertions, content
controls (where reference managers put citations), text boxes, equations and footnotes.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from labmates.personas.literature.readers.contents import (
    Block,
    Contents,
    Heading,
    Table,
    Upload,
    not_read,
)
from labmates.personas.literature.readers.sections import TITLE_LEVEL, names_a_section, title_of

Element = Any  # lxml has no type annotations.

VALUE = qn("w:val")
UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr"}
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Without these, one half would read 12.
AROUND = {"num": "({})", "den": "/({})", "sup": "^({})", "sub": "_({})", "rad": "√({})"}
AROUND |= {"d": "({})", "p": "{}\n", "txbxContent": "\n{}"}
SYMBOL_FONT = dict(
    zip(
        "abcdefghiklmnpqrstuwxyzDFGLPQSW\xa3\xb3\xb1\xb4\xb0\xb9\xbb\xae-<>=",
        "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩ≤≥±×°≠≈→−<>=",
        strict=True,
    )
)
UNSTYLED_LEVEL = 9


def read(upload: Upload) -> Contents:
    """The body with its tables, and each footnote where it is referred to."""
    document = Document(BytesIO(upload.content))
    parts = {
        link.reltype.rpartition("/")[2]: parse_xml(link.target_part.blob)
        for link in document.part.rels.values()
        if link.reltype.endswith(("/footnotes", "/endnotes", "/comments"))
    }
    body = document.element.body
    blocks = list(_Walk(document.styles.element, parts).blocks(body))
    skipped = {
        "picture": len(body.xpath(".//pic:pic")),
        "chart": len(body.xpath(".//c:chart")),
        "embedded object": len(body.xpath(".//w:object | .//w:altChunk | .//dgm:relIds")),
        "comment": len(parts.get("comments", ())),
    }
    return Contents(blocks, title_of(blocks), unread=not_read(skipped))


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _setting(element: Element, *path: str) -> str | None:
    """The value of a property such as pPr/pStyle: "on" if it has none, None if it is absent."""
    found = element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else str(found.get(VALUE, "on"))


def _style_level(style: Element) -> int | None:
    # Word stores built-in styles under their English names in every language.
    name = (_setting(style, "name") or "").casefold()
    if numbered := re.fullmatch(r"heading (\d)", name):
        return int(numbered[1])
    return TITLE_LEVEL if name == "title" else _outline_level(style)


def _outline_level(element: Element) -> int | None:
    level = _setting(element, "pPr", "outlineLvl")
    return int(level) + 1 if level and level != "9" else None


class _Walk:
    """A pass through one document, which knows its styles and notes."""

    def __init__(self, styles: Element, parts: dict[str, Element]) -> None:
        self._levels = {style.get(qn("w:styleId")): _style_level(style) for style in styles}
        self._notes = {
            (f"{_tag(note)}Reference", note.get(qn("w:id"))): note
            for kind in ("footnotes", "endnotes")
            for note in parts.get(kind, ())
        }

    def blocks(self, parent: Element) -> Iterator[Block]:
        for child in parent:
            if _tag(child) == "tbl":
                yield Table([self._cells(row) for row in _nearest(child, "tr")])
            elif _tag(child) == "p":
                if text := self._text(child).strip():
                    level = self._level(child, text)
                    yield text if level is None else Heading(text, level)
            elif _tag(child) not in UNSEEN:
                yield from self.blocks(child)

    def _cells(self, row: Element) -> list[str]:
        cells = [""] * min(int(_setting(row, "trPr", "gridBefore") or 0), 63)
        for cell in _nearest(row, "tc"):
            span = min(int(_setting(cell, "tcPr", "gridSpan") or 1), 63)  # Word's widest table.
            cells += [self._text(cell), *[""] * (span - 1)]
        return cells

    def _level(self, paragraph: Element, text: str) -> int | None:
        if len(text) > 300:
            return None
        style = _setting(paragraph, "pPr", "pStyle")
        if (level := _outline_level(paragraph) or self._levels.get(style)) is not None:
            return level
        # Many people make a heading by putting a short line in bold.
        runs = [run for run in paragraph.iter(qn("w:r")) if run.find(qn("w:t")) is not None]
        is_bold = runs and all(_setting(run, "rPr", "b") in {"on", "1", "true"} for run in runs)
        is_heading = is_bold and len(text) <= 120 and not text.endswith(".")
        return UNSTYLED_LEVEL if is_heading or names_a_section(text) else None

    def _text(self, element: Element) -> str:
        tag = _tag(element)
        if tag in UNSEEN or tag in CHARACTERS:
            return CHARACTERS.get(tag, "")
        if tag == "t":
            return str(element.text or "")
        if tag == "sym":
            return SYMBOL_FONT.get(chr(int(element.get(qn("w:char")), 16) % 256), "\ufffd")
        if tag.endswith("noteReference"):
            note = self._notes.pop((tag, element.get(qn("w:id"))), None)
            return "" if note is None else f" [Note: {self._text(note).strip()}]"
        text = "".join(map(self._text, element))
        if tag == "r" and text.lstrip("-−").isdigit():
            is_raised = _setting(element, "rPr", "vertAlign") == "superscript"
            return f"^{text}" if is_raised else text
        return AROUND.get(tag, "{}").format(text) if text else ""


def _nearest(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, also inside content controls, but not nested tables'."""
    for child in parent:
        yield from [child] if _tag(child) == tag else _nearest(child, tag)
