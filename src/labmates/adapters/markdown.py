"""Markdown into a chat platform's dialect, in parts that fit its messages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from rich.cells import cell_len

ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"

# Pandoc's rule tells "$x$" from "$5 or $10": no space inside the signs, and no digit after them.
_FORMULA = re.compile(
    r"\$\$[^$`]{1,1000}\$\$|\$(?!\s)[^$`\n]{1,300}(?<![\s\\])\$(?!\d)|\\\([^`\n]{1,300}?\\\)"
)
_DISPLAYED_FORMULA = re.compile(r"(?:\$\$ *\n[^$]{1,2000}\$\$|\\\[ *\n[^`]{1,2000}?\\\]) *(?=\n|$)")
_ADDRESS = re.compile(r"(https?://(?:[^\s<>|()]|\([^\s<>|()]*\))+(?<![.,;:!?'\"*\]]))")
_WORD = re.compile(r"\S+\s*|\s+")
_WIDEST_COLUMN = 40
"""A longer cell sticks out, rather than pad every other row."""


def _formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("code_inline", "code", 0).content = " ".join(found[0].split())
    state.pos = found.end() if found else state.pos
    return bool(found)


def _displayed_formula(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    found = _DISPLAYED_FORMULA.match(state.src, state.bMarks[line] + state.tShift[line])
    if found and not silent:
        state.push("fence", "code", 0).content = found[0]
        state.line = line + found[0].count("\n") + 1
    return bool(found)


PARSER = MarkdownIt("js-default")
PARSER.inline.ruler.before("escape", "formula", _formula)
PARSER.block.ruler.before("fence", "formula", _displayed_formula, {"alt": ["paragraph"]})


@dataclass
class _Margin:
    """What a quotation or a list item puts before its first line, and before the others."""

    first: str
    rest: str

    def take(self) -> str:
        taken, self.first = self.first, self.rest
        return taken


class Dialect:
    """A platform's markup. A subclass says how text is escaped, and overrides what differs."""

    bold = "**"
    italic = "*"
    strike = "~~"
    bullet = "- "

    def text(self, text: str) -> str:
        """Markup that shows plain text as it is."""
        raise NotImplementedError

    def link(self, label: str, address: str) -> str:
        """A link to a web address. The label is plain text, and is the address if there is none."""
        raise NotImplementedError

    def code(self, code: str) -> str:
        """Code or a formula within a line."""
        return f"`` {code} ``" if "`" in code else f"`{code}`"

    def code_line(self, line: str) -> str:
        """A line of a code block, which must not close the fence."""
        return re.sub(r"`(?=``)", "`" + ZERO_WIDTH, line) if "```" in line else line

    def fence(self, language: str) -> str:
        """The line that opens a code block."""
        return "```" + language

    def parts(self, markdown: str, limit: int) -> list[str]:
        """The text in parts of at most `limit` characters, split between paragraphs if possible."""
        blocks = (self._lines(block, limit) for block in _blocks(PARSER.parse(markdown)))
        return packed((part for lines in blocks for part in packed(lines, limit)), limit, "\n\n")

    def _lines(self, block: Sequence[Token], limit: int) -> Iterator[str]:
        """A block's lines, none over the limit. A fenced piece of code counts as one."""
        margins: list[_Margin] = []
        numbers: list[int | None] = []
        tokens = iter(block)
        for token in tokens:
            match token.type:
                case "bullet_list_open" | "ordered_list_open":
                    numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
                case "bullet_list_close" | "ordered_list_close":
                    numbers.pop()
                case "list_item_open" | "blockquote_open":
                    margins.append(self._margin(token, numbers))
                case "list_item_close" | "blockquote_close":
                    margins.pop()
                case _:
                    yield from self._leaf(token, tokens, margins, limit)

    def _margin(self, token: Token, numbers: list[int | None]) -> _Margin:
        if token.type == "blockquote_open":
            return _Margin("> ", "> ")
        if (number := numbers[-1]) is None:
            return _Margin(self.bullet, "    ")
        numbers[-1] = number + 1
        return _Margin(f"{number}. ", "    ")

    def _leaf(
        self, token: Token, following: Iterator[Token], margins: list[_Margin], limit: int
    ) -> Iterator[str]:
        match token.type:
            case "fence" | "code_block":
                language = re.match(r"[\w+#-]{0,20}", token.info.strip())
                yield from self._fenced(token.content, language[0] if language else "", limit)
            case "table_open":
                table = takewhile(lambda inner: inner.type != "table_close", following)
                yield from self._fenced(_aligned(table), "", limit)
            case "hr":
                yield "———"
            case "heading_open":
                title = [Token("strong_open", "", 1), *(next(following).children or ())]
                yield from self._prose([*title, Token("strong_close", "", -1)], margins, limit)
            case "inline":
                yield from self._prose(token.children or [], margins, limit)

    def _fenced(self, code: str, language: str, limit: int) -> list[str]:
        opening = self.fence(language)
        room = limit - len(opening) - len("\n\n```")
        lines = (self.code_line(line) for line in code.rstrip("\n").split("\n"))
        pieces = packed((piece for line in lines for piece in _chopped(line, room)), room)
        return [f"{opening}\n{piece}\n```" for piece in pieces if piece.strip()]

    def _prose(self, inline: Sequence[Token], margins: list[_Margin], limit: int) -> Iterator[str]:
        shown = margins[-4:]  # Deeper ones would leave no room for the text.
        room = limit - sum(max(len(margin.first), len(margin.rest)) for margin in shown)
        for is_break, spans in groupby(self._spans(inline), lambda span: span == "\n"):
            if not is_break:
                words = (word for span in spans for word in _chopped(span, room))
                for line in packed(words, room, ""):
                    yield "".join(margin.take() for margin in shown) + line.rstrip()

    def _spans(self, inline: Sequence[Token]) -> list[str]:
        """Words and marked-up phrases, between any two of which a line may be split."""
        marks = {"strong": self.bold, "em": self.italic, "s": self.strike}
        phrases: list[tuple[str, list[str]]] = [("", [])]
        tokens = iter(inline)
        for token in tokens:
            mark = marks.get(token.type.partition("_")[0])
            if mark is None:
                phrases[-1][1].extend(self._unmarked(token, tokens))
            elif token.nesting > 0:
                repeated = any(mark == outer for outer, _ in phrases[:8]) or len(phrases) >= 8
                phrases.append(("" if repeated else mark, []))
            else:
                mark, spans = phrases.pop()
                phrases[-1][1].extend(_marked(mark, "".join(spans)))
        return phrases[0][1]

    def _unmarked(self, token: Token, following: Iterator[Token]) -> list[str]:
        match token.type:
            case "softbreak" | "hardbreak":
                return ["\n"]
            case "code_inline":
                return [self.code(token.content)]
            case "link_open":
                label = _plain(takewhile(lambda inner: inner.type != "link_close", following))
                return [self._linked(label, str(token.attrs["href"]))]
            case "image":
                return [self._linked(token.content, str(token.attrs["src"]))]
        return [
            span
            for index, piece in enumerate(_ADDRESS.split(token.content))
            for span in (
                [self.link(piece, piece)] if index % 2 else _WORD.findall(self.text(piece))
            )
        ]

    def _linked(self, label: str, address: str) -> str:
        # In Slack an address such as "!here" or "@U123" would make the link a ping.
        if address.startswith(("https://", "http://")):
            return self.link(label or address, address)
        return self.text(label or address)


