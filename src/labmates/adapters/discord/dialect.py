"""Between Markdown and Discord's own markup, in both directions."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from labmates.adapters.markdown import ZERO_WIDTH, Dialect

_MARKUP = re.compile(r"[\\`*_~|]|<(?=[@#:/]|[at]:|id:)|(?<=\])\(|^(?:[#>]|-(?=[# ]))", re.MULTILINE)
_BROADCAST = re.compile(r"@(?=everyone|here)")
_BLOCK = re.compile(r"```(?:[\w+#-]+\n)?(.+?)```", re.DOTALL)
_REFERENCE = re.compile(
    r"(?P<code>``.+?``|`[^`]+`)|<(?P<mention>(?:@[!&]?|#)\d{1,20})>|<a?(?P<emoji>:\w+:)\d+>"
    r"|<(?P<command>/[\w -]+):\d+>|<t:(?P<time>\d{1,10})(?::\w)?>"
)


class DiscordDialect(Dialect):
    """Markdown without tables, in which angle brackets mention people or stop a link's preview."""

    def text(self, text: str) -> str:
        """`allowed_mentions` stops pings; this also stops text from looking like one."""
        return _BROADCAST.sub("@" + ZERO_WIDTH, _MARKUP.sub(r"\\\g<0>", text))

    def link(self, label: str, address: str) -> str:
        """A link without a preview."""
        if label == address:
            return f"<{address}>"
        shown = self.text(label.replace("[", "(").replace("]", ")"))
        return f"[{shown}](<{address.replace(')', '%29')}>)"


def as_markdown(content: str, names: Mapping[str, str]) -> str:
    """What a person typed, as CommonMark. `names` replaces mentions such as `@12` and `#34`."""
    # Split on a pattern with one group, prose and code alternate.
    pieces = _BLOCK.split(content)
    return "".join(
        f"\n```\n{piece.strip(chr(10))}\n```\n" if index % 2 else _quotes(_named(piece, names))
        for index, piece in enumerate(pieces)
    ).strip()


def _named(prose: str, names: Mapping[str, str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found["time"]:
            return f"{datetime.fromtimestamp(int(found['time']), UTC):%Y-%m-%d %H:%M} UTC"
        if not found["mention"]:
            return found["code"] or found["emoji"] or found["command"]
        # Run together with a word, a handle would read as an e-mail address or another handle.
        before = " " if prose[found.start() - 1 : found.start()].isalnum() else ""
        after = " " if re.match(r"\w|<@", prose[found.end() : found.end() + 2]) else ""
        return before + names.get(found["mention"].replace("!", ""), "unknown") + after

    return _REFERENCE.sub(replacement, prose)


def _quotes(prose: str) -> str:
    """In Discord `> ` quotes one line, where CommonMark runs on; `>>> ` quotes all that follows."""
    before, *rest = re.split(r"^>>> ", prose, maxsplit=1, flags=re.MULTILINE)
    ended = re.sub(r"^(> .*\n)(?=[^>\n])", "\\1\n", before, flags=re.MULTILINE)
    return ended + "".join("> " + quoted.replace("\n", "\n> ") for quoted in rest)
