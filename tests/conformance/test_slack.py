"""What is particular to Slack, and the faults that lose and double no reply there."""

import pytest

from labmates.adapters.slack.emoji import character
from tests.conformance.papers import TUTORING
from tests.waiting import until

pytestmark = pytest.mark.platforms("slack")
QUESTION = "@statistician is n=12 enough?"


@pytest.fixture
def fake(lab):
    return lab.driver.fake


@pytest.fixture
def ana(lab):
    return lab.driver.person("Ana")


@pytest.fixture
def general(lab):
    return lab.driver.channel("general")


async def settled(lab):
    await until(lambda: not lab.driver.fake.unacknowledged)
    return await lab.settle()


async def test_an_invited_bot_introduces_its_panel_once(lab, fake, ana):
    channel = fake.channel("secret", "group", with_bot=False)
    ana.invite_bot(channel)
    (introduction,) = await settled(lab)
    assert "@methodologist, @statistician, @skeptic" in introduction.text
    await lab.restart()
    assert await lab.settle() == []

    assert "<!subteam^" in ana.say(channel, QUESTION)["text"]
    assert (await settled(lab)).speakers == ["Statistician"]


async def test_each_persona_has_an_icon_of_its_own(lab):
    icons = {seen.native["icons"]["emoji"] for seen in await lab.say("@panel is n=12 enough?")}
    assert len({character(icon.strip(":")) for icon in icons} - {None}) == 3


async def test_a_shortcut_runs_on_its_post(lab, fake, ana, general):
    (answer,) = await lab.say(QUESTION)
    await lab.say("@skeptic and you?")
    ana.use_shortcut(general, answer.native, "why")
    (confirmation,) = await settled(lab)
    assert "It matters to the statistician." in (await lab.submit(confirmation)).text


async def test_an_event_delivered_twice_is_answered_once(lab, fake, ana, general):
    ana.say(general, QUESTION)
    envelope = fake.envelopes[-1]
    fake.deliver_again(envelope)
    assert (await settled(lab)).speakers == ["Statistician"]
    fake.deliver_again(envelope)
    assert await settled(lab) == []


async def test_a_mention_seen_as_two_events_is_answered_once(lab, fake, ana, general):
    fake.state.manifest["settings"]["event_subscriptions"]["bot_events"].append("app_mention")
    message = ana.say(general, "@labmates is n=12 enough?")
    fake.state.event("app_mention", {**message, "type": "app_mention", "channel": general.id})
    fake.state.change(general, {**message, "attachments": [{"title": "A link's preview"}]})
    assert (await settled(lab)).speakers == ["Methodologist", "Skeptic", "Statistician"]


@pytest.mark.parametrize(
    ("outcome", "after"), [(429, False), (500, False), (503, True), ("drop", False), ("drop", True)]
)
async def test_a_failed_post_appears_once(lab, fake, outcome, after):
    fake.fail("chat.postMessage", outcome, after)
    news = await lab.say("@statistician @skeptic is n=12 enough?")
    assert len(news) == 2
    assert len(lab.model.asked()) == 2
    assert [await lab.driver.reactions(seen) for seen in news] == [{"💡"}] * 2
    assert await lab.driver.reactions(lab.sent) == set()


async def test_a_long_outage_ends_in_a_retry_that_costs_no_model_call(lab, fake):
    for _ in range(6):
        fake.fail("chat.postMessage", 503)
    news = await lab.say(QUESTION)
    assert "Statistician could not answer. Slack is having trouble" in news.text
    assert (await lab.press(news, "Retry")).speakers == ["Statistician"]
    assert len(lab.model.asked()) == 1


async def test_a_mention_on_a_dropped_socket_is_answered(lab, fake, ana, general):
    fake.ask_to_reconnect()
    fake.silence_socket(answers_pings=True)
    ana.say(general, QUESTION)
    await until(lambda: lab.driver.catch_ups == 2)
    assert (await lab.settle()).speakers == ["Statistician"]


