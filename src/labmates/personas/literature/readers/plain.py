"""Plain text, whose headings are the usual section names and underlined lines."""

import re
from collections.abc import Iterator

from labmates.personas.literature.readers.contents import Block, Contents, Heading, Upload
from labmates.personas.literature.readers.sections import names_a_section, title_of
from labmates.personas.literature.readers.text import decoded

UNDERLINE = re.compile(r"={3,}|-{3,}")


def read(upload: Upload) -> Contents:
    """The paragraphs of a text file."""
    text = decoded(upload.name, upload.content)
    upload.check_length(len(text))
    blocks = list(_blocks([line.rstrip() for line in text.splitlines()]))
    return Contents(blocks, title_of(blocks))


def _blocks(lines: list[str]) -> Iterator[Block]:
    paragraph: list[str] = []
    for line in [*lines, ""]:
        if UNDERLINE.fullmatch(line) and len(paragraph) <= 1:
            yield from (Heading(title) if len(title) <= 80 else title for title in paragraph)
            paragraph = []
        elif line and not names_a_section(line.strip()):
            paragraph.append(line)
        else:
            yield from ["\n".join(paragraph)] if paragraph else []
            yield from [Heading(line)] if line else []
            paragraph = []
