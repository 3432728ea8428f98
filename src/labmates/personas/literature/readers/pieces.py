"""A file's blocks, cut into the pieces that citations point at."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, repeat

from labmates.personas.literature.document import Piece, Role
from labmates.personas.literature.readers.contents import Block, Heading, Place, Table
from labmates.personas.literature.readers.sections import Outline

SHORTEST, LONGEST = 700, 1_000
OPENING_CHARACTERS = 2_500
# Each matches up to the last break of its kind; the best kind comes first.
BREAKS = [
    re.compile(f".*{end}", re.DOTALL) for end in (r"\n\n", r"([.?!]\s|。)(?![a-z\d(])", r"\n", " ")
]
INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)
DATED = re.compile(r"(?<!\d)(1[6-9]|20)\d\d(?!\d)|https?://|doi|n\.d\.|in press", re.IGNORECASE)


@dataclass
class _Section:
    """The text of one page, slide or sheet that stands under one heading."""

    place: Place
    heading: str | None
    role: Role
    blocks: list[str | Table] = field(default_factory=list)


def pieces_of(blocks: Iterable[Block]) -> Iterator[Piece]:
    """All of the text, in order."""
    characters, list_ended = 0, False
    for section in _sections(list(blocks)):
        list_ended = list_ended and section.role == "references"
        for text in _packed(_parts(section.blocks)):
            if section.role == "references" and not _could_be_references(text):
                list_ended = True
            role = "body" if section.role == "references" and list_ended else section.role
            if role == "body" and characters < OPENING_CHARACTERS:
                role = "opening"
            yield Piece(text, section.place.page, section.place.label or section.heading, role)
            characters += len(text)


def _could_be_references(text: str) -> bool:
    """False for prose that follows a reference list with no heading of its own."""
    is_list_of_names = text.count(",") * 25 > len(text)
    return is_list_of_names or len(DATED.findall(text)) >= len(text) // 400


def _sections(blocks: list[Block]) -> Iterator[_Section]:
    outline = Outline([block for block in blocks if isinstance(block, Heading)])
    section, has_text = _Section(Place(), None, outline.role), False
    for block in blocks:
        if isinstance(block, Place):
            yield section
            section, has_text = _Section(block, section.heading, outline.role), False
        elif isinstance(block, Heading):
            outline.enter(block)
            if has_text:
                yield section
            # A heading or running head with nothing under it joins the section that follows.
            waiting = [] if has_text else section.blocks
            waiting.append(block.text)
            heading = " ".join(_clean(block.text).split())[:120] or section.heading
            section, has_text = _Section(section.place, heading, outline.role, waiting), False
        else:
            has_text = has_text or not _is_running_head(block, section)
            section.blocks.append(block)
    yield section


def _is_running_head(block: str | Table, section: _Section) -> bool:
    opens_page = section.place.page is not None and not section.blocks
    return opens_page and isinstance(block, str) and len(block) < 100 and not block.endswith(".")


def _parts(blocks: list[str | Table]) -> Iterator[str]:
    for is_prose, run in groupby(blocks, key=lambda block: isinstance(block, str)):
        if is_prose:
            yield from cut("\n\n".join(filter(None, (_clean(str(text)) for text in run))))
        else:
            yield from (part for table in run if isinstance(table, Table) for part in _rows(table))


def _packed(parts: Iterable[str]) -> Iterator[str]:
    """Neighbours joined where they fit together, such as a small table and its caption."""
    piece = ""
    for part in parts:
        if len(piece) + len(part) + 2 > LONGEST and piece:
            yield piece
            piece = ""
        piece = f"{piece}\n\n{part}" if piece else part
    if piece:
        yield piece


def _clean(text: str) -> str:
    lines = INVISIBLE.sub("", text).replace("\xa0", " ").splitlines()
    return "\n".join(line.rstrip() for line in lines).strip()


def cut(text: str) -> Iterator[str]:
    """Prose in pieces, broken between paragraphs or sentences where it can be."""
    start = 0
    while len(text) - start > LONGEST:
        # The last two pieces share what is left, so that neither is a stray line.
        earliest = start + min(SHORTEST, (len(text) - start) // 2 - 100)
        latest = min(start + LONGEST, len(text) - SHORTEST // 3)
        found = (match.end() for end in BREAKS if (match := end.match(text, earliest, latest)))
        end = next(found, latest)
        if part := text[start:end].strip():
            yield part
        start = end
    if part := text[start:].strip():
        yield part


def _rows(table: Table) -> Iterator[str]:
    """A table's rows in groups, each under the header."""
    captions, rows = _tidy(table.rows)
    yield from cut("\n".join(captions))
    if not rows:
        return
    depth = _header_depth(rows)
    header = group = "\n".join(map(_line, rows[:depth]))
    if len(header) > LONGEST / 2:
        yield from _labelled(rows)
        return
    for line in map(_line, rows[depth:]):
        if len(group) + len(line) >= LONGEST and group != header:
            yield group
            group = header
        if len(group) + len(line) < LONGEST:
            group += f"\n{line}"
        else:
            yield from cut(f"{header}\n{line}")
    if group != header or len(rows) == depth:
        yield group


def _header_depth(rows: list[list[str]]) -> int:
    """Two where a header that spans columns has a second under it, with a word for each."""
    has_gaps = len(rows) > 2 and len(rows[0]) == len(rows[1]) and not all(rows[0][1:])
    return 2 if has_gaps and all(re.search(r"[^\W\d]", cell) for cell in rows[1][1:]) else 1


def _labelled(rows: list[list[str]]) -> Iterator[str]:
    """A table too wide to repeat its header, with each value after its column's name."""
    yield from cut(_line(rows[0]))
    names = [name[:40] for name in rows[0]]
    for row in rows[1:]:
        cells = zip(chain(names, repeat("")), row, strict=False)
        yield from cut("\n".join(f"{name}: {cell}" for name, cell in cells if cell))


def _line(row: list[str]) -> str:
    return " | ".join(row).rstrip(" |")


def _tidy(saved: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """The lines above a table's header, and the table without its empty rows and columns."""
    cleaned = ([" ".join(INVISIBLE.sub("", cell).split()) for cell in row] for row in saved)
    rows = [row for row in cleaned if any(row)]
    filled = [sum(map(bool, row)) for row in rows[:20]]
    # A title or a note fills few cells; a header may leave its corner empty.
    enough = min(max(filled, default=0), max(2, (max(filled, default=0) + 1) // 2))
    start = next((index for index, count in enumerate(filled) if count >= enough), 0)
    captions = [" ".join(filter(None, row)) for row in rows[:start]]
    used = {column for row in rows[start:] for column, cell in enumerate(row) if cell}
    return captions, [[cell for at, cell in enumerate(row) if at in used] for row in rows[start:]]
