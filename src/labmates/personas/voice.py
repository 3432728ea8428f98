"""Keeping a post to what its own persona says aloud."""

import re
from collections.abc import Iterable
from typing import Protocol

from labmates.personas.generation import without_reasoning

_MARKUP = r"[*_]{0,2}"


class Named(Protocol):
    """A persona, or another speaker such as the tutor."""

    @property
    def name(self) -> str:
        """What it is called."""

    @property
    def handle(self) -> str:
        """How it is mentioned."""


def own_words(text: str, persona: Named, others: Iterable[str]) -> str:
    """Text without reasoning tags, its speaker's name in front, or lines spoken for `others`."""
    own = _speaking([persona.name, persona.handle])
    other = _speaking(others)
    kept: list[str] = []
    speaking, in_code = True, False
    for line in without_reasoning(text).splitlines():
        in_code ^= line.lstrip().startswith("```")
        if not in_code and (start := own.match(line)):
            speaking, line = True, line[start.end() :]  # noqa: PLW2901
        elif not in_code and (start := other.match(line)) and not (any(kept) and _is_item(line)):
            speaking = False
            if not line[start.end() :].strip():
                continue
        elif not line.strip() and not speaking:
            speaking = True  # Another's speech ends with its paragraph.
        if speaking:
            kept.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _is_item(line: str) -> bool:
    """An item of the speaker's own list reports who holds what, and is no speech."""
    return line.lstrip().startswith("- ")


def _speaking(names: Iterable[str]) -> re.Pattern[str]:
    """Matches how a script begins a speech: "Skeptic:", "**@skeptic (REBUT):**", "[Skeptic]:"."""
    anyone = "|".join(map(re.escape, names)) or "(?!)"
    return re.compile(
        rf"[\s>#-]*{_MARKUP}\[?(?:the )?@?(?:{anyone})\]?{_MARKUP}(?: ?\([^)\n]*\))?"
        rf"(?: (?:says|replies|adds))?{_MARKUP} ?:{_MARKUP}\s*",
        re.IGNORECASE,
    )
