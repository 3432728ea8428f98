import pytest

from labmates.settings import Settings
from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.projects import ProjectRecord


@pytest.fixture
def database():
    with Database.opened(Settings.from_environment()) as opened:
        yield opened


@pytest.fixture
def new_records(database):
    def make(name):
        project = ProjectRecord(platform="test", space="s", channel=name, name=name, direct=True)
        return Records(database, database.add_project(project).id)

    return make
