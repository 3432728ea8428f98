import asyncio
import os
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from labmates.adapters.cli import app
from tests.fakes.discord import FakeDiscord
from tests.fakes.slack import FakeSlack


@pytest.fixture
async def slack(monkeypatch):
    async with FakeSlack() as fake:
        monkeypatch.setenv("LABMATES_SLACK_API_URL", fake.api_url)
        yield fake


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
def run():
    """Run a command in this process, where discord.py is redirected, and type these lines."""

    async def run(command, *typed):
        with patch.dict(os.environ):
            lines = "".join(f"{line}\n" for line in typed)
            return await asyncio.to_thread(
                CliRunner().invoke, app, [command], lines, catch_exceptions=False
            )

    return run
