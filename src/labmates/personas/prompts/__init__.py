"""The prompts, as templates. That of a call has a `system` block and a `user` block."""

import re
from collections.abc import Mapping
from datetime import date
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined

# The tags in which templates quote what people, files and models wrote.
_QUOTING_TAG = re.compile(r"<(?=\s*/?\s*(?:post|passage|file|note|memory|quote)\b)", re.IGNORECASE)
BYTES_PER_TOKEN = 3.5
"""Fewer than English prose has, to leave room for tables and other scripts."""


def _as_data(value: object) -> str:
    return _QUOTING_TAG.sub("‹", str(value))


_TEMPLATES = Environment(  # noqa: S701 - not HTML: `finalize` keeps values from closing our tags
    loader=PackageLoader("labmates.personas", "prompts"),
    undefined=StrictUndefined,
    finalize=_as_data,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def rendered(name: str, values: Mapping[str, object], *, small: bool) -> tuple[str, str]:
    """The system and user text of `name.j2`, or of `name.small.j2` if a small model has one."""
    template = _TEMPLATES.select_template([f"{name}.small.j2"] * small + [f"{name}.j2"])
    context = template.new_context({"today": date.today().isoformat(), **values})  # noqa: DTZ011
    system, user = ("".join(template.blocks[part](context)).strip() for part in ("system", "user"))
    return system, user


def direction(name: str, block: str, *, small: bool, **values: object) -> str:
    """A block of `name.j2`: what a feature asks of a persona, in few words for a small model."""
    template = _TEMPLATES.get_template(f"{name}.j2")
    return "".join(template.blocks[block](template.new_context({"small": small, **values}))).strip()


def tokens_in(text: str) -> int:
    """A cautious estimate, which holds for any model's tokenizer and costs no time."""
    return ceil(len(text.encode()) / BYTES_PER_TOKEN)


def clipped(text: str, tokens: int) -> str:
    """The text, or else its start and its end within so many tokens."""
    if tokens_in(text) <= tokens:
        return text
    gap = " […] "
    half = max(1, (int(tokens * BYTES_PER_TOKEN) - len(gap.encode())) // 2)
    encoded = text.encode()
    return encoded[:half].decode(errors="ignore") + gap + encoded[-half:].decode(errors="ignore")
