"""Moving rows between tables and their classes.

No session tracks them: we write each change when we make it, and a session's bookkeeping would
cost more than the queries do.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import batched
from typing import Any, cast

from sqlalchemy import Connection, Insert, Select, bindparam, insert, select
from sqlalchemy.orm.attributes import manager_of_class, set_committed_value

from labmates.storage.tables.base import Row
from labmates.storage.tables.discussion import Citation, Post

_POSTS_AT_ONCE = 500

Row.registry.configure()  # Only a constructor or a session would do so by itself.


@cache
def whole_rows(table: type[Row]) -> Select[*tuple[Any, ...]]:
    """The start of any query that `read` takes."""
    return select(table.__table__)


_CITATIONS = (
    whole_rows(Citation)
    .where(Citation.post_id.in_(bindparam("posts", expanding=True)))
    .order_by(Citation.id)
)


def read[R: Row](
    connection: Connection,
    table: type[R],
    query: Select[*tuple[Any, ...]],
    values: Mapping[str, object] | None = None,
) -> list[R]:
    """The rows that a query finds, with a post's citations."""
    result, new = connection.execute(query, values), manager_of_class(table).new_instance
    names, rows = list(result.keys()), []
    for fields in result.all():
        vars(row := new()).update(zip(names, fields, strict=True))
        rows.append(row)
    _read_citations(connection, [row for row in rows if isinstance(row, Post) and not row.human])
    return rows


def _read_citations(connection: Connection, posts: list[Post]) -> None:
    for batch in batched(posts, _POSTS_AT_ONCE, strict=False):
        cited: dict[int, list[Citation]] = {post.id: [] for post in batch}
        for citation in read(connection, Citation, _CITATIONS, {"posts": list(cited)}):
            cited[citation.post_id].append(citation)
        for post in batch:
            set_committed_value(post, "citations", cited[post.id])


@cache
def _insertion(table: type[Row]) -> tuple[Insert, list[str]]:
    return insert(table.__table__), table.__table__.columns.keys()  # type: ignore[arg-type]


def write(connection: Connection, rows: Iterable[Row], **shared: object) -> None:
    """Store new rows, with a post's citations, and give each its id and defaults."""
    for row in rows:
        (statement, columns), fields = _insertion(type(row)), vars(row)
        given = {name: fields[name] for name in columns if fields.get(name) is not None}
        result = connection.execute(statement, given | shared)
        stored = cast("Mapping[str, object]", result.last_inserted_params())
        fields.update(stored, id=result.inserted_primary_key[0])  # type: ignore[index]
        if isinstance(row, Post):
            write(connection, row.citations, post_id=row.id, **shared)
