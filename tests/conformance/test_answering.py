"""Personas answer, from real pages, under their own names."""

import asyncio

import pytest

from tests.conformance.papers import SOIL, TUTORING
from tests.fakes.files import make_pdf, make_picture
from tests.fakes.model import failure
from tests.waiting import until


async def test_mentioned_personas_answer_from_the_attached_paper(lab):
    lab.model.on("Answer", {"text": "They chose the course [S2].", "citations": ["S2"]})
    news = await lab.say("@statistician @Skeptic, is it sound?", files={"study.pdf": TUTORING})

    assert news.speakers == ["Skeptic", "Statistician"]
    for seen in news.posts:
        assert "💡 Claim" in seen.text
        assert "They chose the course [1]." in seen.text
        assert "[1] Peer Tutoring and Exam Scores (the group's own draft), p. 2" in seen.text
    question, *answers = lab.posts()
    assert (question["human"], question["act"]) == (True, "ISSUE")
    for answer in answers:
        assert answer["parent"] == question["id"]
        assert answer["citations"][0]["page"] == 2
        assert "Nobody was randomised" in answer["citations"][0]["passage"]
    assert len(lab.model.requests) == 2


async def test_personas_think_at_once_and_are_told_apart(lab):
    lab.model.hold()
    await lab.say("@panel is n=12 enough?", wait=False)
    await until(lambda: len(lab.model.asked()) == 3)
    lab.model.release()

    assert (await lab.settle()).speakers == ["Methodologist", "Skeptic", "Statistician"]
    objectors = [r.persona for r in lab.model.asked() if "strongest objection" in r.prompt]
    assert objectors == ["skeptic"]
    assert "unseen by you: Methodologist" in lab.model.asked(persona="skeptic")[0].prompt


async def test_a_follow_up_goes_to_the_first_asked_unless_it_names_another(lab):
    await lab.say("@statistician @ethicist is n=12 enough?")
    assert (await lab.say("And with twenty?")).speakers == ["Statistician"]
    assert (await lab.say("Ethicist, do you agree?")).speakers == ["Ethicist"]
    assert await lab.say("Thanks!") == []
    await lab.say("/quiet")
    assert await lab.say("And with thirty?") == []
    assert lab.posts()[-1]["text"] == "And with thirty?"


async def test_messages_sent_while_a_persona_thinks_get_one_reply_together(lab):
    lab.model.hold()
    await lab.say("@statistician is n=12 enough?", wait=False)
    await until(lab.model.asked)
    for count, text in enumerate(["It is a pilot.", "And the effect is large."], 2):
        await lab.say(text, wait=False)
        await until(lambda count=count: len(lab.export()["replies"]) == count)
    lab.model.release()

    assert (await lab.settle()).speakers == ["Statistician"] * 2
    prompt = lab.model.asked()[-1].prompt
    assert "It is a pilot." in prompt
    assert "And the effect is large." in prompt


async def test_the_reply_button_reaches_that_persona(lab):
    news = await lab.say("@statistician @skeptic is n=12 enough?")
    skeptic = next(seen for seen in news if seen.persona == "Skeptic")
    answered = await lab.submit(await lab.press(skeptic, "Reply"), {"text": "What would do?"})

    assert answered.speakers == ["Skeptic"]
    assert lab.posts(text="What would do?")[0]["parent"] == lab.posts(author="skeptic")[0]["id"]


async def test_a_failing_persona_says_so_and_can_be_retried(lab):
    lab.model.on("Answer", lambda asked: failure(401) if asked.persona == "skeptic" else None)
    news = await lab.say("@statistician @skeptic is n=12 enough?")
    assert news.speakers == ["Statistician"]
    assert "Skeptic could not answer. The key" in news.text

    lab.model.on("Answer", None)
    assert (await lab.press(news, "Retry")).speakers == ["Skeptic"]
    assert "tried again" in (await lab.press(news, "Retry")).text
    assert len(lab.posts(author="skeptic")) == 1


async def test_a_mistyped_handle_gets_a_suggestion_and_the_others_answer(lab):
    news = await lab.say("@statistican @skeptic is n=12 enough?")
    assert "Did you mean @statistician?" in news.text
    assert news.speakers == ["Skeptic"]


async def test_an_unreadable_file_is_named_to_asker_and_persona(lab):
    news = await lab.say("@skeptic sound?", files={"scan.pdf": make_pdf([""])})
    assert "scan.pdf is a scan" in news.text
    assert "scan.pdf is a scan" in lab.model.asked()[0].prompt
    assert news.speakers == ["Skeptic"]


@pytest.mark.parametrize("sees", [True, False])
async def test_a_picture_goes_only_to_a_model_that_takes_it(lab, sees):
    await lab.restart(LABMATES_MODEL_SEES_PICTURES=str(sees))
    news = await lab.say("@statistician what is wrong here?", files={"plot.png": make_picture()})

    (asked,) = lab.model.asked()
    assert ("data:image/png" in str(asked.body)) == sees
    assert ("You cannot see plot.png" in asked.prompt) != sees
    assert ("plot.png was not seen" in news.text) != sees


async def test_a_reply_that_a_crash_interrupts_is_finished_once(lab):
    lab.model.hold()
    await lab.say("@statistician is n=12 enough?", wait=False)
    await until(lab.model.asked)
    await lab.stop()
    lab.model.release()
    await lab.start()

    assert (await lab.settle()).speakers == ["Statistician"]
    await lab.restart()
    assert await lab.settle() == []
    assert len(lab.posts()) == 2


async def test_stop_ends_a_call_in_flight(lab):
    lab.model.hold()
    await lab.say("@statistician is n=12 enough?", wait=False)
    await until(lab.model.asked)
    async with asyncio.timeout(30):
        news = await lab.say("/stop")
    assert news.text == "Stopped."
    assert lab.posts(human=False) == []


async def test_nothing_of_one_project_reaches_another(lab):
    await lab.say("@skeptic is the zebrafish idea good?", files={"soil.md": SOIL})
    earlier = len(lab.model.requests)
    lab.move_to("other")
    await lab.say("@skeptic when does nitrate peak?")

    for asked in lab.model.requests[earlier:]:
        assert "zebrafish" not in asked.prompt
        assert "snow melts" not in asked.prompt
    assert "no post" in (await lab.say(f"/why #{lab.posts()[1]['id']}")).text


async def test_peoples_posts_are_labelled_after_the_replies(lab):
    await lab.say("@statistician is n=12 enough?")
    post_id = lab.posts()[-1]["id"] + 1
    label = {
        "post": f"P{post_id}",
        "act": "REBUT",
        "keywords": ["pilot"],
        "summary": "A pilot",
        "codes": [],
    }
    lab.model.on("Reading", {"labels": [label], "summary": "They dispute the sample size."})
    await lab.say("No, it is only a pilot.")

    assert [r.kind for r in lab.model.requests] == ["Answer", "Answer", "Reading"]
    assert lab.posts(id=post_id, act="REBUT", summary="A pilot")
    stored = lab.export()
    assert stored["summaries"][0]["text"] == "They dispute the sample size."
    assert {s["post_id"] for s in stored["summary_sources"]} == {p["id"] for p in stored["posts"]}
    assert "1 contested" in (await lab.say("/issues")).text
