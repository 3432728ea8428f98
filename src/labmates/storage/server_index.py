"""One project's search index on a Qdrant server, which all workers share."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import batched
from threading import RLock
from zlib import crc32

import qdrant_edge as edge
from qdrant_client import QdrantClient, models
from qdrant_client.http.exceptions import ApiException

from labmates.errors import LabmatesError
from labmates.settings import Settings
from labmates.storage.index import (
    BATCH,
    BM25,
    CANDIDATES,
    Query,
    indexed_forms,
    searchable_ids,
)
from labmates.storage.records import Records

_PAGE = 10_000


def qdrant_client(settings: Settings) -> QdrantClient:
    """A client for the operator's server. Nothing is sent yet."""
    key = settings.qdrant_api_key.get_secret_value() if settings.qdrant_api_key else None
    # With no port of its own, the address means its scheme's, as any other address does.
    return QdrantClient(
        settings.qdrant_url, port=None, api_key=key, timeout=30, check_compatibility=False
    )


@contextmanager
def explained_by_qdrant() -> Iterator[None]:
    """Turn the server's failure into our own."""
    try:
        yield
    except ApiException as error:
        raise LabmatesError(
            "The Qdrant server failed or cannot be reached. Check that it is running, and "
            "LABMATES_QDRANT_URL and LABMATES_QDRANT_API_KEY."
        ) from error


class ServerIndex:
    """A collection that holds vectors and ids, and no text. Every method blocks."""

    def __init__(self, client: QdrantClient, database: str, records: Records) -> None:
        self._client = client
        self._records = records
        self._prefix = f"labmates_{database}_{records.project_id}_"
        self._lock = RLock()
        self._level: tuple[str, int] | None = None
        """The collection, and the library's version that it is known to hold."""

    def search(self, queries: Sequence[Query]) -> list[list[int]]:
        """For each query, the ids of the best passages, best first."""
        with self._lock, explained_by_qdrant():
            level, self._level = self._level, None  # After a failure, nothing is known.
            project = self._records.project()
            name = f"{self._prefix}{crc32(str(project.embedding_model).encode()):08x}"
            if level != (name, project.library_version):
                self._create(name, len(queries[0].vector))
                self._catch_up(name)
            found = self._client.query_batch_points(name, [_request(query) for query in queries])
            self._level = name, project.library_version
        return [[int(str(hit.id)) for hit in hits.points] for hits in found]

    def close(self) -> None:
        """Nothing is held open."""

    def discard(self) -> None:
        """Leave nothing of the passages that are gone. Other workers go on using the rest."""
        with self._lock, explained_by_qdrant():
            for name in self._collections():
                self._catch_up(name)

    def _collections(self) -> list[str]:
        names = (collection.name for collection in self._client.get_collections().collections)
        return [name for name in names if name.startswith(self._prefix)]

    def _create(self, name: str, dimensions: int) -> None:
        if name in (present := self._collections()):
            return
        for outdated in present:
            self._client.delete_collection(outdated)
        with suppress(ApiException):  # Another worker was first, or else the next request fails.
            self._client.create_collection(
                name,
                {"meaning": models.VectorParams(size=dimensions, distance=models.Distance.DOT)},
                {"words": models.SparseVectorParams(modifier=models.Modifier.IDF)},
            )
            self._client.create_payload_index(name, "paper", models.PayloadSchemaType.INTEGER)

    def _catch_up(self, name: str) -> None:
        # In this order, what another worker adds meanwhile is never taken for deleted.
        held = set(self._ids(name))
        stored = searchable_ids(self._records)
        if gone := held - stored:
            self._client.delete(name, models.PointIdsList(points=[*gone]))
        for batch in batched(stored - held, BATCH, strict=False):
            points = [
                models.PointStruct(
                    id=passage,
                    vector={"meaning": meaning, "words": _sparse(words)},
                    payload={"paper": paper},
                )
                for passage, paper, meaning, words in indexed_forms(self._records, batch)
            ]
            self._client.upsert(name, points)

    def _ids(self, name: str) -> Iterator[int]:
        offset = None
        while True:
            points, offset = self._client.scroll(
                name, limit=_PAGE, offset=offset, with_payload=False
            )
            yield from (int(str(point.id)) for point in points)
            if offset is None:
                return


def _request(query: Query) -> models.QueryRequest:
    among = models.Filter(
        must=None if query.only is None else _in_papers(query.only),
        must_not=_in_papers(query.without) if query.without else None,
    )
    depth, words = max(CANDIDATES, query.limit), _sparse(BM25.embed_query(query.text))
    return models.QueryRequest(
        limit=query.limit,
        query=models.FusionQuery(fusion=models.Fusion.DBSF),
        prefetch=[
            models.Prefetch(
                query=query.vector.tolist(), using="meaning", filter=among, limit=depth
            ),
            models.Prefetch(query=words, using="words", filter=among, limit=depth),
        ],
    )


def _sparse(words: edge.SparseVector) -> models.SparseVector:
    return models.SparseVector(indices=words.indices, values=words.values)


def _in_papers(ids: Collection[int]) -> models.FieldCondition:
    return models.FieldCondition(key="paper", match=models.MatchAny(any=list(ids)))
