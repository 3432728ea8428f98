"""Markdown, kept as it was typed but divided at its headings and tables."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from labmates.personas.literature.readers.contents import Block, Contents, Heading, Table, Upload
from labmates.personas.literature.readers.sections import title_of
from labmates.personas.literature.readers.text import decoded

FRONT_MATTER = re.compile(r"\s*--- *\n([\w-]+:.*?)\n(?:---|\.\.\.) *(?:\n|$)", re.DOTALL)
TITLE_FIELD = re.compile(r"^title: *[\"']?([^>|\n].*)", re.MULTILINE | re.IGNORECASE)


def read(upload: Upload) -> Contents:
    """The sections of a Markdown file, titled by its front matter or its first heading."""
    text = decoded(upload.name, upload.content).replace("\xa0", " ")
    upload.check_length(len(text))
    front = FRONT_MATTER.match(text)
    blocks = list(_blocks(text[front.end() if front else 0 :]))
    if front and (title := TITLE_FIELD.search(front[1])):
        return Contents([front[1], *blocks], title[1].rstrip(" \"'"))
    return Contents([front[1], *blocks] if front else blocks, title_of(blocks))


def _blocks(text: str) -> Iterator[Block]:
    tokens = MarkdownIt().enable("table").disable("inline").parse(text)
    inline = MarkdownIt()
    lines, done = text.split("\n"), 0
    for index, token in enumerate(tokens):
        if token.level or not token.map or token.type not in {"heading_open", "table_open"}:
            continue
        start, end = token.map
        if between := "\n".join(lines[done:start]).strip():
            yield between
        if token.type == "heading_open":
            yield Heading(_unmarked(tokens[index + 1], inline), int(token.tag[1]))
        else:
            yield Table([_cells(line) for line in [lines[start], *lines[start + 2 : end]]])
        done = end
    yield "\n".join(lines[done:])


def _cells(line: str) -> list[str]:
    # The parser's own cells leave out any that a row has beyond its header.
    return re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))


def _unmarked(heading: Token, parser: MarkdownIt) -> str:
    """A heading's words, without emphasis, link targets or a Pandoc {#label}."""
    source = re.sub(r"\{[#.-][^{}]*\}$", "", heading.content)
    words = parser.parseInline(source)[0].children or []
    return "".join(word.content or " " * (word.type == "softbreak") for word in words).strip()
