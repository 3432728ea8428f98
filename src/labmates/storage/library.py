"""Adding and removing papers, so that every search index hears of it."""

from collections.abc import Collection, Sequence

from labmates.storage.records import Records
from labmates.storage.tables.discussion import Citation, Upload
from labmates.storage.tables.library import Extent, Paper, Passage
from labmates.storage.tables.projects import ProjectRecord


def add_paper(records: Records, paper: Paper, passages: Sequence[Passage]) -> None:
    """Store a paper with all its passages, or nothing."""
    with records.atomically():
        records.add(paper)
        for passage in passages:
            passage.paper_id = paper.id
        records.add(*passages)
        note_change(records)


def replace_text(
    records: Records, paper: Paper, passages: Sequence[Passage], extent: Extent
) -> None:
    """Give a paper more of its text. Posts keep the passages that they cited."""
    with records.atomically():
        if records.change(paper, extent=extent, in_graph=False, relations_read=False):
            records.delete(Passage, Passage.paper_id == paper.id)
            for passage in passages:
                passage.paper_id = paper.id
            records.add(*passages)
            note_change(records)


def remove_papers(records: Records, paper_ids: Collection[int]) -> None:
    """Remove papers. Posts keep the passages that they cited."""
    with records.atomically():
        records.update(Paper, Paper.replaces_id.in_(paper_ids), common=True)
        records.delete(Paper, Paper.id.in_(paper_ids))
        note_change(records)


def replace_paper(records: Records, old_id: int, new: Paper) -> None:
    """Put a new version in an old one's place, in the library and in the issues that had it."""
    with records.atomically():
        records.update(Upload, Upload.paper_id == old_id, paper_id=new.id)
        records.update(Citation, Citation.paper_id == old_id, paper_id=new.id)
        records.change(new, common=True, replaces_id=None, attached_only=False)
        records.update(Paper, Paper.replaces_id == old_id, replaces_id=new.id)
        remove_papers(records, [old_id])


def note_change(records: Records) -> None:
    """Tell the search indexes that passages have come or gone."""
    records.change_project(library_version=ProjectRecord.library_version + 1)
