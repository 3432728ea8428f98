"""Minutes from what was said. The model proposes each line, and code ties it to its source."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from labmates.bot.features.meetings.transcript import Remark
from labmates.bot.project import Project
from labmates.bot.views import shortened
from labmates.personas.agenda import MOST, Topic
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.prompts import tokens_in
from labmates.storage.tables.discussion import Post

_MOST_POINTS = 20
_LINE_CHARACTERS = 240
_TAG_TOKENS = 15


@dataclass(frozen=True)
class Entry:
    """A remark of a transcript, or one that stands for a post of the meeting's thread."""

    remark: Remark
    post: Post | None = None

    @property
    def human(self) -> bool:
        """Whether a person said it."""
        return self.post is None or self.post.human


class Point(Output):
    """A decision or an open question, and the label of the entry behind it."""

    text: str
    source: str


class Action(Point):
    """Something that is to be done."""

    owner: str | None


class Minutes(Output):
    """What a meeting came to."""

    decisions: list[Point]
    actions: list[Action]
    questions: list[Point]
    issues: list[Topic]


def in_parts(entries: Mapping[str, Entry], window: int) -> Iterator[dict[str, Entry]]:
    """Runs of entries that leave half the model's window for the minutes, before and after."""
    part: dict[str, Entry] = {}
    used = 0
    for label, entry in entries.items():
        size = tokens_in(entry.remark.text) + _TAG_TOKENS
        if part and used + size > window // 2:
            yield part
            part, used = {}, 0
        part[label], used = entry, used + size
    yield part


async def write_minutes(project: Project, parts: Sequence[Mapping[str, Entry]]) -> Minutes:
    """One call for each part, which amends the minutes so far: a later part may settle a point."""
    minutes = Minutes(decisions=[], actions=[], questions=[], issues=[])
    heard: dict[str, Entry] = {}
    for number, part in enumerate(parts):
        heard.update(part)
        values = {
            "entries": part,
            "so_far": minutes.model_dump_json() if number else None,
        }
        check, salvage = partial(_checked, heard), partial(_salvaged, heard)
        minutes = await project.generator.generate(Call("minutes", values, Minutes, check, salvage))
    return minutes


def _checked(heard: Mapping[str, Entry], minutes: Minutes) -> Minutes:
    points = (*minutes.decisions, *minutes.actions, *minutes.questions)
    if unknown := [point.source for point in points if point.source not in heard]:
        raise UnfitError(f"No post has the label {unknown[0][:20]}. Give one label, such as N2.")
    return sound(heard, minutes)


def _salvaged(heard: Mapping[str, Entry], answer: Minutes | str) -> Minutes | None:
    kept = sound(heard, answer) if isinstance(answer, Minutes) else None
    return kept if kept and (kept.decisions or kept.actions or kept.questions) else None


def sound(heard: Mapping[str, Entry], minutes: Minutes) -> Minutes:
    """Only what has a source. Personas advise: they neither decide nor take on work."""
    people = {label for label, entry in heard.items() if entry.human}
    actions = [
        Action(text=action.text, source=action.source, owner=_owner(heard, action.owner))
        for action in minutes.actions
    ]
    return Minutes(
        decisions=_sourced(minutes.decisions, people),
        actions=_sourced(actions, people),
        questions=_sourced(minutes.questions, heard),
        issues=[topic for topic in minutes.issues if topic.title.strip()][:MOST],
    )


def _sourced[P: Point](points: Sequence[P], sources: Container[str]) -> list[P]:
    lines = {shortened(p.text, _LINE_CHARACTERS): p for p in points if p.source in sources}
    return [p.model_copy(update={"text": line}) for line, p in lines.items() if line][:_MOST_POINTS]


def _owner(heard: Mapping[str, Entry], name: str | None) -> str | None:
    """The name, if people gave every word of it: nobody is handed work by an invention."""
    said = " ".join(f"{e.remark.speaker} {e.remark.text}" for e in heard.values() if e.human)
    words = set(re.findall(r"\w+", name.casefold())) - {"and"} if name else set()
    known = set(re.findall(r"\w+", said := said.casefold()))
    # In a script without spaces a name is part of a longer run of letters.
    given = all(word in known or (not word.isascii() and word in said) for word in words)
    return shortened(name, 60) if name and words and given else None
