"""`labmates serve` as a real process."""

import pytest

from tests.fakes.slack import FakeSlack
from tests.process import labmates, serving
from tests.waiting import until


@pytest.fixture
async def slack():
    async with FakeSlack() as fake:
        yield fake


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"DISCORD_TOKEN": "x"}, "LABMATES_MODEL"),
        ({"LABMATES_MODEL": "openai/any"}, "DISCORD_TOKEN"),
        ({"LABMATES_MODEL": "openai/any", "SLACK_BOT_TOKEN": "x"}, "SLACK_APP_TOKEN is not set"),
    ],
)
async def test_it_names_the_setting_that_is_missing(environment, named):
    run = await labmates("serve", **environment)
    assert run.status == 2
    assert named in run.err
    assert run.err.count("\n") == 1


async def test_it_finishes_its_replies_on_sigterm(model, slack):
    channel = slack.channel("general")
    async with serving(**slack.environment) as bot:
        model.hold()
        question = slack.person("Ana").say(channel, "@statistician @skeptic is n=12 enough?")
        await until(lambda: len(model.asked()) == 2)
        bot.process.terminate()
        await until(lambda: "Finishing" in bot.log)
        model.release()
        assert await bot.process.wait() == 0

    replies = channel.replies(question["ts"])
    assert sorted(reply["username"] for reply in replies) == ["Skeptic", "Statistician"]
    assert "n=12" not in bot.log
