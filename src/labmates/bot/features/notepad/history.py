"""The notepad's revisions, numbered from 1: listing, comparing and restoring them."""

import re
from collections.abc import Iterator, Sequence
from difflib import unified_diff

from labmates.bot.features.notepad.prose import unwrapped
from labmates.bot.preferences import TIME_ZONE
from labmates.bot.turn import Turn
from labmates.bot.views import Button, File, Message, counted, escaped, fenced
from labmates.errors import UsageError
from labmates.storage.notepad import notepad_at, revise
from labmates.storage.tables.notepad import Revision, Section, SectionText
from labmates.storage.tables.projects import Person

EMPTY = "The notepad is empty. Begin with `/start PROPOSAL`, or `/notepad set motivation TEXT`."
LISTED = 15
SHOWN_CHARACTERS = 3_500


def named_revisions(turn: Turn, total: int) -> list[int]:
    """The one or two revision numbers among a command's arguments."""
    words = turn.arguments.replace(",", " ").replace("#", "").split()
    if len(words) > 2 or not all(re.fullmatch(r"\d{1,9}", word) for word in words):
        raise turn.misuse("Revisions are named by their numbers.")
    if wrong := [word for word in words if not 1 <= int(word) <= total]:
        raise UsageError(f"There is no revision {wrong[0]}. /notepad history lists them.")
    return [int(word) for word in words]


async def announce(turn: Turn, revision: Revision | None, *, merged_edits: bool = False) -> None:
    """Say that the notepad has changed, for all to see."""
    if revision is None:
        await turn.tell("That changes nothing, so no revision was made.")
        return
    number = turn.records.count(Revision, Revision.id <= revision.id)
    sections = _sections(turn, revision)
    both = " Someone else edited it meanwhile, and both edits were kept." * merged_edits
    await turn.say(
        Message(
            text=f"{escaped(turn.person.name)} revised {sections}: revision {number}.{both}",
            buttons=(Button(label="What changed", command=f"/notepad diff {number}"),),
        )
    )


def _sections(turn: Turn, revision: Revision) -> str:
    texts = turn.records.all(SectionText, SectionText.revision_id == revision.id)
    return ", ".join(text.section.lower() for text in texts)


async def list_revisions(turn: Turn) -> None:
    """The latest revisions, each with its author."""
    if not (revisions := turn.records.all(Revision)):
        await turn.tell(EMPTY)
        return
    authors = turn.records.all(Person, Person.id.in_({r.person_id for r in revisions}))
    names, zone = {person.id: person.name for person in authors}, turn.project.setting(TIME_ZONE)
    lines = [
        f"- **{number}** {revision.created_at.astimezone(zone):%d %b %Y %H:%M}, "
        f"{escaped(names[revision.person_id])}: {_sections(turn, revision)}"
        for number, revision in list(enumerate(revisions, 1))[-LISTED:]
    ]
    hint = "`/notepad diff N` shows what one changed, and `/notepad restore N` goes back to it."
    await turn.tell("\n".join([f"**{counted(len(revisions), 'revision')}**\n", *lines, "", hint]))


async def show_diff(turn: Turn) -> None:
    """What one revision changed, or what differs between two."""
    if not (revisions := turn.records.all(Revision)):
        await turn.tell(EMPTY)
        return
    numbers = named_revisions(turn, len(revisions)) or [len(revisions)]
    old, new = numbers if len(numbers) == 2 else (numbers[0] - 1, numbers[0])
    before, after = (notepad_at(turn.records, revisions[n - 1].id if n else 0) for n in (old, new))
    diff = "\n".join(
        line for s in Section for line in _differences(s, before.get(s, ""), after.get(s, ""))
    )
    heading = f"**Revision {new}**, against {f'revision {old}' if old else 'an empty notepad'}"
    fits = len(diff) <= SHOWN_CHARACTERS
    body = "\n" + fenced(diff, "diff") if fits else " is attached."
    await turn.tell(
        Message(
            text=heading + (body if diff else ": no difference."),
            files=() if fits else (File(name="notepad-changes.txt", content=diff.encode()),),
            buttons=(Button(label=f"Restore {old}", command=f"/notepad restore {old}"),)
            * bool(old),
        )
    )


def _differences(section: Section, before: str, after: str) -> Iterator[str]:
    """By sentence, since a paragraph is one line and may differ by a word."""

    def sentences(text: str) -> Sequence[str]:
        return [s for line in unwrapped(text) for s in re.split(r"(?<=[.?!。]) +", line) if s]

    for line in list(unified_diff(sentences(before), sentences(after), n=1, lineterm=""))[2:]:
        yield f"@@ {section} @@" if line.startswith("@@") else f"{line[0]} {line[1:]}"


async def restore(turn: Turn) -> None:
    """Make a new revision that says what an old one did. Nothing is lost, so it does not ask."""
    revisions = turn.records.all(Revision)
    if len(numbers := named_revisions(turn, len(revisions))) != 1:
        raise turn.misuse("Name one revision.")
    then = notepad_at(turn.records, revisions[numbers[0] - 1].id)
    texts = {section: then.get(section, "") for section in Section}
    await announce(turn, revise(turn.records, turn.person.id, texts, turn.key))
