"""`/write similarity`: how alike a class's ideas are, with one partner and with two."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from labmates.bot.access import spend
from labmates.bot.features.writing.drafts import current_draft
from labmates.bot.features.writing.genres import GENRES
from labmates.bot.features.writing.likeness import LEAST_ESSAYS, Essay, likeness
from labmates.bot.features.writing.rubric import judge_of
from labmates.bot.issues import title_from
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Message, counted, escaped
from labmates.errors import UsageError
from labmates.personas.generation import Call, Output, UnfitError
from labmates.personas.prompts import clipped
from labmates.storage.records import Records
from labmates.storage.tables.writing import Draft, WritingSession

_CALLS_AT_ONCE = 4
_GROUPS = {1: "One partner", 2: "Two partners"}
_METHOD = (
    "The mean cosine between key points of different students' latest drafts, with its 95% "
    "bootstrap interval. Higher is more alike. Compare only within one prompt."
)


class KeyPoints(Output):
    """An essay's ideas."""

    points: list[str]


async def similarity(turn: Turn) -> None:
    """The measure for each prompt on which enough students have a draft."""
    classes = [c for c in _by_prompt(turn.records) if len(c) >= LEAST_ESSAYS]
    if not classes:
        raise UsageError(
            f"That takes drafts by {LEAST_ESSAYS} students on one prompt. Have them begin "
            "with the same /write command."
        )
    await spend(turn, len(classes))
    with turn.working():
        async with turn.project.stoppable(None):
            parts = [await _compared(turn.project, sessions) for sessions in classes]
    await turn.tell(Message(text="\n\n".join(parts), footnotes=(_METHOD,)))


def _by_prompt(records: Records) -> list[list[WritingSession]]:
    """For each genre and prompt, each student's latest session that has a draft."""
    latest: defaultdict[tuple[str, str], dict[int, WritingSession]] = defaultdict(dict)
    for session in records.all(WritingSession):
        if records.count(Draft, Draft.session_id == session.id):
            prompt = "".join(filter(str.isalnum, session.prompt.casefold()))
            latest[session.genre, prompt][session.person_id] = session
    return [list(sessions.values()) for sessions in latest.values()]


async def _compared(project: Project, sessions: Sequence[WritingSession]) -> str:
    prompt = title_from(sessions[0].prompt) if sessions[0].prompt else "no prompt"
    lines = [f"**{sessions[0].genre.title()}: {escaped(prompt)}**\n"]
    for count, group in _GROUPS.items():
        members = [session for session in sessions if len(session.partners) == count]
        result = "too few to measure"
        if len(members) >= LEAST_ESSAYS:
            mean, low, high = likeness(await _essays(project, members))
            result = f"{mean:.3f} ({low:.3f} to {high:.3f})"
        lines.append(f"- {group}, {counted(len(members), 'essay')}: {result}")
    return "\n".join(lines)


async def _essays(project: Project, sessions: Sequence[WritingSession]) -> list[Essay]:
    slots = asyncio.Semaphore(_CALLS_AT_ONCE)

    async def embedded(session: WritingSession) -> Essay:
        async with slots:
            points = await _key_points(project, session)
            return np.array(await asyncio.to_thread(project.services.embedder.embed, points))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(embedded(session)) for session in sessions]
    return [task.result() for task in tasks]


async def _key_points(project: Project, session: WritingSession) -> list[str]:
    """A draft's key points, which are drawn once for each version of its text."""
    draft, text = current_draft(project.records, session)
    digest = blake2b(text.encode(), digest_size=8).hexdigest()
    if draft and draft.key_points and draft.key_points_of == digest:
        return draft.key_points
    window = (await judge_of(project)).window
    values = {"genre": GENRES[session.genre], "draft": clipped(text, window * 2 // 3)}
    call = Call("key_points", values, KeyPoints, check=_three_to_five)
    points = (await project.generator.generate(call)).points
    if draft:
        project.records.change(draft, key_points=points, key_points_of=digest)
    return points


def _three_to_five(found: KeyPoints) -> KeyPoints:
    points = list(dict.fromkeys(filter(None, map(str.strip, found.points))))
    if not 3 <= len(points) <= 5:
        raise UnfitError("Give 3 to 5 distinct points.")
    return KeyPoints(points=points)
