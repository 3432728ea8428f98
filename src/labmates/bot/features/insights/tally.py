"""Counting what one person, or everyone, has done in a project."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import InstrumentedAttribute

from labmates.bot.features.labelling.codes import CODES
from labmates.bot.mentions import handles_in
from labmates.bot.routing import EVERYONE
from labmates.storage.records import Records
from labmates.storage.tables.discussion import DELIBERATIONS, Issue, Post
from labmates.storage.tables.insights import PostCode
from labmates.storage.tables.notepad import Revision
from labmates.storage.tables.steering import Branch, WhatIf

CAUGHT_UP_ISSUES = 10


@dataclass(frozen=True)
class Tally:
    """Counts, with no names and no text."""

    posts: int
    unlabelled: int
    mentions: int
    what_ifs: int
    branches: int
    revisions: int
    codes: Counter[str]
    facets: Counter[str]
    """A post counts once for a facet, however many of its codes have it."""


def _by(column: InstrumentedAttribute[int | None], person_id: int | None) -> ColumnElement[bool]:
    return column.is_not(None) if person_id is None else column == person_id


def unlabelled_issues(records: Records, person_id: int | None) -> list[Issue]:
    """The latest issues in which such posts have no labels yet, as a lone question has not."""
    waiting = select(Post.issue_id).where(_by(Post.person_id, person_id), Post.summary.is_(None))
    where = Issue.id.in_(waiting), Issue.kind.in_(DELIBERATIONS)
    return records.all(Issue, *where, order=Issue.id.desc(), limit=CAUGHT_UP_ISSUES)


def tally_of(records: Records, person_id: int | None, handles: Collection[str]) -> Tally:
    """The counts for a person, or with None for everyone. Lessons and writing are left out."""
    theirs = _by(Post.person_id, person_id), Issue.kind.in_(DELIBERATIONS)
    posts = records.rows(select(Post.text, Post.summary).join(Issue).where(*theirs))
    coded = records.rows(
        select(PostCode.post_id, PostCode.code)
        .join(Post)
        .join(Issue, Issue.id == Post.issue_id)
        .where(*theirs)
    )
    facets = {(post_id, facet) for post_id, code in coded for facet in CODES[code].facets}
    mentionable = {*handles, *EVERYONE}
    return Tally(
        posts=len(posts),
        unlabelled=sum(post.summary is None for post in posts),
        mentions=sum(len(mentionable.intersection(handles_in(post.text))) for post in posts),
        what_ifs=records.count(WhatIf, _by(WhatIf.person_id, person_id)),
        branches=records.count(Branch, _by(Branch.person_id, person_id)),
        revisions=records.count(Revision, _by(Revision.person_id, person_id)),
        codes=Counter(code for _, code in coded),
        facets=Counter(sorted(facet for _, facet in facets)),
    )
