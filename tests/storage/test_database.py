from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy import make_url, text

from labmates.errors import LabmatesError, UsageError
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.tables.projects import Person
from tests.postgres import new_database


def test_a_nul_character_is_stored_as_a_replacement_character(new_records):
    records = new_records("lab")
    records.add(Person(account="a", name="A\0na"), Person(account="b", name="\0"))
    assert [person.name for person in records.all(Person)] == ["A\ufffdna", "\ufffd"]
    assert records.count(Person, Person.name == "A\0na") == 1


def test_a_newer_database_is_refused_untouched(database):
    with database.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(LabmatesError, match="newer labmates"):
        Database.opened(Settings.from_environment()).__enter__()
    with database.transaction() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


def test_workers_that_start_together_migrate_once(postgres, tmp_path):
    def identity(folder):
        with Database.opened(Settings(home=tmp_path / folder, database_url=postgres)) as database:
            return database.identity()

    with ThreadPoolExecutor() as workers:
        assert len(set(workers.map(identity, "abc"))) == 1


def test_one_worker_at_a_time_is_inside_a_projects_transaction(postgres, monkeypatch, request):
    monkeypatch.setenv("LABMATES_DATABASE_URL", postgres)
    records = request.getfixturevalue("new_records")("lab")

    def count(_):
        with records.atomically():
            records.change_project(library_version=records.project().library_version + 1)

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(count, range(40)))
    assert records.project().library_version == 40


def test_a_database_that_is_missing_or_anothers_is_named_as_such(postgres, tmp_path):
    def refusal(**parts):
        address = make_url(postgres).set(**parts).render_as_string(hide_password=False)
        with pytest.raises(LabmatesError) as raised:
            Database.opened(Settings(home=tmp_path, database_url=address)).__enter__()
        return str(raised.value)

    assert 'database "missing" does not exist' in refusal(database="missing")
    guest = f"guest_{make_url(postgres).database}"
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {guest} LOGIN PASSWORD 'guest'")
        said = refusal(username=guest, password="guest")
        admin.execute(f"DROP ROLE {guest}")
    assert "Make it the database's owner" in said


def test_a_database_that_cannot_hold_every_letter_is_refused(postgres, tmp_path):
    with (
        new_database(postgres, "ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as address,
        pytest.raises(UsageError, match="encoding is SQL_ASCII"),
    ):
        Database.opened(Settings(home=tmp_path, database_url=address)).__enter__()


@pytest.mark.parametrize("address", ["mysql://ana:secret@host/db", "secret"])
def test_an_address_that_is_not_postgresqls_is_refused_and_not_repeated(address, tmp_path):
    with pytest.raises(UsageError, match="postgresql://") as refusal:
        Database.opened(Settings(home=tmp_path, database_url=address)).__enter__()
    assert "secret" not in str(refusal.value)
