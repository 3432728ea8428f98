"""In the background: acts and summaries for people's posts, and a summary of each issue."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from labmates.bot.feature import Feature
from labmates.bot.features.labelling.codes import CODES, CodeName
from labmates.bot.project import Project
from labmates.personas.citations import with_sources_named
from labmates.personas.generation import Call, Output
from labmates.personas.prompts import clipped
from labmates.storage.records import Records
from labmates.storage.tables.derived import Summary, SummarySource
from labmates.storage.tables.discussion import DELIBERATIONS, Act, Issue, Post
from labmates.storage.tables.insights import PostCode

BATCH = 20
PATIENCE_SECONDS = 30
SUMMARY_AFTER = 6
"""So many new posts earn a call even if none of them is a person's."""


class Label(Output):
    """What the model makes of one person's post."""

    post: str
    act: Literal["CLAIM", "SUPPORT", "REBUT", "QUESTION", "CONCEDE", "WITHDRAW"]
    keywords: list[str]
    summary: str
    codes: list[CodeName]


class Reading(Output):
    """What the model makes of an issue's new posts."""

    labels: list[Label]
    summary: str


async def label_posts(project: Project, issue: Issue, enough: int = SUMMARY_AFTER) -> None:
    """One call for each batch of new posts. A small model's labels would be noise."""
    while (batch := _due(project.records, issue, enough)) and not (
        await project.services.models.get()
    ).small:
        await _read(project, issue, batch)


async def bring_up_to_date(project: Project, issues: Sequence[Issue]) -> None:
    """Read all that is new in these issues, unless the model is down or slow."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS), project.lock("afterwards"):
            readings = (label_posts(project, issue, enough=1) for issue in issues)
            await asyncio.gather(*readings, return_exceptions=True)


def _due(records: Records, issue: Issue, enough: int) -> list[Post]:
    if issue.kind not in DELIBERATIONS:
        return []
    summary = records.first(Summary, Summary.issue_id == issue.id)
    unlabelled = Post.person_id.is_not(None) & Post.summary.is_(None)
    unsummarised = Post.id > (summary.last_post_id if summary else 0)
    batch = records.all(Post, Post.issue_id == issue.id, unlabelled | unsummarised, limit=BATCH)
    needs_act = any(_is_unlabelled(post) and post.act is not Act.ISSUE for post in batch)
    return batch if needs_act or len(batch) >= enough else []


def _is_unlabelled(post: Post) -> bool:
    return post.human and post.summary is None


async def _read(project: Project, issue: Issue, batch: Sequence[Post]) -> None:
    records = project.records
    summary = records.first(Summary, Summary.issue_id == issue.id)
    parents = records.all(Post, Post.id.in_([post.parent_id for post in batch]))
    shown = sorted(
        {post.id: post for post in (*parents, *batch)}.values(), key=lambda post: post.id
    )
    each = (await project.services.models.get()).window // 2 // len(shown)
    values = {
        "codes": CODES,
        "title": issue.title,
        "decision": issue.decision,
        "summary": summary and summary.text,
        "posts": [(post, clipped(with_sources_named(post), min(each, 500))) for post in shown],
        "wanted": [f"P{post.id}" for post in batch if _is_unlabelled(post)],
    }
    reading = await project.generator.generate(Call("labelling", values, Reading))
    labels = {label.post: label for label in reading.labels}
    with records.atomically():
        # What was edited or deleted during the call must not live on in a summary.
        texts = {
            post.id: post.text for post in records.all(Post, Post.id.in_([p.id for p in shown]))
        }
        if summary and not records.get(Summary, summary.id):
            return
        if any(texts.get(post.id) != post.text for post in shown):
            return
        for post in filter(_is_unlabelled, batch):
            _label(records, post, labels.get(f"P{post.id}"))
        _summarise(records, issue, summary, reading.summary, shown)


def _label(records: Records, post: Post, label: Label | None) -> None:
    summary = clipped(" ".join(((label and label.summary) or post.text).split()), 40)
    records.change(
        post, summary=summary, keywords=[k[:40] for k in label.keywords[:4]] if label else []
    )
    records.delete(PostCode, PostCode.post_id == post.id)
    records.add(
        *(PostCode(post_id=post.id, code=c) for c in sorted({*label.codes} if label else ()))
    )
    if label and post.act is not Act.ISSUE:
        records.change(post, Post.act_is_chosen.is_(False), act=Act(label.act))


def _summarise(
    records: Records, issue: Issue, summary: Summary | None, text: str, sources: Sequence[Post]
) -> None:
    text, last = clipped(text, 400), max(sources[-1].id, summary.last_post_id if summary else 0)
    if summary:
        records.change(summary, text=text, last_post_id=last)
    else:
        records.add(summary := Summary(issue_id=issue.id, text=text, last_post_id=last))
    ids = {post.id for post in sources}
    own = SummarySource.summary_id == summary.id
    ids -= {s.post_id for s in records.all(SummarySource, own, SummarySource.post_id.in_(ids))}
    records.add(*(SummarySource(summary_id=summary.id, post_id=post_id) for post_id in ids))


FEATURE = Feature(afterwards=label_posts)