def packed(pieces: Iterable[str], limit: int, separator: str = "\n") -> list[str]:
    """Consecutive pieces, joined for as long as they fit the limit."""
    parts: list[str] = []
    for piece in pieces:
        if parts and len(parts[-1]) + len(separator) + len(piece) <= limit:
            parts[-1] += separator + piece
        else:
            parts.append(piece)
    return parts


def _blocks(tokens: Iterable[Token]) -> Iterator[list[Token]]:
    block: list[Token] = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _marked(mark: str, phrase: str) -> Iterator[str]:
    """Each line is marked by itself, as a mark does not reach past a line's end in Slack."""
    for line in re.split(r"(\n)", phrase):
        yield f"{mark}{line.strip()}{mark}" if mark and line.strip() else line


def _chopped(text: str, limit: int) -> list[str]:
    if len(text) <= limit:
        return [text]
    words = _WORD.findall(text)
    pieces = (word[at : at + limit] for word in words for at in range(0, len(word), limit))
    return packed(pieces, limit, "")


def _plain(inline: Iterable[Token]) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in inline)


def _aligned(table: Iterable[Token]) -> str:
    rows: list[list[str]] = []
    for token in table:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_plain(token.children or ()))
    widths = [min(max(map(cell_len, cells)), _WIDEST_COLUMN) for cells in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    padded = (
        (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)
