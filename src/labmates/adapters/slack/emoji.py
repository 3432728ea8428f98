"""Slack's names for emoji."""

import re

from emoji_data_python import emoji_data  # type: ignore[import-untyped]

_VARIANTS = re.compile("[\N{VARIATION SELECTOR-16}\U0001f3fb-\U0001f3ff]")
_NAMED = re.compile(r"(?<!\w):([\w+-]+):(?::skin-tone-\d:)?(?!\w)")
_CHARACTERS: dict[str, str] = {name: it.char for it in emoji_data for name in it.short_names}
_NAMES: dict[str, str] = {_VARIANTS.sub("", it.char): it.short_name for it in emoji_data}


def character(name: str) -> str | None:
    """The emoji of a reaction, without its skin tone. None for a workspace's own emoji."""
    return _CHARACTERS.get(name.partition("::")[0])


def name_of(emoji: str) -> str:
    """What Slack calls an emoji."""
    return _NAMES[_VARIANTS.sub("", emoji)]


def with_characters(text: str) -> str:
    """The text with each `:name:` as its emoji."""
    return _NAMED.sub(lambda found: character(found[1]) or found[0], text)
