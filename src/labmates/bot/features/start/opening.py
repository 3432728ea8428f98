"""Confirmed suggestions become a panel and threads, once, whoever else confirms."""

import asyncio
from collections.abc import Sequence

from labmates.bot.features.personas.roster import store, taken_handles, welcome
from labmates.bot.features.pipelines.pipeline import Pipeline, Step
from labmates.bot.features.pipelines.runs import start_run
from labmates.bot.features.start.suggestions import (
    ALREADY_CONFIRMED,
    issues_of,
    personas_of,
    waiting,
)
from labmates.bot.issues import open_issue
from labmates.bot.recording import post_by
from labmates.bot.turn import Turn
from labmates.bot.views import Message, counted, escaped, handles_listed
from labmates.errors import UsageError
from labmates.personas.casting import best_suited, set_apart
from labmates.personas.profile import DEFAULT_PANEL, Profile, starters
from labmates.personas.prompts import direction
from labmates.storage.tables.discussion import Act, Issue
from labmates.storage.tables.pipelines import Run, RunState
from labmates.storage.tables.suggestions import SuggestedIssue, SuggestedPersona, Suggestions

SPEAKERS = 3
_POLL_SECONDS = 0.05
_STEPS = (
    ("claim", (Act.CLAIM,), 0),
    ("objection", (Act.REBUT, Act.QUESTION), 1),
    ("third_view", (Act.REBUT, Act.SUPPORT, Act.QUESTION), 1),
)


async def confirm(turn: Turn) -> None:
    """Act on the suggestions as they now stand."""
    suggestions, rest = waiting(turn)
    if rest:
        raise turn.misuse("This confirms all that is not dropped, so /suggestions drop first.")
    await open_all(turn, suggestions)


async def open_all(turn: Turn, suggestions: Suggestions) -> None:
    """Seat the panel and open each issue. If that is cut short, confirming again does the rest."""
    records, project = turn.records, turn.project
    ours = Suggestions.confirmed_in.is_(None) | (Suggestions.confirmed_in == turn.key)
    if not records.change(suggestions, ours, confirmed_in=turn.key):
        raise UsageError(ALREADY_CONFIRMED)
    try:
        await welcome(project, _seat_panel(turn, suggestions))
        kept = [issue for issue in issues_of(records, suggestions) if not issue.dropped]
        handles = handles_listed(project.panel().handles)
        count = counted(len(kept), "issue")
        await turn.say(f"{escaped(turn.person.name)} confirmed {count}. The panel is {handles}.")
        leaders: list[str] = []
        for issue in (issue for issue in kept if not issue.opened):
            await _open(turn, issue, leaders)
    except Exception:
        records.change(suggestions, confirmed_in=None)
        raise
    if project.channel.direct and len(kept) > 1:
        await turn.say("You are in the last of them. `/issues` lists all, and `/open` goes to one.")


def _seat_panel(turn: Turn, suggestions: Suggestions) -> list[str]:
    """Make the personas that were kept the panel, if any was, and return the newcomers."""
    project, records, handles = turn.project, turn.records, []
    with records.atomically():
        before = project.panel()
        for row in (row for row in personas_of(records, suggestions) if not row.dropped):
            profile = Profile.model_validate(row.profile)
            if profile.handle not in starters():  # Its handle may have been taken while it waited.
                others = project.panel().profiles.values()
                store(turn, profile := set_apart(profile, others, taken_handles(project)))
            handles.append(profile.handle)
        if handles := handles[: project.limits.personas]:
            records.change_project(panel=handles)
        records.delete(SuggestedPersona, SuggestedPersona.suggestions_id == suggestions.id)
    return [handle for handle in handles if handle not in before.handles]


async def _open(turn: Turn, suggested: SuggestedIssue, leaders: list[str]) -> None:
    project, key = turn.project, f"suggestion:{suggested.id}"
    text = f"{suggested.title}\n\n{suggested.description}".strip()
    opening = Message(
        text=f"**{escaped(suggested.title)}**\n{escaped(suggested.description)}".strip(),
        label=f"📌 Issue · confirmed by {turn.person.name}",
    )
    root = post_by(turn.person, text)
    issue, root = await open_issue(project, suggested.title, opening, root, key)
    speakers = await _speakers(turn, text, leaders)
    leaders.append(speakers[0])
    small = (await project.services.models.get()).small
    steps = (
        Step(speaker=speaker, act=acts, to=to, direction=direction("opening", name, small=small))
        for speaker, (name, acts, to) in zip(speakers, _STEPS, strict=True)
    )
    await start_run(turn, root, Pipeline(name="opening", steps=tuple(steps)))
    turn.records.change(suggested, opened=True)
    if project.channel.direct:
        await _until_quiet(turn, issue)


async def _speakers(turn: Turn, subject: str, leaders: Sequence[str]) -> list[str]:
    """The best suited, led by one who has led least. Starters make up a panel that is too few."""
    panel, embedder = turn.project.panel(), turn.project.library.embedder
    ranked = [
        p.handle for p in await asyncio.to_thread(best_suited, embedder, subject, panel.members)
    ]
    leader = min(ranked, key=leaders.count)
    return list(dict.fromkeys([leader, *ranked, *reversed(DEFAULT_PANEL)]))[:SPEAKERS]


async def _until_quiet(turn: Turn, issue: Issue) -> None:
    """Without threads, two issues at once would be shuffled together."""
    running = Run.issue_id == issue.id, Run.state == RunState.RUNNING
    async with turn.project.stoppable(issue.id):
        while turn.records.count(Run, *running):  # noqa: ASYNC110 - another worker may run it
            await asyncio.sleep(_POLL_SECONDS)
