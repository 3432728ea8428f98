"""A project's library: adding files to it, and searching it."""

import asyncio
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import PurePath
from threading import Lock

from sqlalchemy import func, or_, select

from labmates.limits import Limits
from labmates.personas.literature import readers
from labmates.personas.literature.document import Document
from labmates.personas.literature.embedding import Embedder
from labmates.personas.literature.source import Source
from labmates.storage.index import Query, SearchIndex
from labmates.storage.library import add_paper, note_change
from labmates.storage.records import Records
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.library import Paper, Passage

_VERSION_MARK = re.compile(
    r"(?:[\s_.-]+(?:v(?:ersion)?[\s_-]?\d+|rev(?:ised)?\d*|final|new|latest|copy|draft"
    r"|\(\d+\)|\d{4}-\d\d-\d\d))+$"
)
_PASSAGES_PER_HIT = 20


@dataclass(frozen=True)
class Added:
    """The outcome of adding a file."""

    paper: Paper
    known: bool
    """Whether the library had it already."""


class Library:
    """Methods that are not coroutines block, and belong in a thread."""

    def __init__(
        self, records: Records, index: SearchIndex, embedder: Embedder, limits: Limits
    ) -> None:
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
        paper = _paper_from(document, name)
        paper.person_id, paper.attached_only = person_id, attached
        return await asyncio.to_thread(self._add, paper, document)

    async def search(self, text: str, papers: int = 10) -> list[Source]:
        """The best papers, each by its best passage."""

        def search() -> list[Source]:
            vector = self.embedder.embed_query(text)
            query = Query(text, vector, papers * _PASSAGES_PER_HIT, without=self.off_shelf())
            best: dict[int, Source] = {}
            for source in self.find([query])[0]:
                best.setdefault(source.paper.id, source)
            return list(best.values())[:papers]

        return await asyncio.to_thread(search)

    def find(self, queries: Sequence[Query]) -> list[list[Source]]:
        """For each query, its passages, best first."""
        self.align_vectors()
        rankings = self.index.search(queries)
        sources = self.sources({passage_id for ranking in rankings for passage_id in ranking})
        return [[sources[i] for i in ranking if i in sources] for ranking in rankings]

    def sources(self, passage_ids: Collection[int]) -> dict[int, Source]:
        """Those of these passages that are still there, by id."""
        query = select(Passage, Paper).join(Paper).where(Passage.id.in_(passage_ids))
        return {passage.id: Source(passage, paper) for passage, paper in self.records.rows(query)}

    def off_shelf(self) -> list[int]:
        """The papers that a search leaves out."""
        return [row.id for row in self.records.rows(select(Paper.id).where(~Paper.common))]

    def whole(self, paper_ids: Collection[int]) -> list[Source]:
        """These papers' passages in reading order, without their reference lists."""
        query = select(Passage, Paper).join(Paper).order_by(Passage.id)
        query = query.where(Paper.id.in_(paper_ids), Passage.vector.is_not(None))
        return [Source(passage, paper) for passage, paper in self.records.rows(query)]

    def mentions(self, reference: str) -> bool:
        """Whether a DOI, an arXiv id or an address is a paper's own, or is written in one."""
        folded = reference.lower()
        own = or_(func.lower(Paper.doi) == folded, func.lower(Paper.arxiv_id) == folded)
        written = Passage.text.icontains(reference, autoescape=True)
        return bool(self.records.first(Paper, own) or self.records.first(Passage, written))

    def align_vectors(self) -> None:
        """Embed everything again if the operator has chosen another embedding model."""
        if self.records.project().embedding_model == self.embedder.name:
            return
        with self._writing:
            if self.records.project().embedding_model == self.embedder.name:
                return
            for paper in self.records.all(Paper):
                for source in self.whole([paper.id]):
                    vector = self._vector(paper, source.passage.text)
                    self.records.change(source.passage, vector=vector)
            for memory in self.records.all(Memory):
                self.records.change(memory, vector=self.embedder.embed([memory.text])[0].tobytes())
            self.records.change_project(embedding_model=self.embedder.name)
            note_change(self.records)

    def _add(self, paper: Paper, document: Document) -> Added:
        self.align_vectors()
        with self._writing:
            if known := self._same_as(paper):
                if not paper.attached_only:
                    self.records.change(known, attached_only=False)
                return Added(known, known=True)
            if earlier := self._earlier_version(paper):
                paper.common, paper.replaces_id = False, earlier.id
            passages = [
                Passage(
                    text=piece.text,
                    page=piece.page,
                    heading=piece.heading,
                    role=piece.role,
                    vector=None if piece.role == "references" else self._vector(paper, piece.text),
                )
                for piece in document.pieces
            ]
            add_paper(self.records, paper, passages)
        return Added(paper, known=False)

    def _vector(self, paper: Paper, text: str) -> bytes:
        return self.embedder.embed([f"{paper.title}. {text}"])[0].tobytes()

    def _same_as(self, paper: Paper) -> Paper | None:
        return self.records.first(Paper, Paper.digest == paper.digest)

    def _earlier_version(self, paper: Paper) -> Paper | None:
        files = self.records.all(Paper, Paper.file_name.is_not(None), Paper.common.is_(True))
        return next((other for other in reversed(files) if _versions(paper, other)), None)


def _paper_from(document: Document, name: str) -> Paper:
    words = " ".join(word for piece in document.pieces for word in piece.text.split())
    return Paper(
        title=document.title,
        authors=list(document.authors),
        year=document.year,
        doi=document.doi,
        arxiv_id=document.arxiv_id,
        draft=not document.published,
        file_name=name,
        digest=sha256(words.encode()).hexdigest(),
        unread=list(document.unread),
    )


def _versions(one: Paper, other: Paper) -> bool:
    """Whether two files share a title or a DOI, or are drafts named alike."""

    def stem(paper: Paper) -> str:
        return _VERSION_MARK.sub("", PurePath(paper.file_name or "").stem.casefold())

    return (
        one.title.casefold() == other.title.casefold()
        or (one.doi is not None and one.doi == other.doi)
        or (one.draft and other.draft and stem(one) == stem(other))
    )
