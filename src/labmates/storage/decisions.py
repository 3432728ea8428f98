"""An issue's decision, kept in step with the post that states it."""

from collections.abc import Collection

from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.steering import Decision


def record_decision(records: Records, post: Post) -> None:
    """Make a post its issue's decision, in place of any earlier one."""
    with records.atomically():
        records.delete(Decision, Decision.issue_id == post.issue_id)
        records.add(Decision(issue_id=post.issue_id, post_id=post.id))
        records.update(Issue, Issue.id == post.issue_id, decision=post.text, decided_at=now())


def deciding_post(records: Records, issue_id: int) -> Post | None:
    """The post that states an issue's decision."""
    decision = records.first(Decision, Decision.issue_id == issue_id)
    return records.get(Post, decision.post_id) if decision else None


def undo_decisions(records: Records, post_ids: Collection[int]) -> None:
    """Reopen the issues that these posts decided."""
    with records.atomically():
        decided = [d.issue_id for d in records.all(Decision, Decision.post_id.in_(post_ids))]
        records.delete(Decision, Decision.issue_id.in_(decided))
        records.update(
            Issue, Issue.id.in_(decided), decision=None, decided_at=None, follow_ups=True
        )
