"""One digest for each slot, whatever restarts and however many workers there are."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import func, select

from labmates.bot.chat import RefusedError
from labmates.bot.feature import Due
from labmates.bot.features.digest.contents import Since, digest_message
from labmates.bot.features.digest.setting import schedule_of
from labmates.bot.preferences import PAUSE
from labmates.bot.project import Project
from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import DELIBERATIONS, Issue, Post
from labmates.storage.tables.overviews import Digest
from labmates.storage.tables.projects import ProjectRecord

logger = logging.getLogger(__name__)

_RETRY_AFTER = timedelta(hours=1)


def due_digests(database: Database) -> Iterator[Due]:
    """The slots that have come. Only the next is ever on record, so any downtime is owed one."""
    waiting = {row.project_id: row for row in database.across_projects(Digest, ~Digest.done)}
    for project in database.across_projects(ProjectRecord):
        digest, schedule, moment = waiting.get(project.id), schedule_of(project), now()
        if digest and schedule and digest.slot <= moment:
            if (PAUSE.value_in(project.settings) or moment) <= moment:
                attempt = (moment - digest.slot) // _RETRY_AFTER
                yield Due(scheduled_digest, project.id, digest.id, str(attempt))
        elif (digest and digest.slot) != (schedule and schedule.next_slot(moment)):
            plan(Records(database, project.id))


def plan(records: Records) -> None:
    """Put the next slot on record, in place of one that an earlier schedule gave."""
    schedule = schedule_of(records.project())
    slot = schedule and schedule.next_slot(now())
    records.delete(Digest, ~Digest.done, Digest.slot != slot)
    if slot:
        records.add_once(Digest(slot=slot))


async def scheduled_digest(project: Project, digest_id: int) -> None:
    """The job of one slot. If the platform is down the slot stays due, and is tried again."""
    digest = project.records.get(Digest, digest_id)
    if digest is None or digest.done:
        return
    try:
        await post_digest(project, digest, f"digest:{digest.id}")
    except RefusedError as error:
        logger.warning("A digest was refused, and its posts are kept for the next: %s", error)
    project.records.change(digest, done=True)
    plan(project.records)


async def post_digest(project: Project, digest: Digest, key: str) -> bool:
    """Post what is new since the last digest that went out. False if nothing is."""
    records = project.records
    async with project.lock("digest"):
        last = records.first(
            Digest, Digest.last_post_id.is_not(None), order=Digest.last_post_id.desc()
        )
        since = Since(last.last_post_id or 0, last.slot) if last else Since(0, None)
        active = records.rows(
            select(Issue.id, func.max(Post.id))
            .join(Post, Post.issue_id == Issue.id)
            .where(Post.id > since.post_id, Issue.kind.in_(DELIBERATIONS))
            .group_by(Issue.id)
            .order_by(func.count().desc(), Issue.active_at.desc())
        )
        if not active:
            return False
        issues = [issue for row in active if (issue := records.get(Issue, row.id))]
        message = await digest_message(project, issues, since)
        await project.send(None, message, key)
        with records.atomically():
            if digest.id is None:
                records.add(digest)
            records.change(digest, done=True, last_post_id=max(newest for _, newest in active))
    return True
