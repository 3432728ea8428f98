"""Everything stored, as JSON."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import select

from labmates.storage.database import Database
from labmates.storage.rows import read, whole_rows
from labmates.storage.tables.base import Row
from labmates.storage.tables.discussion import Post

FORMAT = 1


def post_record(post: Post) -> dict[str, Any]:
    """The fields of a post that scripts depend on."""
    return {
        "id": post.id,
        "issue": post.issue_id,
        "parent": post.parent_id,
        "author": post.author,
        "human": post.human,
        "act": post.act and post.act.value,
        "text": post.text,
        "rationale": post.rationale,
        "confidence": post.confidence,
        "citations": [
            {"title": c.title, "page": c.page, "passage": c.passage, "source": c.source}
            for c in post.citations
        ],
    }


def export(database: Database, project_ids: Collection[int]) -> dict[str, Any]:
    """A list for each table, of these projects' rows, but for vectors and private drafts."""
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    with database.transaction() as connection:
        for table in Row.metadata.sorted_tables:
            owner = table.c.get("project_id", table.c.id if table.name == "projects" else None)
            if owner is None:
                continue
            columns = [c for c in table.c if c.name != "vector" and not c.info.get("private")]
            rows = connection.execute(
                select(*columns).where(owner.in_(project_ids)).order_by(table.c.id)
            )
            tables[table.name] = [
                {name: as_json(value) for name, value in row.items()} for row in rows.mappings()
            ]
        posts = read(connection, Post, whole_rows(Post).where(Post.project_id.in_(project_ids)))
        records = {post.id: post_record(post) for post in posts}
    tables["posts"] = [row | records[row["id"]] for row in tables["posts"] if row["id"] in records]
    return {"format": FORMAT, **tables}


def as_json(value: object) -> object:
    """A column's value in a form that JSON has."""
    if isinstance(value, datetime):
        return value.isoformat()
    return b64encode(value).decode() if isinstance(value, bytes) else value
