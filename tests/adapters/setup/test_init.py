import pytest
from dotenv import dotenv_values

from labmates.settings import BUILT_IN_MODEL, ENV_FILE
from tests.fakes.indexes import FakeIndexes, answering
from tests.fakes.model import MODEL, FakeModel, failure
from tests.fakes.slack.state import APP_TOKEN, BOT_TOKEN


@pytest.fixture
async def endpoint():
    async with FakeModel() as fake:
        yield fake


async def test_it_checks_each_answer_and_writes_a_private_file(run, slack, discord, endpoint):
    wrong_then_right = APP_TOKEN, "y", f" {BOT_TOKEN} "
    model = MODEL, endpoint.url, "sk-a key"
    done = await run("init", "both", *wrong_then_right, APP_TOKEN, discord.token, *model, "")

    assert done.exit_code == 0
    assert "manifest_json=" in done.output
    assert "is not a token that begins with xoxb-" in done.output
    assert "oauth2/authorize?client_id=" in done.output
    assert dotenv_values(ENV_FILE) == {
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_APP_TOKEN": APP_TOKEN,
        "DISCORD_TOKEN": discord.token,
        "LABMATES_MODEL": MODEL,
        "LABMATES_API_BASE": endpoint.url,
        "LABMATES_API_KEY": "sk-a key",
    }
    assert ENV_FILE.stat().st_mode & 0o777 == 0o600


async def test_a_second_run_keeps_what_the_file_holds(run, slack, endpoint):
    held = (
        f"# ours\nLABMATES_MAX_PAGES=9\nSLACK_BOT_TOKEN={BOT_TOKEN}\nSLACK_APP_TOKEN={APP_TOKEN}\n"
        f"LABMATES_MODEL={MODEL}\nLABMATES_API_BASE={endpoint.url}\nLABMATES_API_KEY=old\n"
    )
    ENV_FILE.write_text(held)
    assert (await run("init", *[""] * 7)).exit_code == 0
    assert ENV_FILE.read_text() == held
    assert ENV_FILE.stat().st_mode & 0o777 == 0o600


async def test_a_key_is_not_tried_on_another_endpoint(run, endpoint):
    ENV_FILE.write_text("LABMATES_MODEL=openai/other\nLABMATES_API_KEY=secret\n")
    await run("init", "terminal", MODEL, endpoint.url, "", "")
    assert "secret" not in endpoint.requests[0].headers["Authorization"]
    assert "secret" not in ENV_FILE.read_text()


async def test_a_model_that_fails_can_be_replaced(run, endpoint):
    endpoint.on("Readiness", lambda _: failure(401))
    done = await run("init", "t", MODEL, "localhost", endpoint.url, "bad", "y", "built-in", "")
    assert "is missing or was refused" in done.output
    assert dotenv_values(ENV_FILE) == {"LABMATES_MODEL": BUILT_IN_MODEL}


async def test_leaving_halfway_loses_no_token(run, discord):
    assert (await run("init", "discord", discord.token)).exit_code == 1
    assert dotenv_values(ENV_FILE) == {"DISCORD_TOKEN": discord.token}


async def test_the_openalex_key_is_checked_and_a_refused_one_can_be_skipped(run, monkeypatch):
    async with FakeIndexes().running() as indexes:
        monkeypatch.setenv("LABMATES_OPENALEX_URL", indexes.address_of("openalex"))
        await run("init", "terminal", "built-in", "good")
        indexes.fail(answering(401))
        refused = await run("init", "terminal", "", "bad", "y", "")
    assert "refused the key" in refused.output
    assert dotenv_values(ENV_FILE)["OPENALEX_API_KEY"] == "good"
