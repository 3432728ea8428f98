import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from labmates.settings import Settings
from tests.fakes.model import FakeModel

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

TEST_DATA = os.environ.get("LABMATES_TEST_DATA")


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    """No setting, key or `.env` of the developer's reaches a test, or a process that it starts."""
    for name in list(os.environ):
        ours = name.startswith(("LABMATES_", "SLACK_", "DISCORD_")) and name != "LABMATES_TEST_DATA"
        if ours or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LABMATES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LABMATES_PAPER_SOURCES", "none")
    monkeypatch.setenv("LABMATES_LABELLING_DELAY", "0")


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
