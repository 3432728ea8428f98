"""Writing sessions."""

import re

import pytest

from labmates.bot.features.writing.genres import GENRES
from tests.fakes.model import failure

in_chat = pytest.mark.platforms("slack", "discord")
PROMPT = "Should school start later?"
DRAFT = "School should start at ten, because teenagers sleep late. " * 6


def suggesting(asked):
    if first := re.search(r"(\w+) has just answered", asked.prompt):
        return {"text": f"{first[1]} has a point. Also look at your ending."}
    return {"text": "Who would disagree with you?"}


async def test_a_whole_writing_session(lab):
    lab.model.on("Suggestion", suggesting)
    opening = await lab.say(f"/write argument {PROMPT}")
    assert "Challenger" in opening.text
    assert "Logician" in opening.text
    assert (await lab.say(DRAFT)).posts == []
    assert (await lab.say("back in a minute")).posts == []
    assert lab.model.requests == []

    first, second = (await lab.say("Is it convincing?")).posts
    assert {first.persona, second.persona} == {"Challenger", "Logician"}
    assert second.text.startswith(first.persona)
    assert all("teenagers sleep late" in asked.prompt for asked in lab.model.requests)

    await lab.say("Draft: Buses cannot run twice.")
    assert (await lab.say("@logician and now")).speakers == ["Logician"]
    assert "Buses cannot run twice" in lab.model.requests[-1].prompt
    assert "teenagers" not in lab.model.requests[-1].prompt
    assert len((await lab.press(opening, "Feedback")).posts) == 2

    parts = GENRES["argument"].rubric
    ratings = [{"part": part, "reason": "Thin.", "score": 2} for part in parts]
    lab.model.on("Ratings", {"ratings": ratings})
    scored = (await lab.say("/write score"))[-1]
    assert scored.private
    assert "12 of 30" in scored.text
    assert "Counter-arguments: 2/5" in scored.text


async def test_a_story_from_a_file_with_a_single_partner(lab):
    story = {"story.txt": b"The lighthouse went out on a Tuesday."}
    await lab.say("@labmates /write story --single", files=story)
    assert (await lab.say("any thoughts?")).speakers == ["Partner"]
    assert "lighthouse" in lab.model.requests[-1].prompt
    assert lab.export()["papers"] == []


async def test_two_listed_models_get_a_role_each(lab):
    await lab.restart(LABMATES_MODELS="openai/other")
    lab.model.on("Suggestion", suggesting)
    await lab.say(f"/write story {DRAFT}")
    assert (await lab.say("help")).speakers == ["Editor", "Muse"]
    assert sorted(asked.body["model"] for asked in lab.model.requests) == ["other", "scripted"]


@pytest.mark.platforms("terminal")
async def test_a_wordy_model_is_held_to_fifty_words_in_whole_sentences(lab):
    long = {
        "a": "Look again at how the second half of it begins. " * 9,
        "b": "Who pays for all this? " * 20,
    }
    lab.model.on(
        "Suggestion", lambda r: {"text": long["b" if "just answered" in r.prompt else "a"]}
    )
    await lab.say(f"/write argument {DRAFT}")
    first, second = (await lab.say("help")).posts
    assert (len(first.text.split()), first.text[-7:]) == (50, "begins.")
    assert (len(second.text.split()), second.text[-5:]) == (50, "this?")
    assert first.persona in second.text


async def test_one_partner_answers_though_the_other_fails(lab):
    lab.model.on(
        "Suggestion", lambda asked: failure(401) if "You are Muse" in asked.prompt else None
    )
    await lab.say(f"/write story {DRAFT}")
    news = await lab.say("help")
    assert news.speakers == ["Editor"]
    assert "Muse could not answer" in news.text


@in_chat
async def test_a_session_is_its_writers_and_a_deleted_draft_is_gone(lab):
    opening = await lab.say(f"/write argument {PROMPT}", by="Ben")
    await lab.say(DRAFT, by="Ben")
    draft = lab.sent
    assert await lab.say("Is that all?", by="Cleo") == []
    assert "someone else's" in (await lab.say("@logician is it?", by="Cleo")).text
    assert "managers" in (await lab.press(opening, "Score", by="Cleo")).text

    await lab.delete(draft)
    assert "no draft" in (await lab.say("/write score", by="Ben")).text


@pytest.mark.platforms("slack")
async def test_a_teacher_sees_how_alike_the_ideas_are(lab):
    def key_points(asked):
        subject = re.search(r"About (\w+)", asked.prompt)[1]
        return {"points": [f"{subject} {claim}" for claim in ("matter", "cost money", "are late")]}

    lab.model.on("KeyPoints", key_points)
    subjects = ["buses", "buses", "buses", "sleep", "football", "parents"]
    for number, subject in enumerate(subjects):
        await lab.leave_issue()
        student = f"Student{number}"
        await lab.say(f"/write argument {PROMPT}{' --single' * (number < 3)}", by=student)
        await lab.say(f"Draft: About {subject}.", by=student)

    assert "managers" in (await lab.say("/write similarity", by="Student0")).text
    for _ in range(2):
        shown = (await lab.say("/write similarity")).text
    one, two = map(float, re.findall(r"partners?, 3 essays: ([\d.]+) \(", shown))
    assert one > two + 0.2
    assert len(lab.model.asked("KeyPoints")) == len(subjects)
