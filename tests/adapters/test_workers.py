"""Two `labmates serve` processes on one PostgreSQL."""

import json
import re
import socket

import aiohttp

from tests.fakes.slack.sockets import SharedSlack
from tests.process import serving
from tests.waiting import until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()


def said_by_the_bot(channel, question):
    posts = (post for post in channel.replies(question["ts"]) if "bot_id" in post)
    return sorted(post.get("username") or post["text"] for post in posts)


async def test_one_worker_stops_and_then_finishes_the_work_of_another(model, postgres):
    async with SharedSlack(doubled=1) as slack:
        shared = slack.environment | {"LABMATES_DATABASE_URL": postgres}
        ana, channel = slack.person("Ana"), slack.channel("general")
        async with (
            serving(**shared, LABMATES_HOME="one") as one,
            serving(**shared, LABMATES_HOME="two") as two,
        ):
            model.hold()
            slack.only = 0
            stopped = ana.say(channel, "@ethicist do we need consent?")
            await until(model.asked)
            slack.only = 1
            ana.say(channel, "@labmates /stop", stopped["ts"])
            await until(lambda: said_by_the_bot(channel, stopped))

            slack.only = 0
            question = ana.say(channel, "@statistician @skeptic is n=12 enough?")
            await until(lambda: len(model.asked()) == 3)
            one.process.kill()
            await until(lambda: len(model.asked()) == 5)
            model.release()
            two.process.terminate()
            assert await two.process.wait() == 0

    assert said_by_the_bot(channel, stopped) == ["Stopped."]
    assert said_by_the_bot(channel, question) == ["Skeptic", "Statistician"]
    assert re.search(r"Took over [1-9]", two.log)  # The stopped question may have left some too.


async def test_health_fails_when_the_platform_is_gone_and_the_log_is_json(model):
    port = free_port()
    async with (
        SharedSlack() as slack,
        serving(**slack.environment, LABMATES_MONITORING_PORT=str(port)) as bot,
    ):
        assert await get(port, "health") == (200, '{"slack": true, "database": true}')
        question = slack.person("Ana").say(channel := slack.channel("lab"), "@skeptic n=12?")
        await until(lambda: said_by_the_bot(channel, question))
        assert "labmates_tokens_today 120.0" in (await get(port, "metrics"))[1]

        await slack.__aexit__()
        while (health := await get(port, "health"))[0] == 200:
            continue
        assert health == (503, '{"slack": false, "database": true}')

    assert all(
        {"time", "level", "message"} <= set(json.loads(line)) for line in bot.log.splitlines()
    )
