"""Edits, deletions and reactions."""

import json

import pytest

from tests.conformance.papers import SOIL
from tests.waiting import until

pytestmark = pytest.mark.platforms("slack", "discord")


async def test_an_edit_updates_the_record_and_nobody_answers(lab):
    await lab.say("@skeptic is n=12 enough?")
    assert await lab.edit(lab.sent, "@skeptic @ethicist is n=21 enough?") == []
    assert lab.posts()[0]["text"] == "@skeptic @ethicist is n=21 enough?"
    assert "n=12" not in json.dumps(lab.export())


@pytest.mark.parametrize("first", ["Is n=12 enough?", "@skeptik is n=12 enough?"])
async def test_an_edit_that_adds_the_first_valid_mention_is_answered_once(lab, first):
    await lab.say(first)
    assert (await lab.edit(lab.sent, "@skeptic is n=12 enough?")).speakers == ["Skeptic"]
    await lab.edit(lab.sent, "Is n=12 enough?")
    assert await lab.edit(lab.sent, "@skeptic is n=12 enough?") == []
    await lab.restart()
    assert await lab.settle() == []


async def test_an_edit_that_summons_is_answered_though_the_bot_crashes(lab):
    await lab.say("@statistician is n=12 enough?")
    await lab.say("/quiet")
    await lab.say("Or is it too few?")
    lab.model.hold()
    await lab.driver.edit(lab.sent, "@skeptic or is it too few?")
    await until(lambda: lab.model.asked(persona="skeptic"))
    await lab.stop()
    lab.model.release()
    await lab.start()
    assert (await lab.settle()).speakers == ["Skeptic"]


async def test_a_deleted_question_takes_its_answers_and_its_file_along(lab):
    news = await lab.say("@biologist is the zebrafish idea good?", files={"soil.md": SOIL})
    assert await lab.delete(lab.sent) == []

    assert not await lab.driver.exists(news.posts[0])
    stored = json.dumps(lab.export())
    for gone in ("zebrafish", "snow melts", "of the biologist"):
        assert gone not in stored
    await lab.restart()
    assert await lab.settle() == []


async def test_deleting_one_post_leaves_the_rest_of_the_issue(lab):
    first = await lab.say("@skeptic is n=12 enough?")
    second = await lab.say("@ethicist what about the zebrafish?")
    await lab.delete(lab.sent)

    assert await lab.driver.exists(first.posts[0])
    assert not await lab.driver.exists(second.posts[0])
    assert [post["author"] for post in lab.posts()] == ["Ana", "skeptic"]
    await lab.say("@skeptic and twenty?")
    assert "zebrafish" not in lab.model.asked()[-1].prompt


async def test_a_question_deleted_while_the_persona_thinks_gets_no_answer(lab):
    lab.model.hold()
    await lab.say("@skeptic is n=12 enough?", wait=False)
    await until(lab.model.asked)
    await lab.driver.delete(lab.sent)
    await until(lambda: not lab.posts())
    lab.model.release()
    assert await lab.settle() == []
    assert lab.posts() == []


async def test_votes_count_once_for_each_person_and_can_be_taken_back(lab):
    [post] = await lab.say("@skeptic is n=12 enough?")
    await lab.react(post, "👍")
    await lab.react(post, "👍", by="Ben")
    await lab.react(post, "👎", by="Chloe")
    await lab.react(post, "🎉", by="Chloe")
    assert await lab.react(post, "👍", by="Ben", added=False) == []
    assert sorted(vote["value"] for vote in lab.export()["votes"]) == [-1, 1]


async def test_an_acts_reaction_counts_only_on_ones_own_post(lab):
    await lab.say("@skeptic is n=12 enough?")
    await lab.say("Twelve was enough last year.", by="Ben")
    await lab.react(lab.sent, "❓", by="Chloe")
    assert lab.posts(author="Ben")[0]["act"] != "QUESTION"
    await lab.react(lab.sent, "⚔️", by="Ben")
    assert lab.posts(author="Ben")[0]["act"] == "REBUT"

    label = {"post": f"P{lab.posts()[-1]['id']}", "act": "CLAIM", "keywords": [], "summary": "So"}
    lab.model.on("Reading", {"labels": [label | {"codes": []}]})
    bens = lab.sent
    await lab.say("@skeptic is he right?")
    assert lab.posts(author="Ben")[0]["act"] == "REBUT"
    await lab.react(bens, "⚔️", by="Ben", added=False)
    assert lab.posts(author="Ben")[0]["act"] == "CLAIM"
