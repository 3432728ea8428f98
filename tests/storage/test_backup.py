from zipfile import ZipFile

from sqlalchemy import event

from labmates.settings import Settings
from labmates.storage.backup import back_up
from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.projects import Person


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(database, new_records):
    records = new_records("lab")
    records.add(Person(account="a", name="Ana"))
    latecomers = [Person(account="b", name="Ben")]
    with Database.opened(Settings.from_environment()) as bots, ZipFile("backup.zip", "w") as file:

        @event.listens_for(database.engine, "before_cursor_execute")
        def write_meanwhile(_connection, _cursor, statement, *_):
            if latecomers and f"FROM {Person.__tablename__}" in statement:
                Records(bots, records.project_id).add(latecomers.pop())

        back_up(database, file)
        assert file.read(f"{Person.__tablename__}.jsonl").count(b"\n") == 1
    assert not latecomers
    assert records.count(Person) == 2
