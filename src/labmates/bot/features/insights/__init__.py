"""`/insights`: what kinds of question people ask, and which they have not asked yet."""

import asyncio

from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.insights.tally import Tally, tally_of, unlabelled_issues
from labmates.bot.features.labelling import bring_up_to_date
from labmates.bot.features.labelling.codes import CODES
from labmates.bot.turn import Turn
from labmates.bot.views import Button, File, Message, counted

SUGGESTED = 3


async def own_insights(turn: Turn) -> None:
    """The asker's own posts, for their eyes only."""
    await _show(turn, "Your questions", turn.person.id)


async def project_insights(turn: Turn) -> None:
    """Everyone's posts together, with no names."""
    await _show(turn, "This project's questions", None)


async def _show(turn: Turn, title: str, person_id: int | None) -> None:
    project = turn.project
    if behind := unlabelled_issues(project.records, person_id):
        await bring_up_to_date(project, behind)
    tally = await asyncio.to_thread(tally_of, project.records, person_id, project.panel().names)
    if not tally.posts:
        await turn.tell("There are no posts to look at yet. Mention a persona with a question.")
        return
    paragraphs = [f"**{title}**", _activity(tally), *_thinking(tally)]
    files = [await asyncio.to_thread(_chart, tally, title)] if tally.codes else []
    whole = Button(label="The whole project", command="/insights project")
    await turn.tell(
        Message(
            text="\n\n".join(paragraphs),
            footnotes=(_method(tally),),
            files=tuple(files),
            buttons=(whole,) if person_id and not project.channel.direct else (),
        )
    )


def _activity(tally: Tally) -> str:
    counts = (
        counted(tally.posts, "post"),
        counted(tally.mentions, "mention"),
        counted(tally.what_ifs, "what-if"),
        counted(tally.branches, "branch", "branches"),
        counted(tally.revisions, "revision"),
    )
    return ", ".join(counts) + "."


def _thinking(tally: Tally) -> list[str]:
    if tally.unlabelled == tally.posts:
        return []
    codes, facets = (
        ", ".join(f"{name} {count}" for name, count in counts.most_common()) or "none"
        for counts in (tally.codes, tally.facets)
    )
    paragraphs = [f"**Kinds:** {codes}.\n**Facets of critical thinking:** {facets}."]
    if missing := [name for name in CODES if name not in tally.codes]:
        # Those that call for judgment do most for a proposal.
        first = sorted(missing, key=lambda name: "Evaluation" not in CODES[name].facets)
        examples = "\n".join(f"- {name}: “{CODES[name].example}”" for name in first[:SUGGESTED])
        paragraphs.append(f"**Not asked yet:** {', '.join(missing)}. You might try:\n{examples}")
    return paragraphs


def _method(tally: Tally) -> str:
    left = (
        f" {tally.unlabelled:,} could not be labelled: the model is too small, or did not answer."
    )
    return "Posts are model-labelled, and one may be of several kinds." + left * bool(
        tally.unlabelled
    )


def _chart(tally: Tally, title: str) -> File:
    from labmates.bot.features.insights.chart import drawn  # Matplotlib takes a while to load.

    alt = ", ".join(f"{name} {tally.codes[name]}" for name in CODES)
    return File(
        name="insights.png", content=drawn(tally, title, _activity(tally)), alt=f"{title}: {alt}"
    )


FEATURE = Feature(
    commands=[
        Command("insights", "", "See what kinds of question you ask", own_insights, Group.PROPOSAL),
        Command(
            "insights project",
            "",
            "See the same for the whole project, without names",
            project_insights,
            Group.PROPOSAL,
        ),
    ]
)
