"""People's own text, made fit to show. What is stored stays as they wrote it."""

import re

from labmates.bot.views import escaped

_FULL_LINE = 60
"""No editor wraps narrower, so a shorter line was ended on purpose."""
_HEADING = re.compile(r"#{1,6} +(.+)")
_BULLET = re.compile(r"[-*•] +(.+)")
_NUMBERED = re.compile(r"\d+[.)] ")


def unwrapped(text: str) -> list[str]:
    """Its lines, with each sentence that was wrapped by hand or by a page in one piece."""
    lines: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if lines and line and _runs_on(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _runs_on(before: str, line: str) -> bool:
    is_cut_off = len(before) >= _FULL_LINE and before[-1] not in ".:?!。"
    # "62. Three left" ends a sentence, unless it begins a list or goes on with one.
    is_item = _NUMBERED.match(line) and (line[:2] in {"1.", "1)"} or _NUMBERED.match(before))
    is_heading = _HEADING.match(before) or _HEADING.match(line)
    return is_cut_off and not (is_item or is_heading or _BULLET.match(line) or " | " in line)


def as_markdown(text: str) -> str:
    """The text with its own headings and bullets, and no other markup."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(_marked, unwrapped(text)))).strip()


def _marked(line: str) -> str:
    if heading := _HEADING.fullmatch(line):
        return f"\n#### {escaped(heading[1])}\n"
    if bullet := _BULLET.fullmatch(line):
        return f"- {escaped(bullet[1])}"
    if _NUMBERED.match(line) or line.startswith(("-", "+", "=")) or " | " in line:
        return "\n" + re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped(line)) + "\n"
    return escaped(line)
