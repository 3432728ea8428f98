"""`labmates serve` as a real process."""

import resource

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


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Linux limits another process's files")
async def test_on_a_full_disk_it_says_so_and_answers_again_once_there_is_room(model, slack):
    ana, channel = slack.person("Ana"), slack.channel("general")
    async with serving(**slack.environment) as bot:

        async def answer(room):
            resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
            slack.state.shown.clear()
            ana.say(channel, "@skeptic is n=12 enough?")
            await until(lambda: slack.state.shown)
            return slack.state.shown[0]

        assert "is full" in (await answer(room=1))["text"]
        assert (await answer(room=resource.RLIM_INFINITY))["username"] == "Skeptic"
