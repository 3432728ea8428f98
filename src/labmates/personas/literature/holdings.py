"""Between works and the library's papers: which is which, and what is known of each."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from labmates.personas.literature.identifiers import Identifier, first_of, labelled
from labmates.personas.literature.readers.pieces import cut
from labmates.personas.literature.source import RETRACTED
from labmates.personas.literature.works import Work, folded, same_work
from labmates.storage.records import Records
from labmates.storage.tables.discussion import Citation, Post
from labmates.storage.tables.graph import CitedName, PaperName
from labmates.storage.tables.library import Description, Extent, Paper, Passage, Shelving

LONGEST_TITLE = 300
ABSTRACT_CHARACTERS = 2_500
"""Nearly every abstract fits one passage, and is found better whole."""
_MOST_PARAMETERS = 10_000
"""A database takes only so many in one query."""
CLAUSE_END = re.compile(r"[.?!“”\"]|\(\d{4}[a-z]?\)")
"""Where a reference list may cut a title off from the authors or the journal."""


def title_name(title: str) -> str:
    """A title as a name, beside names such as "doi:10.5555/a"."""
    return f"title:{folded(title)[:LONGEST_TITLE]}"


def bare_work(paper: Paper) -> Work:
    """What a paper's own row tells."""
    return Work(
        title=paper.title,
        authors=tuple(paper.authors),
        year=paper.year,
        kind="unpublished" if paper.draft else "other",
        identifiers=labelled(doi=paper.doi, arxiv=paper.arxiv_id),
    )


def works_of(records: Records, papers: Sequence[Paper]) -> list[Work]:
    """All that is known of each paper."""
    wanted = Description.paper_id.in_([paper.id for paper in papers])
    rows = records.all(Description, *[wanted] * (len(papers) <= _MOST_PARAMETERS))
    described = {row.paper_id: Work.model_validate(row.work) for row in rows}
    return [described.get(paper.id) or bare_work(paper) for paper in papers]


def cited_papers(records: Records, issue_id: int | None = None) -> list[Paper]:
    """The papers that an issue's posts cite, or the project's, if they are still in the library."""
    cited = select(Citation.paper_id).join(Post)
    if issue_id is not None:
        cited = cited.where(Post.issue_id == issue_id)
    return records.all(Paper, Paper.id.in_(cited))


def named(records: Records, names: Iterable[Identifier | str]) -> list[Paper]:
    """The papers that go by any of these names."""
    ids = select(PaperName.paper_id).where(PaperName.name.in_(list(map(str, names))))
    return records.all(Paper, Paper.id.in_(ids))


def twin_of(records: Records, work: Work) -> Paper | None:
    """The paper that a work is. The group's own drafts have no names, and are never one."""
    near = named(records, [*work.identifiers, title_name(work.title_key)])
    known = works_of(records, near) if near else []
    return next((p for p, w in zip(near, known, strict=True) if same_work(w, work)), None)


def paper_from(work: Work, **placing: object) -> Paper:
    """A row for a work, not yet stored."""
    extent = Extent.ABSTRACT if work.abstract else Extent.TITLE
    return Paper(draft=False, extent=extent, **_columns(work), **placing)


def passages_from(work: Work) -> list[Passage]:
    """A work's abstract, or else its title, by which it can at least be found."""
    abstract = work.abstract[: 4 * ABSTRACT_CHARACTERS]
    texts = list(cut(abstract)) if len(abstract) > ABSTRACT_CHARACTERS else [abstract]
    heading = "abstract" if abstract else "title only"
    return [
        Passage(text=text or work.title[:LONGEST_TITLE], page=None, heading=heading, role="opening")
        for text in texts
    ]


def describe(records: Records, paper: Paper, work: Work) -> None:
    """Add to what is known of a stored paper."""
    with records.atomically():
        row = records.first(Description, Description.paper_id == paper.id)
        before = Work.model_validate(row.work) if row else Work()
        if (after := before.completed_by(work)) == before:
            return
        if row:
            records.change(row, work=after.model_dump(mode="json"))
        else:
            records.add(Description(paper_id=paper.id, work=after.model_dump(mode="json")))
        if after.retracted and not paper.retracted:
            marked = f"{RETRACTED}: " + Citation.source
            records.update(Citation, Citation.paper_id == paper.id, source=marked)
        records.change(paper, **_columns(after))
        cited = set(after.references) - set(before.references)
        records.add(
            *(PaperName(paper_id=paper.id, name=name) for name in _names(after) - _names(before)),
            *(CitedName(paper_id=paper.id, name=str(name)) for name in cited),
        )


def shelve(records: Records, paper: Paper, handle: str) -> None:
    """Put a paper on a persona's shelf, once."""
    if not records.first(Shelving, Shelving.paper_id == paper.id, Shelving.persona == handle):
        records.add(Shelving(paper_id=paper.id, persona=handle))


def _names(work: Work) -> set[str]:
    titles = filter(None, (work.title_key, CLAUSE_END.split(work.title)[0]))
    return {*map(str, work.identifiers), *map(title_name, titles)}


def _columns(work: Work) -> dict[str, object]:
    return {
        "title": work.title[:LONGEST_TITLE],
        "authors": list(filter(None, work.authors))[:20],
        "year": work.year,
        "doi": work.doi,
        "arxiv_id": first_of("arxiv", work.identifiers),
        "retracted": work.retracted,
    }
