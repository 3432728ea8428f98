"""The digest tells a project what it missed, once."""

import asyncio
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from labmates.bot.features.digest.sending import scheduled_digest
from labmates.bot.features.digest.setting import DIGEST
from labmates.bot.preferences import PAUSE, STUDY_CHANNEL, TIME_ZONE
from labmates.bot.project import Project
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue
from labmates.storage.tables.overviews import Digest
from tests.conformance.test_maps import dispute
from tests.fakes.model import failure
from tests.waiting import until

in_chat = pytest.mark.platforms("slack", "discord")


def coming(lab, zone="UTC"):
    digest = lab.project().records.first(Digest, ~Digest.done)
    return digest and f"{digest.slot.astimezone(ZoneInfo(zone)):%a %H:%M}"


def let_pass(lab, time):
    """Make it so long after the coming slot."""
    assert lab.project().records.update(Digest, ~Digest.done, slot=now() - time) == 1


async def tick(lab):
    await lab.bot.start_due()
    return await lab.settle()


async def test_a_digest_says_where_each_issue_stands_and_then_waits_for_new_posts(lab):
    lab.model.on("Reading", {"summary": "The size is disputed. Nobody has the data. A third."})
    await dispute(lab)
    lab.model.on("Answer", {"act": "QUESTION", "summary": "Who consented?"})
    await lab.say("@ethicist anything else?")
    await lab.leave_issue()
    news = await lab.say("/digest")

    assert "6 new posts in 1 issue" in news.text
    assert "The size is disputed. Nobody has the data.\n" in news.text
    assert "(1 claim, 1 rebuttal, 1 question)" in news.text
    assert "Contested: Twelve is enough" in news.text
    assert "Open: Who consented?" in news.text
    assert set(news.files) == {"map.png", "map.html"}
    again = await lab.say("/digest")
    assert "no new posts" in again.text
    assert not again.files


async def test_five_issues_are_told_the_rest_counted_and_no_decision_is_missed(lab):
    for number in range(7):
        await lab.say(f"{'@panel' if number > 1 else '@skeptic'} question {number}?")
        await lab.leave_issue()
    decided = {"decision": "Use 40 sections", "decided_at": now()}
    lab.project().records.update(Issue, Issue.title.in_(["question 0?", "question 6?"]), **decided)
    text = (await lab.say("/digest")).text

    assert [f"question {number}?" in text for number in range(1, 7)] == [False] + [True] * 5
    assert "2 more issues had new posts" in text
    assert "Decided: Use 40 sections" in text
    assert "question 0?" in text.partition("Also decided")[2]


async def test_with_the_model_down_it_goes_out_from_stored_summaries(lab):
    lab.model.on("Reading", lambda _: failure(401))
    await lab.say("@statistician is twelve enough?")
    await lab.leave_issue()
    news = await lab.say("/digest")

    assert "Statistician: The statistician has a point" in news.text
    assert "map.png" in news.files


async def test_the_schedule_changes_and_an_unclear_one_leaves_it(lab):
    news = await lab.say("/digest daily 9am Europe/Berlin")
    assert "every day at 09:00, Europe/Berlin time" in news.text
    await lab.say("/digest fri 16:30")
    assert coming(lab, "Europe/Berlin") == "Fri 16:30"

    assert "Try /digest daily 9am" in (await lab.say("/digest every other week")).text
    await tick(lab)
    assert coming(lab, "Europe/Berlin") == "Fri 16:30"
    assert "is off" in (await lab.say("/digest off")).text
    assert coming(lab) is None


@in_chat
async def test_it_is_on_mondays_in_the_projects_zone_unless_a_manager_says_otherwise(lab):
    assert "managers" in (await lab.say("/digest off", by="Ben")).text
    lab.project().change_setting(TIME_ZONE, "Asia/Tokyo")
    await tick(lab)
    assert coming(lab, "Asia/Tokyo") == "Mon 09:00"

    lab.project().change_setting(DIGEST, "tue 10am")
    await tick(lab)
    assert coming(lab, "Asia/Tokyo") == "Tue 10:00"
    lab.project().change_setting(STUDY_CHANNEL, "on")
    await tick(lab)
    assert coming(lab) is None


async def test_a_direct_conversation_gets_none_unasked(lab):
    lab.move_to("direct")
    await lab.say("@skeptic is twelve enough?")
    await tick(lab)
    assert coming(lab) is None


@in_chat
async def test_after_weeks_away_the_scheduler_sends_one_digest_whatever_restarts(lab):
    await lab.say("@skeptic is twelve enough?")
    await tick(lab)
    lab.model.hold()
    let_pass(lab, timedelta(weeks=3))
    await lab.restart()
    await until(lambda: lab.model.asked("Reading"))
    await lab.restart()
    lab.model.release()

    assert (await lab.settle()).text.count("Digest · 2 new posts") == 1
    await lab.restart()
    assert not await tick(lab)
    let_pass(lab, timedelta(seconds=1))
    assert not await tick(lab), "There are no new posts"
    assert coming(lab)


@in_chat
async def test_two_workers_that_take_one_slot_send_one_digest(lab):
    await lab.say("@skeptic is twelve enough?")
    await tick(lab)
    records = lab.project().records
    workers = [Project(lab.bot.services, records.project()) for _ in range(2)]
    lab.project().chat.settle_seconds = 3
    await asyncio.gather(*(scheduled_digest(w, records.last(Digest).id) for w in workers))

    assert (await lab.settle()).text.count("Digest · ") == 1


async def test_a_digest_waits_for_a_pause_to_end(lab):
    await lab.say("/digest daily")
    await lab.say("@skeptic is twelve enough?")
    let_pass(lab, timedelta(minutes=1))
    lab.project().change_setting(PAUSE, (now() + timedelta(hours=1)).isoformat())
    assert not await tick(lab)

    lab.project().change_setting(PAUSE, "")
    assert "Digest" in (await tick(lab)).text
