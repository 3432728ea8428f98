import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from labmates.settings import Settings
from tests.fakes.model import FakeModel
from tests.postgres import new_database

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

TEST_DATA = os.environ.get("LABMATES_TEST_DATA")
TEST_POSTGRES = os.environ.get("LABMATES_TEST_POSTGRES")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="Give each test PostgreSQL, not SQLite"
    )


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path, request):
    """No setting, key or `.env` of the developer's reaches a test, or a process that it starts."""
    for name in list(os.environ):
        ours = name.startswith(("LABMATES_", "SLACK_", "DISCORD_"))
        if (ours and not name.startswith("LABMATES_TEST_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LABMATES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LABMATES_PAPER_SOURCES", "none")
    monkeypatch.setenv("LABMATES_LABELLING_DELAY", "0")
    if request.config.getoption("--postgres"):
        monkeypatch.setenv("LABMATES_DATABASE_URL", request.getfixturevalue("postgres"))


@pytest.fixture
def postgres():
    """The address of an empty database."""
    if not TEST_POSTGRES:
        pytest.skip("LABMATES_TEST_POSTGRES names no server")
    with new_database(TEST_POSTGRES) as address:
        yield address


@pytest.fixture
async def model(environment, monkeypatch):
    """The scripted model, which is also the one that the environment names."""
    async with FakeModel() as fake:
        for name, value in fake.environment.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def settings(model):
    return Settings.from_environment()


@pytest.fixture
def test_data():
    if not TEST_DATA:
        pytest.skip("LABMATES_TEST_DATA names no folder")
    return Path(TEST_DATA)
