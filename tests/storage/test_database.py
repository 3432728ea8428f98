from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from labmates.errors import LabmatesError, UsageError
from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.tables.projects import Person


def test_a_nul_character_is_stored_as_a_replacement_character(new_records):
    records = new_records("lab")
    records.add(Person(account="a", name="A\0na"), Person(account="b", name="\0"))
    assert [person.name for person in records.all(Person)] == ["A\ufffdna", "\ufffd"]
    assert records.count(Person, Person.name == "A\0na") == 1


def test_a_newer_database_is_refused_untouched(database):
    with database.transaction() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(LabmatesError, match="newer labmates"):
        Database.opened(Settings.from_environment()).__enter__()
    with database.transaction() as session:
        assert session.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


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


@pytest.mark.parametrize("address", ["mysql://ana:secret@host/db", "secret"])
def test_an_address_that_is_not_postgresqls_is_refused_and_not_repeated(address, tmp_path):
    with pytest.raises(UsageError, match="postgresql://") as refusal:
        Database.opened(Settings(home=tmp_path, database_url=address)).__enter__()
    assert "secret" not in str(refusal.value)
