"""A project's library: adding files and works to it, and searching it."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import batched, compress
from threading import Lock

from sqlalchemy import bindparam, select

from labmates.limits import Limits
from labmates.personas.literature import holdings, readers
from labmates.personas.literature.document import Document
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.files import are_versions, paper_of_file
from labmates.personas.literature.identifiers import listed_identifiers
from labmates.personas.literature.source import Source
from labmates.personas.literature.works import Work
from labmates.storage.index import Index, Query
from labmates.storage.library import add_paper, note_change, replace_text
from labmates.storage.records import Condition, Prepared, Records
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.library import Extent, Paper, Passage, Shelving

_WORKS_AT_ONCE = 16
_PAPERS_OF = Prepared(
    select(Passage.id, Passage.paper_id).where(Passage.id.in_(bindparam("ids", expanding=True)))
)
_APART = Prepared(select(Paper.id, Shelving.persona).outerjoin(Shelving).where(~Paper.common))


@dataclass(frozen=True)
class Added:
    """The outcome of adding a file or a work."""

    paper: Paper
    known: bool
    """Whether the library had it already."""


class Library:
    """Methods that are not coroutines block, and belong in a thread."""

    def __init__(self, records: Records, index: Index, embedder: Embedder, limits: Limits) -> None:
        self.records = records
        self.index = index
        self.embedder = embedder
        self._limits = limits
        self._writing = Lock()

    async def add_file(
        self, name: str, content: bytes, person_id: int | None, *, attached: bool = False
    ) -> Added:
        """Add a file once. What seems a draft's new version stays off the shelf until confirmed."""
        document = await asyncio.to_thread(readers.read, name, content, self._limits)
        paper = paper_of_file(document, name)
        paper.person_id, paper.attached_only = person_id, attached
        added = await asyncio.to_thread(self._add, paper, document)
        await asyncio.to_thread(self.catch_up)
        return added

    async def add_works(
        self,
        works: Sequence[Work],
        person_id: int | None = None,
        *,
        shelf: str | None = None,
        attached: bool = False,
    ) -> list[Added]:
        """Add each work once, by its abstract, to a persona's shelf or else the common one."""
        placing = {"person_id": person_id, "common": shelf is None, "attached_only": attached}
        return await asyncio.to_thread(self._add_works, works, placing, shelf)

    async def update(self, works: Sequence[Work]) -> list[Paper | None]:
        """For each work, the paper that it is, if any, completed by what the work tells."""

        def update() -> list[Paper | None]:
            with self._writing:
                return [self._completed(work) for work in works]

        return await asyncio.to_thread(update)

    def add_full_text(self, paper: Paper, document: Document) -> None:
        """Put a paper's pages in the place of its abstract."""
        replace_text(self.records, paper, self._passages(paper, document), Extent.FULL_TEXT)

    def find(self, queries: Sequence[Query]) -> list[list[Source]]:
        """For each query, its passages, best first."""
        self.align_vectors()
        rankings = self.index.search(queries)
        sources = self.sources({passage_id for ranking in rankings for passage_id in ranking})
        return [[sources[i] for i in ranking if i in sources] for ranking in rankings]

    def sources(self, passage_ids: Collection[int]) -> dict[int, Source]:
        """Those of these passages that are still there, by id."""
        return {source.passage.id: source for source in self._sources(Passage.id.in_(passage_ids))}

    def by_paper(self, ranking: Sequence[int], count: int) -> list[Source]:
        """Of ranked passages, the first of each paper."""
        papers = {row.id: row.paper_id for row in self.records.run(_PAPERS_OF, ids=ranking)}
        best: dict[int, int] = {}
        for passage_id in filter(papers.get, ranking):
            best.setdefault(papers[passage_id], passage_id)
        sources = self.sources(chosen := list(best.values())[:count])
        return [sources[passage_id] for passage_id in chosen if passage_id in sources]

    def off_shelf(self, handles: Collection[str] = ()) -> dict[str | None, list[int]]:
        """The papers that each persona's search leaves out; under None, those not in common."""
        rows = self.records.run(_APART)
        apart = {row.id for row in rows}
        return {None: list(apart)} | {
            handle: list(apart - {row.id for row in rows if row.persona == handle})
            for handle in handles
        }

    def whole(self, paper_ids: Collection[int]) -> list[Source]:
        """These papers' passages in reading order, without their reference lists."""
        return self._sources(Passage.paper_id.in_(paper_ids), Passage.vector.is_not(None))

    def mentions(self, reference: str) -> bool:
        """Whether a DOI, an arXiv id or an address is a paper's own, or is written in one."""
        own = holdings.named(self.records, listed_identifiers(reference)[0])
        written = Passage.text.icontains(reference, autoescape=True)
        return bool(own or self.records.first(Passage, written))

    def catch_up(self) -> None:
        """Bring the search index up to date now, so that the next question need not."""
        self.find([Query("", self.embedder.embed_query(""), 1)])

    def align_vectors(self) -> None:
        """Embed everything again if the operator has chosen another embedding model."""
        if self.records.project().embedding_model == self.embedder.name:
            return
        with self._writing:
            if self.records.project().embedding_model == self.embedder.name:
                return
            for paper in self.records.all(Paper):
                sources = self.whole([paper.id])
                for source, vector in zip(sources, self._vectors(sources), strict=True):
                    self.records.change(source.passage, vector=vector)
            for memory in self.records.all(Memory):
                self.records.change(memory, vector=self.embedder.embed([memory.text])[0].tobytes())
            self.records.change_project(embedding_model=self.embedder.name)
            note_change(self.records)

    def _sources(self, *where: Condition) -> list[Source]:
        with self.records.atomically():
            passages = self.records.all(Passage, *where)
            theirs = Paper.id.in_({passage.paper_id for passage in passages})
            papers = {paper.id: paper for paper in self.records.all(Paper, theirs)}
        return [Source(p, papers[p.paper_id]) for p in passages if p.paper_id in papers]

    def _add(self, paper: Paper, document: Document) -> Added:
        self.align_vectors()
        work = holdings.bare_work(paper)
        with self._writing:
            if known := self._same_as(paper):
                if not paper.attached_only:
                    self.records.change(known, attached_only=False)
                return Added(known, known=True)
            if earlier := self._earlier_version(paper):
                paper.common, paper.replaces_id = False, earlier.id
            elif not paper.draft and (listed := holdings.twin_of(self.records, work)):
                return Added(self._with_file(listed, paper, document), known=False)
            passages = self._passages(paper, document)
            with self.records.atomically():
                add_paper(self.records, paper, passages)
                if not paper.draft:
                    holdings.describe(self.records, paper, work)
        return Added(paper, known=False)

    def _with_file(self, listed: Paper, file: Paper, document: Document) -> Paper:
        """A paper that was known from an index or a bibliography, now that its file has come."""
        self.add_full_text(listed, document)
        self.records.change(
            listed,
            common=True,
            attached_only=listed.attached_only and file.attached_only,
            file_name=file.file_name,
            digest=file.digest,
            unread=file.unread,
        )
        holdings.describe(self.records, listed, holdings.bare_work(file))
        return listed

    def _add_works(
        self, works: Sequence[Work], placing: Mapping[str, object], shelf: str | None
    ) -> list[Added]:
        self.align_vectors()
        added = []
        for batch in batched(works, _WORKS_AT_ONCE, strict=False):
            with self._writing:
                rows = [
                    (holdings.paper_from(w, **placing), holdings.passages_from(w)) for w in batch
                ]
                is_new = (not holdings.twin_of(self.records, work) for work in batch)
                self._embed(*compress(rows, is_new))
                added += [
                    self._add_work(work, *row, shelf) for work, row in zip(batch, rows, strict=True)
                ]
        return added

    def _add_work(
        self, work: Work, paper: Paper, passages: Sequence[Passage], shelf: str | None
    ) -> Added:
        if not (known := self._completed(work)):
            self._embed((paper, passages))  # They have no vectors if its twin has just gone.
            with self.records.atomically():
                add_paper(self.records, paper, passages)
                holdings.describe(self.records, paper, work)
        if shelf:
            holdings.shelve(self.records, known or paper, shelf)
        elif known and not known.replaces_id and not paper.attached_only:
            self.records.change(known, common=True, attached_only=False)
        return Added(known or paper, known=known is not None)

    def _completed(self, work: Work) -> Paper | None:
        if paper := holdings.twin_of(self.records, work):
            holdings.describe(self.records, paper, work)
            if paper.extent is Extent.TITLE and work.abstract:
                self._embed((paper, passages := holdings.passages_from(work)))
                replace_text(self.records, paper, passages, Extent.ABSTRACT)
        return paper

    def _passages(self, paper: Paper, document: Document) -> list[Passage]:
        self._embed((paper, passages := [Passage(**asdict(piece)) for piece in document.pieces]))
        return passages

    def _embed(self, *papers: tuple[Paper, Sequence[Passage]]) -> None:
        """Give each passage that lacks one its vector, but for those of reference lists."""
        wanting = [
            Source(passage, paper)
            for paper, passages in papers
            for passage in passages
            if passage.role != "references" and passage.vector is None
        ]
        for source, vector in zip(wanting, self._vectors(wanting), strict=True):
            source.passage.vector = vector

    def _vectors(self, sources: Sequence[Source]) -> list[bytes]:
        texts = [f"{source.paper.title}. {source.passage.text}" for source in sources]
        return [vector.tobytes() for vector in self.embedder.embed(texts)]

    def _same_as(self, paper: Paper) -> Paper | None:
        return self.records.first(Paper, Paper.digest == paper.digest)

    def _earlier_version(self, paper: Paper) -> Paper | None:
        files = self.records.all(Paper, Paper.file_name.is_not(None), Paper.common.is_(True))
        return next((other for other in reversed(files) if are_versions(paper, other)), None)
