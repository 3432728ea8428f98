"""Slack's markup, in both directions."""

import re
from collections.abc import Mapping

from labmates.adapters.markdown import Dialect
from labmates.adapters.slack.emoji import with_characters
from labmates.bot.views import escaped

_OPENING_MARK = re.compile(r"(?<!\w)[*_~`](?=\S)")
_CODE = re.compile(r"(```.+?```|`[^`\n]+`)", re.DOTALL)
_REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_LAST_QUOTED_LINE = re.compile(r"^(>.*\n)(?=[^>\n])", re.MULTILINE)
PERSON = re.compile(r"<@(\w+)")
GROUP = re.compile(r"<!subteam\^(\w+)")


def encoded(text: str) -> str:
    """Text in which nothing is a mention or a link."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _decoded(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


class Mrkdwn(Dialect):
    """What Slack shows in a `verbatim` text object."""

    bold = "*"
    italic = "_"
    strike = "~"
    bullet = "• "

    def text(self, text: str) -> str:
        """Slack has no escape for its marks, but none opens after an invisible soft hyphen."""
        return _OPENING_MARK.sub("\N{SOFT HYPHEN}\\g<0>", encoded(text))

    def link(self, label: str, address: str) -> str:
        """A link, in angle brackets."""
        shown = "" if label == address else f"|{self.text(label)}"
        return f"<{encoded(address)}{shown}>"

    def code(self, code: str) -> str:
        """A mention is live even in code, and a backtick cannot be escaped."""
        return "`" + encoded(code).replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}") + "`"

    def code_line(self, line: str) -> str:
        """A mention is live even in a code block."""
        return encoded(super().code_line(line))

    def fence(self, language: str) -> str:  # noqa: ARG002
        """Slack would show the language as the first line of the code."""
        return "```"


def markdown(text: str, names: Mapping[str, str]) -> str:
    """A message as Markdown. `names` says what to put for each person's and group's id."""
    resolved = _decoded(
        _REFERENCE.sub(lambda found: _resolved(found[1], found[2] or "", names), text)
    )
    pieces = _CODE.split(resolved)
    pieces[::2] = (with_characters(prose) for prose in pieces[::2])
    pieces[1::2] = (_on_its_own_lines(code) for code in pieces[1::2])
    # Slack's quotation ends with its line. Markdown's would swallow a mention on the next.
    return _LAST_QUOTED_LINE.sub("\\1\n", "".join(pieces)).strip()


def _on_its_own_lines(code: str) -> str:
    return "\n```\n" + code[3:-3].strip("\n") + "\n```\n" if code.startswith("```") else code


def _resolved(target: str, label: str, names: Mapping[str, str]) -> str:
    if target.startswith(("@", "!")):
        key = target.lstrip("@!").removeprefix("subteam^")
        return encoded(names.get(key, "")) or label.lstrip("@") or key
    if target.startswith("#"):
        return "#" + (label or target[1:])
    # Slack makes a link of anything like an address, such as "notes.md". It stays as typed.
    if label and target.partition(":")[2].removeprefix("//") == label:
        return label
    return f"[{escaped(label)}]({target})" if label and label != target else target