async def test_mentions_made_while_it_was_down_are_answered_if_recent(lab, fake, ana, general):
    await lab.stop()
    ana.say(general, "@skeptic is it too late?", age=3_700)
    ana.say(general, QUESTION, age=3_000, files=[fake.state.new_file("study.pdf", TUTORING)])
    await lab.start()
    (answer,) = await lab.settle()
    assert answer.persona == "Statistician"
    assert "Peer Tutoring" in answer.text
    await lab.restart()
    assert await lab.settle() == []


async def test_catching_up_answers_nothing_that_was_passed_over(lab, ana, general):
    await lab.say("Planning the pilot")
    lab.thread = lab.sent.thread
    await lab.say("I think twelve is fine, is it not?")
    await lab.say("Or twenty?")
    assert (await lab.edit(lab.sent, "Or twenty, @statistician?")).speakers == ["Statistician"]
    await lab.restart()
    assert await lab.settle() == []
    assert len(lab.posts()) == 4


async def test_a_working_mark_left_behind_is_cleared(lab, fake):
    fake.fail("reactions.remove", "fatal_error")
    fake.fail("reactions.remove", "fatal_error")
    fake.fail("reactions.remove", "fatal_error")
    await lab.say(QUESTION)
    assert await lab.driver.reactions(lab.sent) == {"👀"}
    await lab.restart()
    assert await lab.driver.reactions(lab.sent) == set()


@pytest.mark.parametrize(
    "cause", ["thread is locked", "channel is archived", "not in this channel"]
)
async def test_the_asker_hears_why_a_reply_could_not_be_posted(lab, ana, general, cause):
    lab.model.hold()
    await lab.say(QUESTION, wait=False)
    await until(lab.model.asked)
    general.messages[lab.thread]["is_locked"] = "locked" in cause
    general.archived = "archived" in cause
    if "not in" in cause:
        ana.remove_bot(general)
    lab.model.release()
    (told,) = await lab.settle()
    assert told.private
    assert cause in told.text


async def test_a_question_deleted_meanwhile_gets_no_answer(lab, ana, general):
    lab.model.hold()
    await lab.say(QUESTION, wait=False)
    await until(lab.model.asked)
    await lab.driver.delete(lab.sent)
    await until(lambda: not lab.posts())
    lab.model.release()
    assert await lab.settle() == []


async def test_a_missing_scope_is_named(lab, fake, caplog):
    fake.state.scopes -= {"files:read", "reactions:write"}
    news = await lab.say(QUESTION, files={"study.pdf": TUTORING})
    assert news.speakers == ["Statistician"]
    assert "lacks files:read" in news.text
    assert "lacks reactions:write" in caplog.text
    fake.state.scopes.remove("chat:write")
    assert await lab.say(QUESTION) == []
    assert "lacks chat:write" in caplog.text


async def test_another_bot_that_answers_it_starts_no_loop(lab, fake, general):
    await lab.say(QUESTION)
    fake.state.add(general, lab.thread, bot_id="B0OTHER", user="U0OTHER", text="@statistician why?")
    assert await settled(lab) == []


async def test_a_model_cannot_ping(lab, fake, ana):
    lab.model.on("Answer", {"text": f"<!channel> @here <@{ana.id}> [all](!everyone)"})
    assert f"<!channel> @here <@{ana.id}> all" in (await lab.say(QUESTION)).text
    assert fake.violations == []


async def test_a_message_that_names_a_command_says_how_slack_takes_it(lab):
    assert "@labmates /start" in (await lab.say("/notepad")).text
    assert "Did you mean /map?" in (mistyped := await lab.say("/mpa")).text
    assert "@labmates /map" in mistyped.text
    lab.model.on("Answer", {"text": "Try /map for that."})
    assert "@labmates" not in (await lab.say(QUESTION)).text
