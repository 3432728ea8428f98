"""Keeping a previewed post aside, so that posting it needs no second call."""

import json
from collections.abc import Iterable
from datetime import timedelta

from labmates.bot.feature import Due
from labmates.bot.project import Project
from labmates.storage.database import Database
from labmates.storage.tables.base import Row, now
from labmates.storage.tables.discussion import Act, Citation, Post
from labmates.storage.tables.steering import WhatIf

DRAFTS_LAST = timedelta(days=1)


def as_draft(post: Post) -> str:
    """A post that is not stored, as JSON."""
    return json.dumps(_columns(post) | {"citations": [_columns(c) for c in post.citations]})


def from_draft(draft: str) -> Post:
    """The post again."""
    fields = json.loads(draft)
    citations = [Citation(**citation) for citation in fields["citations"]]
    return Post(**fields | {"act": Act(fields["act"]), "citations": citations})


def _columns(row: Row) -> dict[str, object]:
    values = {name: getattr(row, name) for name in row.__table__.columns.keys()}  # noqa: SIM118
    return {name: value for name, value in values.items() if value is not None}


def expired(database: Database) -> Iterable[Due]:
    """A job for each draft that nobody posted in time."""
    old = WhatIf.draft.is_not(None), WhatIf.created_at < now() - DRAFTS_LAST
    for what_if in database.across_projects(WhatIf, *old):
        yield Due(discard_draft, what_if.project_id, what_if.id, "")


async def discard_draft(project: Project, what_if_id: int) -> None:
    """Leave only the fact that it was asked for."""
    project.records.update(WhatIf, WhatIf.id == what_if_id, draft=None)
