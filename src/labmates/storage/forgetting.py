"""Erasing a person or a project. It goes by the schema, so a new table is covered by itself."""

import json
from collections.abc import Collection, Iterator
from datetime import datetime

from sqlalchemy import Column, select

from labmates.storage.erasure import erase_derived, erase_papers, erase_posts
from labmates.storage.library import note_change
from labmates.storage.records import Records
from labmates.storage.tables.base import Row, Scoped
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.library import Paper, Stocking
from labmates.storage.tables.projects import Person, Persona, Spending
from labmates.storage.tables.upkeep import Erasure
from labmates.storage.tables.work import Arrival, Delivery, ModelCall, Offer, Reply

KEPT = Arrival, Delivery, Erasure, ModelCall, Spending
"""They hold ids and counts. Without them old events would be answered, and limits start afresh."""


def erase_project(records: Records, settings: Collection[str]) -> None:
    """Remove all of a project's rows but those `KEPT`, and these of its settings."""
    with records.atomically():
        for table in _scoped_tables():
            if table not in KEPT:
                records.delete(table)
        records.update(Arrival, Arrival.event.is_not(None), event=None)
        kept = {name: it for name, it in records.project().settings.items() if name not in settings}
        records.change_project(settings=kept, panel=None, current_issue_id=None)
        note_change(records)
        records.add(Erasure())


def erase_person(records: Records, person: Person, starters: Collection[str]) -> None:
    """Remove what someone wrote and added, and what personas made of it.

    One of the `starters` that they had edited goes back to how it came.
    """
    with records.atomically():
        theirs = records.all(Post, Post.person_id == person.id)
        _unquote(records, theirs)
        erase_posts(records, _with_answers(records, {post.id for post in theirs}))
        erase_papers(records, [p.id for p in records.all(Paper, Paper.person_id == person.id)])
        made = {row.handle for row in records.all(Persona, Persona.person_id == person.id)}
        if panel := records.project().panel:
            records.change_project(panel=[h for h in panel if h in starters or h not in made])
        for table in _scoped_tables():
            for column in _references(table, Person):
                records.delete(table, column == person.id)
        records.delete(Person, Person.id == person.id)
        records.delete(Offer)  # Anyone's may quote them.
        records.delete(Stocking)  # Its searches were planned from everyone's proposal and notes.
        _drop_unhandled(records, person.account)
        records.add(Erasure(account=person.account))


def was_forgotten(records: Records, account: str, sent_at: datetime) -> bool:
    """Whether a message is from before its sender, or the project, was forgotten."""
    whose = Erasure.account.is_(None) | (Erasure.account == account)
    return records.first(Erasure, whose, Erasure.created_at > sent_at) is not None


def _with_answers(records: Records, post_ids: set[int]) -> set[int]:
    """These posts, the personas' answers to them, and the personas' answers to those."""
    answers = records.rows(select(Reply.post_id, Reply.question_id).where(Reply.post_id > 0))
    doomed = post_ids | {answer for answer, question in answers if question in post_ids}
    others = {answer for answer, _ in answers} - doomed
    by_personas = select(Post.id, Post.parent_id).where(Post.person_id.is_(None)).order_by(Post.id)
    for post in records.rows(by_personas):
        if post.parent_id in doomed and (post.parent_id in post_ids or post.id not in others):
            doomed.add(post.id)
    return doomed


def _unquote(records: Records, posts: Collection[Post]) -> None:
    """Clear the copies that others made by forwarding these posts."""
    texts = {post.text for post in posts if post.text}
    quoting = records.rows(select(Post.id, Post.quoted).where(Post.quoted != ""))
    if ids := [post.id for post in quoting if any(text in post.quoted for text in texts)]:
        erase_derived(records, ids)
        records.update(Post, Post.id.in_(ids), quoted="", summary=None, keywords=[])


def _drop_unhandled(records: Records, account: str) -> None:
    for arrival in records.all(Arrival, Arrival.event.is_not(None)):
        event = json.loads(arrival.event or "{}")
        written = event["message"] if event["kind"] == "edited" else event
        if written.get("sender", {}).get("id") == account:
            records.change(arrival, event=None)


def _scoped_tables() -> list[type[Scoped]]:
    """Each before those that it refers to."""
    classes = {mapper.local_table: mapper.class_ for mapper in Row.registry.mappers}
    tables = (classes[table] for table in reversed(Row.metadata.sorted_tables))
    return [table for table in tables if issubclass(table, Scoped)]


def _references(table: type[Row], target: type[Row]) -> Iterator[Column[int]]:
    for key in Row.metadata.tables[table.__tablename__].foreign_keys:
        if key.column.table.name == target.__tablename__:
            yield key.parent
