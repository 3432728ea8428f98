import json
import os
from pathlib import Path

import pytest

from labmates.adapters.slack.connection import Slack
from labmates.errors import LabmatesError
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN
from tests.waiting import until

MISHAPS = {
    "dropped": lambda fake: fake.drop_socket(),
    "renewed": lambda fake: fake.ask_to_reconnect(),
    "dead": lambda fake: fake.silence_socket(answers_pings=False),
    "dead but answering pings": lambda fake: fake.silence_socket(answers_pings=True),
}


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_a_lost_socket_is_replaced_and_nothing_missed(
    fake, heard, ana, general, place, mishap
):
    slack = Slack(BOT_TOKEN, APP_TOKEN, fake.api_url, ping_seconds=0.3, poll_seconds=0.3)
    heard.known_places = [place]
    async with slack.connected(heard):
        await until(lambda: fake.called("conversations.history"))
        MISHAPS[mishap](fake)
        ana.say(general, "Meanwhile")
        assert (await heard.next()).text == "Meanwhile"
        await until(lambda: fake.connections > 1 and slack.alive)
    assert not slack.alive


async def test_the_last_hour_is_read_on_return(fake, slack, heard, ana, general):
    fake.methods.page_size = 1
    old = ana.say(general, "Two hours ago", age=7_200)
    ana.say(general, "In an old thread", old["ts"], age=1_800)
    ana.say(general, "In the channel", age=60)
    ana.say(fake.state.direct(ana.id), "A first direct message")
    async with slack.connected(heard):
        texts = [(await heard.next()).text for _ in range(3)]
    assert texts == ["In an old thread", "In the channel", "A first direct message"]


async def test_an_issue_far_up_the_channel_is_read_too(slack, heard, ana, general, place):
    issue = ana.say(general, "Long ago", age=90_000)
    for _ in range(120):
        ana.say(general, "Since then", age=7_200)
    ana.say(general, "Just now", issue["ts"])
    heard.known_places = [place.model_copy(update={"thread": ts}) for ts in ("1.0", issue["ts"])]
    async with slack.connected(heard):
        assert (await heard.next()).text == "Just now"


async def test_what_was_said_before_the_invitation_is_left_alone(fake, slack, heard, ana):
    channel = fake.channel("new", with_bot=False)
    ana.say(channel, "@skeptic before")
    ana.invite_bot(channel)
    ana.say(channel, "@skeptic after")
    async with slack.connected(heard):
        assert [(await heard.next()).kind, (await heard.next()).text] == [
            "joined",
            "@skeptic after",
        ]


async def test_an_event_is_acknowledged_only_once_it_is_safe(
    fake, chat, heard, ana, general, caplog
):
    async def fail(event):
        raise OSError(event.text)

    heard.receive = fail
    ana.say(general, "Confidential")
    await until(lambda: "OSError" in caplog.text)
    assert fake.unacknowledged
    assert "Confidential" not in caplog.text


@pytest.mark.parametrize(
    ("tokens", "blamed"),
    [(("xoxb-old", APP_TOKEN), "SLACK_BOT_TOKEN"), ((BOT_TOKEN, "xapp-old"), "SLACK_APP_TOKEN")],
)
async def test_a_wrong_token_stops_the_start(fake, heard, tokens, blamed):
    with pytest.raises(LabmatesError, match=f"Slack refused {blamed}"):
        async with Slack(*tokens, fake.api_url).connected(heard):
            pass


def samples():
    return sorted(Path(os.environ["LABMATES_TEST_DATA"], "specs/slack-payloads").glob("*/*.json"))


@pytest.mark.skipif("LABMATES_TEST_DATA" not in os.environ, reason="needs Slack's sample payloads")
async def test_slacks_sample_payloads_are_handled(fake, chat, heard, ana, general, caplog):
    origin = json.dumps({"command": "/why", "channel": general.id})
    ids = dict.fromkeys(["channel", "channel_id"], general.id) | {"user": ana.id, "user_id": ana.id}
    ids |= dict.fromkeys(["ts", "deleted_ts", "trigger_id"], fake.state.new_ts())
    ids |= {"reaction": "+1", "command": "/labmates", "private_metadata": origin, "value": "/why"}
    ids |= {
        "callback_id": "why",
        "action_id": "more",
        "response_url": f"{fake.state.url}respond/a/b/c",
    }

    def filled(value, name=""):
        """The samples' values are blank."""
        if isinstance(value, dict):
            return {k: filled(v, name if k == "id" else k) for k, v in value.items()}
        return (
            [filled(it) for it in value]
            if isinstance(value, list)
            else value or ids.get(name, value)
        )

    for sample in samples():
        if sample.stem != "ViewClosedPayload":  # Sent only to apps that ask.
            payload = filled(json.loads(sample.read_text()))
            payload |= {"type": "event_callback"} if "event" in payload else {}
            kind = "events_api" if "event" in payload else "interactive"
            fake.emit("slash_commands" if "command" in payload else kind, payload)
    await until(lambda: not fake.unacknowledged)
    assert {event.kind for event in heard.seen} == {"said", "deleted", "reacted", "invoked"}
    assert "ERROR" not in caplog.text
