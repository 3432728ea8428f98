import json
import os
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import jsonschema
import pytest

from labmates.adapters.slack import checks
from labmates.adapters.slack.manifest import create_app_link, manifest
from labmates.errors import LabmatesError
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN


def test_the_shortcuts_are_within_slacks_limit():
    assert 0 < len(manifest()["features"]["shortcuts"]) <= 5


def test_the_link_carries_the_manifest():
    assert json.loads(parse_qs(urlsplit(create_app_link()).query)["manifest_json"][0]) == manifest()


@pytest.mark.skipif("LABMATES_TEST_DATA" not in os.environ, reason="needs Slack's schema")
def test_the_manifest_fits_slacks_schema():
    folder = Path(os.environ["LABMATES_TEST_DATA"], "specs", "slack-manifest")
    jsonschema.validate(manifest(), json.loads((folder / "manifest.schema.2.0.0.json").read_text()))


async def test_good_tokens_pass(fake):
    installation = await checks.check_bot_token(f" {BOT_TOKEN}\n", fake.api_url)
    checks.check_scopes(installation)
    assert installation.team_name == "The Lab"
    assert await checks.check_app_token(APP_TOKEN, fake.api_url)


@pytest.mark.parametrize(
    ("check", "token", "fix"),
    [
        (checks.check_bot_token, APP_TOKEN, "begins with xoxb-.*Install App"),
        (checks.check_bot_token, "xoxb-revoked", "invalid_auth.*Install App"),
        (checks.check_app_token, BOT_TOKEN, "begins with xapp-.*connections:write"),
        (checks.check_app_token, "xapp-revoked", "invalid_auth.*connections:write"),
    ],
)
async def test_a_bad_token_names_its_fix(fake, check, token, fix):
    with pytest.raises(LabmatesError, match=fix):
        await check(token, fake.api_url)


async def test_missing_scopes_are_named(fake):
    fake.state.scopes -= {"files:read", "users:read", "usergroups:write"}
    with pytest.raises(LabmatesError, match=r"lacks files:read, users:read\. .*reinstall"):
        checks.check_scopes(await checks.check_bot_token(BOT_TOKEN, fake.api_url))
