"""A project's topics: those that ship, and those that its teachers import."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from labmates.bot.features.study.maths.problem_files import read_problems, shipped
from labmates.bot.features.study.maths.templates import Template, slug
from labmates.bot.turn import Turn
from labmates.bot.views import counted, escaped, shortened
from labmates.errors import UsageError, did_you_mean
from labmates.storage.records import Records
from labmates.storage.tables.study import OwnTemplate

Topics = Mapping[str, Sequence[Template]]

_FILLER = re.compile(
    r"(?:an?|the|of|on|in|to|me|my|us|i|want|would|like|please|can|could|you|let|do|help|with"
    r"|teach|study|practi[cs]e|revise|learn|about|some|lesson|start|problem|question|math"
    r"|hi|hello|hey|im|m|am|need|stuck|homework|this|that|it|pl[sz]?|give|another|one|u|)s?"
)
_TASK = re.compile(
    r".*[?=]|\W*(?:what|why|how|who|when|where|which|prove|show|solve|find|explain|define"
    r"|simplify|factor|expand|differentiate|integrate)",
    re.IGNORECASE | re.DOTALL,
)
_LONGEST_NAME = 4


def topics_of(records: Records) -> Topics:
    """Each topic's templates. A teacher's topic replaces a shipped one of its name."""
    own: dict[str, list[Template]] = {}
    for row in records.all(OwnTemplate):
        own.setdefault(row.topic, []).append(Template.model_validate(row.template))
    return {template.topic: [template] for template in shipped()} | own


def topics_named(text: str, topics: Topics) -> list[str]:
    """The topics that a request could mean: all for a bare greeting, none for a problem.

    Raises `UsageError` for a few words that are neither.
    """
    if slug(text) in topics:
        return [slug(text)]
    wanted = _stems(text)
    if re.search(r"\d", text):
        return []
    found = [t for t, (first, *_) in topics.items() if _has_all(f"{t} {first.heading}", wanted)]
    if not found and len(wanted) <= _LONGEST_NAME and not _TASK.match(text):
        raise UsageError(
            f"There is no topic “{shortened(text, 40)}”."
            f"{did_you_mean(slug(text), topics, '/study ', cutoff=0.85)} /study topics lists them. "
            "Or send the whole problem that you are working on."
        )
    return found


def names_nothing(text: str) -> bool:
    """Whether a request is only a greeting or a call for help."""
    return not _stems(text)


def _has_all(title: str, wanted: set[str]) -> bool:
    """Whether a title has each of these words, give or take a slip or an ending."""
    stems = _stems(title)
    return all(get_close_matches(word, stems, cutoff=0.82) for word in wanted)


def _stems(text: str) -> set[str]:
    return {w.removesuffix("s") for w in slug(text).split("-") if not _FILLER.fullmatch(w)}


async def list_topics(turn: Turn) -> None:
    """The topics, as they are typed."""
    topics = topics_of(turn.records)
    lines = [f"- `{topic}` {escaped(first.heading)}" for topic, (first, *_) in topics.items()]
    await turn.tell("\n".join([*lines, "\nBegin with `/study TOPIC`, or with your own problem."]))


async def import_problems(turn: Turn) -> None:
    """Add the problems of the attached files. A topic that is imported again is replaced."""
    if not turn.event.attachments:
        raise turn.misuse("Attach a YAML or CSV file of problems.")
    templates: list[Template] = []
    with turn.working():
        for file in turn.event.attachments:
            content = await turn.download(file)
            templates += await asyncio.to_thread(read_problems, file.name, content)
    topics = dict.fromkeys(template.topic for template in templates)
    with turn.records.atomically():
        turn.records.delete(OwnTemplate, OwnTemplate.topic.in_(topics))
        turn.records.add(*(OwnTemplate(topic=t.topic, template=t.model_dump()) for t in templates))
    names = ", ".join(f"`{topic}`" for topic in topics)
    await turn.tell(f"Imported {counted(len(templates), 'problem')}, on {names}.")


async def drop_topic(turn: Turn) -> None:
    """Remove a topic that a teacher imported. Students keep their results."""
    topic = slug(turn.arguments)
    if not turn.records.count(OwnTemplate, OwnTemplate.topic == topic):
        raise turn.misuse("That is not a topic that was imported here.")
    await turn.confirm(f"Remove the problems on `{topic}`?", "Remove", f"/study drop {topic}")
    turn.records.delete(OwnTemplate, OwnTemplate.topic == topic)
    await turn.tell(f"Removed the imported problems on `{topic}`.")
