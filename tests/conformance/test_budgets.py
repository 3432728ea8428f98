"""The day's budget, `/usage`, the fallback model, and a restart of the database."""

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from labmates.bot import upkeep
from labmates.storage import outages
from tests.fakes.model import FakeModel, failure

PRICED = "openai/gpt-4o"
"""At its prices, the scripted model's 120 tokens cost $0.00045."""


async def test_usage_counts_by_persona_and_feature_in_this_project_alone(lab):
    await lab.restart(LABMATES_MODEL=PRICED)
    await lab.say("@ethicist do we need consent?")
    lab.move_to("other")
    await lab.say("@skeptic @statistician is n=12 enough?")
    shown = (await lab.say("/usage")).text

    for expected in ("2 calls, 240 tokens, $0.0009", "skeptic", "reply", "of $25.00"):
        assert expected in shown
    assert "ethicist" not in shown


@pytest.mark.parametrize(
    "cap", [{"LABMATES_MAX_DAILY_DOLLARS": "0.0008"}, {"LABMATES_MAX_DAILY_TOKENS": "200"}]
)
async def test_no_call_is_made_past_the_days_budget_even_after_a_restart(lab, cap):
    await lab.restart(LABMATES_MODEL=PRICED, **cap)
    await lab.say("@skeptic is n=12 enough?")
    await lab.say("@skeptic and twenty?")
    assert len(lab.model.requests) == 2  # None for labels, which are background work.

    await lab.restart(LABMATES_MODEL=PRICED, **cap)
    (refusal,) = await lab.say("@panel and thirty?")
    assert next(iter(cap)) in refusal.text
    assert len(lab.model.requests) == 2


async def test_the_fallback_takes_over_and_gets_no_key_of_the_first(lab):
    lab.model.on("Answer", lambda _: failure(401))
    async with FakeModel() as second:
        await lab.restart(
            LABMATES_API_KEY="first-key",
            LABMATES_FALLBACK_MODEL="openai/second",
            LABMATES_FALLBACK_API_BASE=second.url,
        )
        assert (await lab.say("@skeptic is n=12 enough?")).speakers == ["Skeptic"]
        tried = len(lab.model.requests)
        assert (await lab.say("@skeptic and twenty?")).speakers == ["Skeptic"]

    assert len(lab.model.requests) == tried
    assert "first-key" not in str(second.requests[0].headers)


@pytest.mark.parametrize("lost_at", ["INSERT INTO arrivals", "INSERT INTO replies", "UPDATE deliv"])
async def test_a_lost_database_costs_no_reply_and_doubles_none(lab, monkeypatch, lost_at):
    await lab.say("/help")
    monkeypatch.setattr(outages, "PAUSE_SECONDS", 0.01)
    faults = [OperationalError("", None, ConnectionError())]

    @event.listens_for(lab.bot.services.database.engine, "before_cursor_execute")
    def drop(_connection, _cursor, statement, *_):
        if faults and statement.startswith(lost_at):
            raise faults.pop()

    news = await lab.say("@skeptic is n=12 enough?")
    assert not faults
    assert {seen.persona for seen in news} == {"Skeptic"}
    assert len(lab.posts(human=False)) == 1
    assert len(news) == 1 or not lab.driver.public  # A terminal cannot look for what it printed.


@pytest.mark.platforms("slack")
async def test_finished_work_is_pruned_and_the_record_is_not(lab, monkeypatch):
    from dbos import DBOS

    await lab.say("@skeptic is n=12 enough?")
    await upkeep.prune(lab.bot.services)
    assert await DBOS.list_workflows_async()

    monkeypatch.setattr(upkeep, "KEPT_FOR", -upkeep.KEPT_FOR)
    await upkeep.prune(lab.bot.services)
    assert await DBOS.list_workflows_async() == []
    assert {arrival["key"] for arrival in lab.export()["arrivals"]} <= {"joined"}
    assert len(lab.posts()) == 2
