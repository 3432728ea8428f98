"""`/debate` and `/run`: who takes part, and on which post."""

import re
from collections.abc import Sequence

from labmates.bot.access import afford
from labmates.bot.features.pipelines.catalogue import list_or_show, pipeline_in
from labmates.bot.features.pipelines.debate import CHALLENGER, Debate
from labmates.bot.features.pipelines.pipeline import Pipeline
from labmates.bot.features.pipelines.runs import check_room, start_run
from labmates.bot.panel import Panel
from labmates.bot.posing import pose, post_to_steer
from labmates.bot.routing import EVERYONE
from labmates.bot.turn import Turn
from labmates.bot.views import counted, escaped
from labmates.errors import UsageError
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.pipelines import Run

TURNS = 6
_OPTION = re.compile(
    r"(?:(?P<handle>@[\w-]+)|(?P<turns>-?\d{1,9})(?: turns?)?|(?:and|vs\.?|versus|&)(?= @))"
    r"[,:;]?(?:\s+|$)",
    re.IGNORECASE,
)


async def debate(turn: Turn) -> None:
    """Have personas answer one another about a post, or about the text that follows."""
    panel = turn.project.panel()
    named, turns, motion = _options(turn.arguments, panel)
    turns = TURNS if turns is None else turns
    if len(named) > (limit := turn.project.limits.personas):
        raise UsageError(f"At most {limit} personas debate at once. Name fewer.")
    subject = await _subject(turn, motion, turns)
    author = [subject.author] * (not subject.human and subject.author in panel.profiles)
    debaters = list(dict.fromkeys(named or [*author, *panel.handles]))[:limit]
    stand_ins = (*author, CHALLENGER, *panel.handles, *panel.profiles)
    debaters = list(dict.fromkeys([*debaters, *stand_ins]))[: max(len(debaters), 2)]
    await start_run(
        turn,
        subject,
        Debate(debaters=tuple(debaters), turns=turns),
        f"**Debate**, up to {counted(turns, 'turn')}: {_names(debaters, panel)}. "
        "Write here to join in.",
    )


async def run(turn: Turn) -> None:
    """Run a pipeline on a post, or on the text that follows."""
    if not turn.arguments:
        await list_or_show(turn)
        return
    panel = turn.project.panel()
    pipeline, rest = pipeline_in(turn.project, turn.arguments)
    named, _, motion = _options(rest, panel, numbers=False)
    roles = [role for role in pipeline.roles if not _plays_itself(role, panel)]
    if len(named) > len(roles):
        raise UsageError(
            f"{pipeline.name} has {counted(len(roles), 'role')} to fill, and you named "
            f"{len(named)}. /pipeline {pipeline.name} shows its steps."
        )
    subject = await _subject(turn, motion, pipeline.turns)
    cast = _cast(pipeline, dict(zip(roles, named, strict=False)), subject, panel)
    playing = ", ".join(
        escaped(panel.names[cast[role]] + (f" as {role}" if role in roles else ""))
        for role in pipeline.roles
    )
    announcement = f"**{pipeline.name}**, {counted(pipeline.turns, 'step')}: {playing}."
    await start_run(turn, subject, pipeline.played_by(cast), announcement)


def _options(text: str, panel: Panel, *, numbers: bool = True) -> tuple[list[str], int | None, str]:
    """The handles and the number with which a text begins, and the rest of it."""
    handles: list[str] = []
    turns = None
    while option := _OPTION.match(text):
        if option["turns"]:
            if turns is not None or not numbers:
                break
            turns = int(option["turns"])
        elif typed := option["handle"]:
            handles += (
                panel.handles if typed[1:].lower() in EVERYONE else [panel.persona(typed).handle]
            )
        text = text[option.end() :]
    return list(dict.fromkeys(handles)), turns, text


async def _subject(turn: Turn, motion: str, turns: int) -> Post:
    if not motion:
        if not (turn.issue or turn.named_post()):
            raise turn.misuse("Use it in an issue, or end it with a question to open one.")
        return post_to_steer(turn)
    check_room(turn, turn.issue.id if turn.issue else None, turns)
    if not turn.records.first(Run, Run.key.startswith(f"{turn.key}:")):
        await afford(turn, turns)
    return await pose(turn, motion)


def _plays_itself(speaker: str, panel: Panel) -> bool:
    return speaker.startswith("@") or speaker in panel.profiles


def _cast(
    pipeline: Pipeline, chosen: dict[str, str], subject: Post, panel: Panel
) -> dict[str, str]:
    """A different persona for each speaker: those named, then the natural ones, then the panel."""
    cast = chosen | {r: panel.persona(r).handle for r in pipeline.roles if _plays_itself(r, panel)}
    natural = {"author": "" if subject.human else subject.author}
    natural["critic"] = CHALLENGER if CHALLENGER in panel.handles else ""
    for role, handle in natural.items():
        if role in pipeline.roles and handle in panel.profiles and handle not in cast.values():
            cast.setdefault(role, handle)
    everyone = list(dict.fromkeys([*panel.handles, *panel.profiles]))
    for role in pipeline.roles:
        cast.setdefault(role, min(everyone, key=list(cast.values()).count))
    return cast


def _names(handles: Sequence[str], panel: Panel) -> str:
    return escaped(", ".join(panel.names[handle] for handle in handles))
