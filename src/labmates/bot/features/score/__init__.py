"""`/score`: a model judges two revisions of the proposal, as in the Perspectra study."""

import asyncio
from collections.abc import Sequence
from importlib import import_module

from labmates.bot.access import spend
from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.notepad.history import EMPTY, named_revisions
from labmates.bot.features.score.judging import JUDGMENTS, judge
from labmates.bot.features.score.verdict import Change, Verdict
from labmates.bot.turn import Turn
from labmates.bot.views import File, Message, escaped
from labmates.errors import UsageError
from labmates.storage.notepad import notepad_at
from labmates.storage.tables.notepad import Revision

ONE_REVISION = (
    "There is only one revision so far, and a score compares two. "
    "Improve a section with `/notepad`, then score it."
)


async def score(turn: Turn) -> None:
    """Compare the first revision with the current one, or any two."""
    revisions = turn.records.all(Revision)
    if len(revisions) < 2:
        await turn.tell(ONE_REVISION if revisions else EMPTY)
        return
    old, new = _chosen(named_revisions(turn, len(revisions)), len(revisions))
    before, after = (notepad_at(turn.records, revisions[n - 1].id) for n in (old, new))
    if before == after:
        raise UsageError(f"Revisions {old} and {new} say the same. Name two that differ.")
    if (await turn.project.services.models.get()).small:
        raise UsageError(
            "The built-in model is too small to judge. Set LABMATES_MODEL to a larger one."
        )
    await spend(turn, JUDGMENTS)
    async with turn.stoppable():
        with turn.working():
            # Matplotlib loads while the judges think.
            drawing = asyncio.to_thread(import_module, f"{__name__}.chart")
            verdict, chart = await asyncio.gather(judge(turn.project, before, after), drawing)
            png = await asyncio.to_thread(chart.drawn, verdict, old, new)
    lines = [_line(change) for change in verdict.changes]
    picture = File(name="score.png", content=png, alt=" ".join(lines).replace("*", ""))
    await turn.say(
        Message(
            text=f"**Revision {old} against revision {new}**, from 1 to 7\n\n"
            + "\n".join(f"- {line}" for line in lines)
            + f"\n\n**What would help most:** {escaped(verdict.advice)}",
            footnotes=(_method(verdict),),
            files=(picture,),
        )
    )


def _chosen(named: Sequence[int], latest: int) -> tuple[int, int]:
    old, new = [*named, latest][:2] if named else (1, latest)
    return min(old, new), max(old, new)


def _line(change: Change) -> str:
    marks = f"{change.before:.1f} → {change.after:.1f}"
    return f"**{change.criterion.title()}** {marks}, {change.outcome}."


def _method(verdict: Verdict) -> str:
    failed = f" {verdict.failed} more failed and were left out." if verdict.failed else ""
    cut = " The proposal was longer than the model's window, so it saw each part's start and end."
    return escaped(
        f"A model ({verdict.model}) gave these scores, not a reviewer. They are means of "
        f"{JUDGMENTS - verdict.failed} judgments, with the order of the two texts swapped; ± is "
        f"the spread between judgments.{failed}{cut * verdict.shortened}"
    )


FEATURE = Feature(
    commands=[
        Command(
            "score",
            "[REVISION [REVISION]]",
            "Have a model score how the proposal has changed",
            score,
            Group.PROPOSAL,
        )
    ]
)
