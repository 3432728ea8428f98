"""Removing posts with everything that was made from them."""

from collections.abc import Collection

from sqlalchemy import select

from labmates.storage.decisions import undo_decisions
from labmates.storage.library import remove_papers
from labmates.storage.records import Records
from labmates.storage.tables.derived import Memory, MemorySource, Summary, SummarySource
from labmates.storage.tables.discussion import Act, Citation, Issue, Post, Upload
from labmates.storage.tables.library import Paper
from labmates.storage.tables.steering import Branch, WhatIf

UNTITLED = "A deleted question"


def erase_derived(records: Records, post_ids: Collection[int]) -> None:
    """Remove the summaries, previews and memories made from these posts, at any remove."""
    with records.atomically():
        summaries = select(SummarySource.summary_id).where(SummarySource.post_id.in_(post_ids))
        records.delete(Summary, Summary.id.in_(summaries))
        sources = records.all(MemorySource, MemorySource.post_id.in_(post_ids))
        doomed = {source.memory_id for source in sources}
        for memory in records.rows(select(Memory.id, Memory.refines).order_by(Memory.id)):
            if doomed.intersection(memory.refines):
                doomed.add(memory.id)
        records.delete(Memory, Memory.id.in_(doomed))
        issues = select(Post.issue_id).where(Post.id.in_(post_ids))
        records.update(WhatIf, WhatIf.issue_id.in_(issues), draft=None)


def erase_posts(records: Records, post_ids: Collection[int]) -> None:
    """Remove posts, their files, what was made from them, and any issue that this empties."""
    with records.atomically():
        posts = records.all(Post, Post.id.in_(post_ids))
        uploads = records.all(Upload, Upload.post_id.in_(post_ids), Upload.paper_id.is_not(None))
        erase_derived(records, post_ids)
        undo_decisions(records, post_ids)
        _rename_branches(records, post_ids)
        records.delete(Post, Post.id.in_(post_ids))
        _erase_orphans(records, {upload.paper_id for upload in uploads if upload.paper_id})
        opened = {post.issue_id for post in posts if post.act is Act.ISSUE}
        records.update(Issue, Issue.id.in_(opened), title=UNTITLED)
        records.delete(
            Issue,
            Issue.id.in_({post.issue_id for post in posts}),
            ~select(Post.id).where(Post.issue_id == Issue.id).exists(),
        )


def _rename_branches(records: Records, post_ids: Collection[int]) -> None:
    """A branch that was given no title bears its source's words."""
    issues = [b.issue_id for b in records.all(Branch, Branch.named_after.in_(post_ids))]
    if roots := [p.id for p in records.all(Post, Post.issue_id.in_(issues), Post.act == Act.ISSUE)]:
        erase_derived(records, roots)
        records.update(Post, Post.id.in_(roots), text=UNTITLED, summary=None, keywords=[])
        records.update(Issue, Issue.id.in_(issues), title=UNTITLED)
        _rename_branches(records, roots)


def _erase_orphans(records: Records, paper_ids: Collection[int]) -> None:
    still_attached = select(Upload.id).where(Upload.paper_id == Paper.id).exists()
    orphans = records.all(
        Paper, Paper.id.in_(paper_ids), Paper.attached_only.is_(True), ~still_attached
    )
    erase_papers(records, [paper.id for paper in orphans])


def erase_papers(records: Records, ids: Collection[int]) -> None:
    """Remove papers, and the passages of them that posts cite."""
    if ids:
        # The rows stay, so that the other markers of a post keep their numbers.
        gone = "a deleted file"
        records.update(
            Citation, Citation.paper_id.in_(ids), title=gone, source=gone, heading=None, passage=""
        )
        remove_papers(records, ids)
