"""The operator's variables, and the mistakes that are made in them."""

import os
import re
from unittest.mock import patch

import pytest

from labmates.errors import UsageError
from labmates.settings import ENV_FILE, Settings


@pytest.fixture(autouse=True)
def own_environment(environment):
    with patch.dict(os.environ):
        yield


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (b"LABMATES_MAX_DAILY_DOLLAR=5", "Did you mean LABMATES_MAX_DAILY_DOLLARS?"),
        (b"LABMATES_CHANNEL=C1", "Did you mean LABMATES_CHANNELS?"),
        (b"LABMATES_DISCORD_TOKEN=x", "Did you mean DISCORD_TOKEN?"),
        (b"LABMATES_BUDGET=5", "LABMATES_BUDGET is not a setting"),
        (b"LABMATES_MAX_DAILY_DOLLARS=$5", "LABMATES_MAX_DAILY_DOLLARS is not valid"),
        (b"LABMATES_QDRANT_URL=localhost:6333", "LABMATES_QDRANT_URL is not valid"),
        ("LABMATES_MODEL=x".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_mistake_in_the_file_is_named(written, said):
    ENV_FILE.write_bytes(written)
    with pytest.raises(UsageError, match=re.escape(said)):
        Settings.from_environment()


def test_only_a_near_miss_in_the_environment_is_refused():
    os.environ["LABMATES_SERVICE_HOST"] = "set by Kubernetes"
    Settings.from_environment()
    os.environ["LABMATES_MODLE"] = "openai/any"
    with pytest.raises(UsageError, match="Did you mean LABMATES_MODEL"):
        Settings.from_environment()
