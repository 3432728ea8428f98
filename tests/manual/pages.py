"""The manual's pages, as the parts that can be checked."""

import re
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return self.path.name

    @property
    def tokens(self):
        """Blocks, each followed by what is inside it."""
        blocks = MarkdownIt("js-default").parse(self.path.read_text("utf-8"))
        return [token for block in blocks for token in (block, *(block.children or ()))]

    def blocks(self, language):
        return [t.content for t in self.tokens if t.type == "fence" and t.info == language]

    @property
    def code_lines(self):
        """Each piece of inline code and each line of a code block, in order."""
        code = (token.content for token in self.tokens if token.type in {"code_inline", "fence"})
        return [line for content in code for line in content.splitlines()]

    @property
    def links(self):
        return [
            t.attrs.get("href") or t.attrs["src"]
            for t in self.tokens
            if t.tag in {"a", "img"} and t.attrs
        ]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        tokens = self.tokens
        titles = (tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open")
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


PAGES = [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])]
