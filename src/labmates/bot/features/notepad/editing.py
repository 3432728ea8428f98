"""Changing a section: in one line, from a file, or in a form."""

import re
from collections.abc import Mapping, Sequence
from itertools import batched

from labmates.bot.features.notepad.history import announce
from labmates.bot.features.notepad.merging import merged
from labmates.bot.features.notepad.reading import check_size, text_given
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_FORM_FIELDS, Button, Form, Input, Message
from labmates.errors import UsageError, did_you_mean
from labmates.storage.notepad import notepad_at, revise
from labmates.storage.tables.notepad import Revision, Section

PART_CHARACTERS = 2_000
"""Less than a field holds, to leave room for writing."""

_NAMES = {
    **{section.lower(): section for section in Section},
    **{section.name.lower(): section for section in Section},
    "past": Section.PAST_RESEARCH,
    "methods": Section.METHODOLOGY,
    "method": Section.METHODOLOGY,
}
_SPELLINGS = sorted((re.sub("[ _]", "[ _-]", name) for name in _NAMES), key=len, reverse=True)
_NAMED = re.compile(rf"[\"“']?({'|'.join(_SPELLINGS)})[\"”']?:?(?:\s+|$)", re.IGNORECASE)


def word_for(section: Section) -> str:
    """A section's name in a command line."""
    return section.name.lower()


def _section_in(turn: Turn) -> tuple[Section, str]:
    """The section that the arguments begin with, and the rest of them."""
    if named := _NAMED.match(turn.arguments):
        return _NAMES[re.sub("[_-]", " ", named[1].lower())], turn.arguments[named.end() :]
    nearest = did_you_mean("".join(turn.arguments.split()[:1]), _NAMES)
    raise turn.misuse(f"Name a section: {', '.join(s.lower() for s in Section)}.{nearest}")


async def set_section(turn: Turn) -> None:
    """Replace a section with what is given, or with nothing given, offer it for editing."""
    section, typed = _section_in(turn)
    if text := await text_given(turn, typed):
        await announce(turn, revise(turn.records, turn.person.id, {section: text}, turn.key))
        return
    latest = turn.records.last(Revision)
    base = latest.id if latest else 0
    parts = parts_of(notepad_at(turn.records, base).get(section, ""))
    if len(parts) <= MAX_FORM_FIELDS:
        await turn.show_form(_form(section, base, 0, parts))
        return
    pages = [
        Button(
            label=f"From “{' '.join(parts[start].split())[:30]}…”",
            command=f"/notepad part {word_for(section)} {base} {start}",
        )
        for start in range(0, len(parts), MAX_FORM_FIELDS)
    ]
    await turn.tell(f"{section} is longer than a form. Choose where to edit; the rest is kept.")
    for buttons in batched(pages, 20, strict=False):
        await turn.tell(Message(text=f"**{section}**", buttons=buttons))


async def edit_page(turn: Turn) -> None:
    """Show one form's worth of a section as it was at a revision, or take that form back."""
    section, rest = _section_in(turn)
    if not (numbers := re.fullmatch(r"(\d{1,9}) (\d{1,9})", rest)):
        raise turn.misuse("That needs two numbers.")
    base, start = int(numbers[1]), int(numbers[2])
    before = notepad_at(turn.records, base).get(section, "")
    parts = parts_of(before)
    if start >= len(parts):
        raise UsageError("That text is gone. Open the section again from /notepad.")
    if turn.values is None:
        await turn.show_form(_form(section, base, start, parts))
        return
    mine = _with_edits(parts, turn.values)
    with turn.records.atomically():
        theirs = notepad_at(turn.records).get(section, "")
        check_size(turn, text := merged(before, theirs, mine))
        revision = revise(turn.records, turn.person.id, {section: text}, turn.key)
    await announce(turn, revision, merged_edits=theirs not in {before, mine})


def parts_of(text: str) -> list[str]:
    """The text in pieces that each fit a field, cut at paragraphs, lines or words if possible."""
    parts, start = [], 0
    while len(text) - start > PART_CHARACTERS:
        earliest, end = start + PART_CHARACTERS // 2, start + PART_CHARACTERS
        breaks = (text.rfind(mark, earliest, end) for mark in ("\n\n", "\n", " "))
        end = next((at + 1 for at in breaks if at >= 0), end)
        parts.append(text[start:end])
        start = end
    return [*parts, text[start:]]


def _form(section: Section, base: int, start: int, parts: Sequence[str]) -> Form:
    return Form(
        title=section.value,
        command=f"/notepad part {word_for(section)} {base} {start}",
        inputs=tuple(
            Input(
                name=f"part{number + 1}",
                label=f"Part {number + 1} of {len(parts)}" if len(parts) > 1 else section.value,
                value=parts[number].strip(),
                kind="paragraph",
                required=False,
            )
            for number in range(start, min(start + MAX_FORM_FIELDS, len(parts)))
        ),
        one_line=f"/notepad set {word_for(section)} TEXT",
    )


def _with_edits(parts: Sequence[str], values: Mapping[str, str]) -> str:
    """Platforms trim a field, so the white space around each part is put back."""

    def edited(number: int, part: str) -> str:
        text = values.get(f"part{number}", part).replace("\r\n", "\n").strip()
        return part.replace(part.strip(), text, 1)

    return "".join(edited(number, part) for number, part in enumerate(parts, 1)).strip()
