"""PDFs: pages of lines, made into headings and running text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from labmates.personas.literature.readers.contents import Block, Contents, Heading, Place, Upload
from labmates.personas.literature.readers.imprint import imprint_of
from labmates.personas.literature.readers.pdf_lines import Line, printed
from labmates.personas.literature.readers.sections import NUMBER, names_a_section
from labmates.personas.literature.readers.title_page import title_and_authors

BOLD = re.compile(r"Bold|Medi|Black|Heavy|Demi|BX|[.-]B$|TB$")
HEADING_SHAPE = re.compile(r"(?=.*[^\W\d]{4})[^\W_].{2,78}[^.,;]")


def read(upload: Upload) -> Contents:
    """The text layer of each page, and what the first page says of the paper."""
    pdf = printed(upload)
    has_text = any(page for number, page in enumerate(pdf.pages, 1) if number not in pdf.scanned)
    if pdf.scanned and not has_text:
        raise upload.refused("is a scan with no text layer. Run it through OCR, and send it again.")
    if not has_text:
        return Contents([])
    title, authors = title_and_authors(pdf)
    blocks = list(_blocks(pdf.pages))
    return Contents(blocks, title, authors, imprint_of(pdf, title), _unread(pdf.scanned))


def _unread(scanned: list[int]) -> tuple[str, ...]:
    if len(scanned) <= 1:
        return tuple(f"page {page} has no text layer" for page in scanned)
    runs = groupby(enumerate(scanned), key=lambda pair: pair[1] - pair[0])
    spans = ([page for _, page in run] for _, run in runs)
    named = (f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return (f"pages {', '.join(named)} have no text layer",)


def _blocks(pages: list[list[Line]]) -> Iterator[Block]:
    lines = [line for page in pages for line in page]
    body = _body_type(lines)
    # A title and its authors are set large too, but head no section.
    start = next((at for at, line in enumerate(pages[0]) if names_a_section(line.text)), 0)
    front = set(pages[0][:start])
    ranks = {line: _rank(line) for line in lines if line not in front and _is_heading(line, body)}
    levels = {rank: level for level, rank in enumerate(sorted(set(ranks.values())), 1)}
    for number, page in enumerate(pages, 1):
        yield Place(page=number)
        for is_heading, run in groupby(page, key=ranks.__contains__):
            if is_heading:
                yield from (Heading(line.text, levels[ranks[line]]) for line in run)
            else:
                yield _flowed([line.text for line in run])


def _body_type(lines: list[Line]) -> Line:
    """The size and font of the running text: the largest type that much of the text is in."""
    amounts: Counter[Line] = Counter()
    for line in lines:
        amounts[Line("", line.size, line.font)] += len(line.text)
    enough = max(amounts.values()) / 2
    return max((kind for kind in amounts if amounts[kind] > enough), key=lambda kind: kind.size)


def _is_heading(line: Line, body: Line) -> bool:
    if names_a_section(line.text):
        # Smaller and not in capitals, it heads a table's column or labels a figure.
        return line.size >= body.size * 0.9 or line.text.isupper() or bool(BOLD.search(line.font))
    if line.text[0].islower() or not HEADING_SHAPE.fullmatch(line.text):
        return False
    is_bold = bool(BOLD.search(line.font)) and line.font != body.font
    is_brief = len(line.text) <= 50 or bool(NUMBER.match(line.text))
    return line.size > body.size * 1.08 or (is_bold and is_brief and line.size > body.size * 0.97)


def _rank(heading: Line) -> tuple[float, int]:
    """Sorts a section before its subsections: by the size of type, then the depth of number."""
    number = NUMBER.match(heading.text)
    return -round(heading.size), number[1].count(".") if number else 0


def _flowed(lines: list[str]) -> str:
    """Full lines of prose run together; short lines and a table's rows keep their ends."""
    usual = sorted(map(len, lines))[len(lines) // 2]
    ends = (
        " " if len(line) > max(30, 0.8 * usual) and not line[-1].isdigit() else "\n"
        for line in lines
    )
    return "".join(line + end for line, end in zip(lines, ends, strict=True)).strip()
