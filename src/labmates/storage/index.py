"""The embedded search index of one project. It is derived from SQL, and can be deleted."""

import shutil
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from threading import RLock
from typing import Protocol

import numpy as np
import qdrant_edge as edge
from numpy.typing import NDArray
from sqlalchemy import select

from labmates.storage.records import Records
from labmates.storage.tables.library import Paper, Passage

Vector = NDArray[np.float32]

CANDIDATES = 100
"""How many passages each of the two searches hands to the fusion."""
BATCH = 500
BM25 = edge.Bm25(edge.Bm25Config(avg_len=110))


def vector_from(stored: bytes) -> Vector:
    """A vector as SQL keeps it, ready for arithmetic."""
    return np.frombuffer(stored, dtype=np.float32)


@dataclass(frozen=True)
class Query:
    """What to look for, by words and by meaning, and among which papers."""

    text: str
    vector: Vector
    limit: int
    only: Collection[int] | None = None
    without: Collection[int] = ()


class Index(Protocol):
    """Dense and BM25 search, fused by score distribution. Every method blocks."""

    def search(self, queries: Sequence[Query]) -> list[list[int]]:
        """For each query, the ids of the best passages, best first."""

    def close(self) -> None:
        """Release what it holds, until the next search."""

    def discard(self) -> None:
        """Leave nothing of the passages that are gone."""


class SearchIndex:
    """An `Index` in a folder of this worker's."""

    def __init__(self, folder: Path, records: Records) -> None:
        self._folder = folder
        self._records = records
        self._seal = folder / "sealed"
        """Names the vectors' origin, and is there only while all that was written is on disk."""
        self._lock = RLock()
        self._shard: edge.EdgeShard | None = None
        self._origin = ""
        self._version = -1
        self._ids: set[int] = set()

    def search(self, queries: Sequence[Query]) -> list[list[int]]:
        """For each query, the ids of the best passages, best first."""
        with self._lock:
            shard = self._caught_up(len(queries[0].vector))
            return [[int(str(hit.id)) for hit in shard.query(_request(q))] for q in queries]

    def close(self) -> None:
        """Release the files. The next search opens them again."""
        with self._lock:
            if self._shard is not None:
                self._shard.close()
            self._shard, self._version, self._ids = None, -1, set()

    def discard(self) -> None:
        """Remove the files, in which a deleted point lingers. The next search builds them anew."""
        with self._lock:
            self.close()
            shutil.rmtree(self._folder, ignore_errors=True)

    def _caught_up(self, dimensions: int) -> edge.EdgeShard:
        project = self._records.project()
        origin = f"{project.created_at.isoformat()} {project.embedding_model}"
        if self._shard is None or origin != self._origin:
            self.close()
            self._shard, self._origin = self._opened(origin, dimensions), origin
        if project.library_version != self._version:
            self._catch_up(self._shard)
            self._version = project.library_version
        return self._shard

    def _opened(self, origin: str, dimensions: int) -> edge.EdgeShard:
        if self._seal.exists() and self._seal.read_text() == origin:
            shard = edge.EdgeShard.load(str(self._folder))
            everything = edge.ScrollRequest(
                limit=shard.count(edge.CountRequest()) + 1, with_payload=False
            )
            self._ids = {int(str(point.id)) for point in shard.scroll(everything)[0]}
            return shard
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(parents=True)
        config = edge.EdgeConfig(
            vectors={"meaning": edge.EdgeVectorParams(dimensions, edge.Distance.Dot)},
            sparse_vectors={"words": edge.EdgeSparseVectorParams(modifier=edge.Modifier.Idf)},
            max_search_threads=1,
            wal_enabled=False,
        )
        shard = edge.EdgeShard.create(str(self._folder), config)
        shard.update(
            edge.UpdateOperation.create_field_index("paper", edge.PayloadSchemaType.Integer)
        )
        return shard

    def _catch_up(self, shard: edge.EdgeShard) -> None:
        stored = searchable_ids(self._records)
        if stored == self._ids:
            return
        self._seal.unlink(missing_ok=True)
        shard.update(edge.UpdateOperation.delete_points(list(self._ids - stored)))
        for batch in batched(stored - self._ids, BATCH, strict=False):
            shard.update(edge.UpdateOperation.upsert_points(self._points(batch)))
        shard.flush()
        self._ids = stored
        self._seal.write_text(self._origin)

    def _points(self, ids: Sequence[int]) -> list[edge.Point]:
        return [
            edge.Point(passage, {"meaning": meaning, "words": words}, {"paper": paper})
            for passage, paper, meaning, words in indexed_forms(self._records, ids)
        ]


def searchable_ids(records: Records) -> set[int]:
    """The passages that an index should hold."""
    return {row.id for row in records.rows(select(Passage.id).where(Passage.vector.is_not(None)))}


def indexed_forms(
    records: Records, ids: Sequence[int]
) -> Iterator[tuple[int, int, list[float], edge.SparseVector]]:
    """For each passage its id, its paper's, its meaning and its words."""
    query = select(Passage.id, Passage.paper_id, Passage.text, Passage.vector, Paper.title)
    for row in records.rows(query.join(Paper).where(Passage.id.in_(ids))):
        words = BM25.embed_document(f"{row.title} {row.text}")
        yield row.id, row.paper_id, vector_from(row.vector).tolist(), words


def _request(query: Query) -> edge.QueryRequest:
    among = edge.Filter(
        must=None if query.only is None else [_in_papers(query.only)],
        must_not=[_in_papers(query.without)] if query.without else None,
    )
    searches = (
        edge.Query.Nearest(query.vector.tolist(), using="meaning"),
        edge.Query.Nearest(BM25.embed_query(query.text), using="words"),
    )
    depth = max(CANDIDATES, query.limit)
    return edge.QueryRequest(
        limit=query.limit,
        query=edge.Fusion.Dbsf(),  # type: ignore[arg-type]
        prefetches=[edge.Prefetch(depth, search, filter=among) for search in searches],
    )


def _in_papers(ids: Collection[int]) -> edge.FieldCondition:
    return edge.FieldCondition("paper", match=edge.MatchAny(list(ids)))
