import os
import shutil
from importlib import import_module
from pkgutil import iter_modules

import pytest

from labmates.personas.literature import upkeep
from labmates.personas.literature.full_text import NotFetchedError
from labmates.settings import Settings
from labmates.storage.database import Database
from tests.conformance import drivers
from tests.conformance.lab import Lab
from tests.conformance.literature import ALL
from tests.fakes.indexes import FakeIndexes

PLATFORMS = [module.name for module in iter_modules(drivers.__path__)]


def pytest_generate_tests(metafunc):
    """A story runs on every platform, or on those that its `platforms` mark names."""
    if "platform" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("platforms")
        metafunc.parametrize("platform", [p for p in PLATFORMS if not mark or p in mark.args])


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """A data folder with an empty database, which is quicker to copy than to make."""
    home = tmp_path_factory.mktemp("migrated")
    with Database.opened(Settings(home=home, database_url=None)):
        return home


@pytest.fixture
async def indexes(environment, monkeypatch):
    """The three indexes, with no pause between requests, and a table for the open web."""

    async def fetch(address, limits):
        fake.fetched.append(address)
        if address not in fake.pdfs:
            raise NotFetchedError("The full text could not be reached.")
        return fake.pdfs[address]

    async with FakeIndexes(list(ALL)).running() as fake:
        fake.pdfs, fake.fetched = {}, []
        monkeypatch.setattr(upkeep, "fetch_pdf", fetch)
        for name, value in fake.environment.items():
            monkeypatch.setenv(name, value)
        for kind in ("arxiv.Arxiv", "semantic_scholar.SemanticScholar"):
            pace = f"labmates.personas.literature.indexes.{kind}.seconds_between_requests"
            monkeypatch.setattr(pace, 0.001)
        yield fake


@pytest.fixture
async def lab(platform, model, migrated):
    shutil.copytree(migrated, os.environ["LABMATES_HOME"])
    async with import_module(f"{drivers.__name__}.{platform}").Driver() as driver:
        lab = Lab(driver, model)
        await lab.start()
        yield lab
        await lab.stop()
