"""Who may do what, and how much."""

import re

import pytest

from tests.conformance.papers import SOIL
from tests.fakes.model import failure

pytestmark = pytest.mark.platforms("slack", "discord")


async def test_at_a_persons_limit_one_private_message_says_when_it_lifts(lab):
    await lab.restart(LABMATES_MAX_PERSON_HOURLY_REPLIES="2")
    answered = await lab.say("@statistician @skeptic is n=12 enough?", by="Ben")
    [told] = await lab.say("@skeptic and twenty?", by="Ben")

    assert told.private
    assert re.search(r"your hourly limit of 2 .* lifts at \d\d:\d\d", told.text)
    assert await lab.say("@skeptic and thirty?", by="Ben") == []
    form = await lab.press(answered, "Reply", by="Ben")
    assert not (await lab.submit(form, {"text": "And forty?"}, by="Ben")).posts
    assert len(lab.model.asked()) == 2
    assert (await lab.say("@skeptic and fifty?", by="Chloe")).speakers == ["Skeptic"]


async def test_past_the_limit_a_mention_opens_no_issue_and_stores_no_file(lab):
    await lab.restart(LABMATES_MAX_PERSON_DAILY_REPLIES="1")
    await lab.say("@skeptic is n=12 enough?")
    lab.move_to("other")
    news = await lab.say("@skeptic and this?", files={"soil.md": SOIL})

    assert "your daily limit" in news.text
    assert (len(lab.export()["issues"]), lab.export()["papers"]) == (1, [])


@pytest.mark.parametrize(
    ("variable", "told", "elsewhere"),
    [("PROJECT_DAILY", "this project's daily", ["Skeptic"]), ("DAILY", "the bot's daily", [])],
)
async def test_the_wider_limits_count_everyone_and_outlast_a_restart(
    lab, variable, told, elsewhere
):
    await lab.say("@skeptic is n=12 enough?")
    await lab.restart(**{f"LABMATES_MAX_{variable}_REPLIES": "1"})
    assert told in (await lab.say("@skeptic and twenty?", by="Ben")).text
    lab.move_to("other")
    assert (await lab.say("@skeptic and thirty?", by="Chloe")).speakers == elsewhere


async def test_retry_counts_against_the_limit_of_whoever_presses(lab):
    await lab.restart(LABMATES_MAX_PERSON_HOURLY_REPLIES="1")
    lab.model.on("Answer", lambda _: failure(401))
    failed = await lab.say("@skeptic is n=12 enough?")
    lab.model.on("Answer", None)
    assert "your hourly limit" in (await lab.press(failed, "Retry")).text
    assert (await lab.press(failed, "Retry", by="Ben")).speakers == ["Skeptic"]


async def test_too_many_personas_or_characters_are_refused_before_anything_is_kept(lab):
    await lab.restart(LABMATES_MAX_PERSONAS="2", LABMATES_MAX_MESSAGE_CHARACTERS="100")
    assert "at most 2 answer" in (await lab.say("@panel is n=12 enough?")).text
    await lab.leave_issue()
    assert "the limit is 100" in (await lab.say("@skeptic " + "why " * 30)).text
    assert (lab.model.requests, lab.posts()) == ([], [])


async def test_a_button_is_checked_for_whoever_presses_it(lab):
    await lab.say("@biologist when does nitrate peak?", by="Ben", files={"soil.md": SOIL})
    newer = SOIL.replace(b"two weeks", b"ten days")
    asked = await lab.say("@biologist and now?", by="Chloe", files={"soil_v2.md": newer})
    refused = await lab.press(asked, "Replace", by="Chloe")

    assert "manager" in refused.text
    assert len(lab.export()["papers"]) == 2


async def test_members_may_add_to_the_library_on_slack_but_not_on_discord(lab, platform):
    news = await lab.say("/library add", by="Ben", files={"soil.md": SOIL})
    assert len(lab.export()["papers"]) == (platform == "slack")
    assert ("Only this project's managers" in news.text) == (platform == "discord")


async def test_the_operator_names_managers_and_everyone_manages_their_own_conversation(lab):
    await lab.restart(LABMATES_MANAGERS=str(lab.driver.person("Ben").id))
    assert "Time zone" in (await lab.say("/settings", by="Ben")).text
    assert "Only this project's managers" in (await lab.say("/settings", by="Chloe")).text
    lab.move_to("direct")
    assert "Time zone" in (await lab.say("/settings", by="Chloe")).text


async def test_the_operator_can_limit_the_bot_to_named_channels(lab):
    await lab.say("@skeptic is n=12 enough?")
    await lab.restart(LABMATES_CHANNELS=lab.project().channel.id)
    assert (await lab.say("@skeptic and twenty?")).speakers == ["Skeptic"]
    lab.move_to("other")
    assert await lab.say("@skeptic and here?") == []
    assert "operator has not allowed it" in (await lab.say("/help")).text


async def test_the_operator_can_limit_the_bot_to_named_workspaces_and_servers(lab):
    await lab.restart(LABMATES_SPACES="12345")
    for channel in "general", "direct":
        lab.move_to(channel)
        assert await lab.say("@skeptic is n=12 enough?") == []
    assert lab.model.requests == []
