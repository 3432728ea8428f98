import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, select, text

from labmates.errors import LabmatesError
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.notepad import notepad_at, revise
from labmates.storage.tables.base import Row
from labmates.storage.tables.discussion import Citation, Issue, Post
from labmates.storage.tables.notepad import Section
from labmates.storage.tables.projects import Person


def test_the_migrations_make_exactly_the_tables(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []


def test_a_database_from_a_newer_release_is_refused(database):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(LabmatesError, match="newer"), Database.opened(Settings.from_environment()):
        pass


def test_no_query_reaches_another_project(new_records):
    ours, theirs = new_records("ours"), new_records("theirs")
    theirs.add(issue := Issue(title="Secret"))
    theirs.add(Post(issue_id=issue.id, author="a", author_name="A", text="Secret"))

    assert ours.get(Issue, issue.id) is None
    assert ours.count(Issue) == ours.delete(Issue) == ours.update(Issue, title="Ours") == 0
    assert not ours.change(issue, title="Ours")
    joined = select(Post.text, Issue.title).join(Issue)
    assert theirs.rows(joined) == [("Secret", "Secret")]
    assert ours.rows(joined) == []


def test_a_deleted_rows_id_is_never_given_again(new_records):
    records = new_records("ours")
    records.add(first := Issue(title="First"))
    records.delete(Issue)
    records.add(second := Issue(title="Second"))
    assert second.id > first.id


def test_a_projects_row_shows_a_change_to_others_only_once_it_is_committed(new_records):
    records = new_records("before")

    def seen_by_others():
        with ThreadPoolExecutor() as pool:
            return pool.submit(lambda: records.project().name).result()

    with suppress(InterruptedError), records.atomically():
        assert records.project().name == "before"
        records.change_project(name="abandoned")
        assert (records.project().name, seen_by_others()) == ("abandoned", "before")
        raise InterruptedError
    assert records.project().name == "before"

    with records.atomically():
        records.change_project(name="after")
        assert seen_by_others() == "before"
    assert records.project().name == seen_by_others() == "after"


def test_an_issues_posts_are_found_without_reading_the_projects(database, new_records):
    if database.is_shared:
        pytest.skip("PostgreSQL plans from statistics")
    records, plans = new_records("ours"), []

    @event.listens_for(database.engine, "before_cursor_execute")
    def explain(_connection, cursor, statement, parameters, *_):
        plans.extend(cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    records.all(Post, Post.issue_id == 1)
    records.rows(select(Post.id).where(Post.issue_id == 1))
    records.all(Post)
    indexes = re.findall(r"INDEX ix_posts_(\w+)", str(plans))
    assert indexes == ["issue_id", "issue_id", "project_id"]


def test_a_subquery_is_scoped_too(new_records):
    projects = {name: new_records(name) for name in ("ours", "theirs")}
    for name, records in projects.items():
        records.add(person := Person(account="a", name="Ana"))
        revise(records, person.id, {Section.NOTES: name}, "first")
    for name, records in projects.items():
        assert notepad_at(records) == {Section.NOTES: name}


def test_a_post_comes_back_as_it_was_stored(new_records):
    records = new_records("ours")
    records.add(issue := Issue(title="Sizes"))
    cited = [Citation(title=title, source=title, passage="Twelve.") for title in ("B", "A")]
    post = Post(issue_id=issue.id, author="a", author_name="A", text="Few [1][2].", citations=cited)
    records.add(post, bare := Post(issue_id=issue.id, author="a", author_name="A", text="No."))

    stored, stored_bare = records.all(Post)
    for column in Post.__table__.columns:
        assert getattr(stored, column.name) == getattr(post, column.name)
    assert [citation.title for citation in stored.citations] == ["B", "A"]
    assert (stored_bare.id, stored_bare.citations, bare.keywords) == (bare.id, [], [])
