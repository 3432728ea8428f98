"""What-if, branch, quick answers and decisions."""

import json
from datetime import timedelta

import pytest

from labmates.storage.tables.base import now
from labmates.storage.tables.steering import WhatIf
from tests.conformance.papers import SOIL, TUTORING

in_chat = pytest.mark.platforms("slack", "discord")


async def test_the_buttons_under_a_post(lab):
    (post,) = (await lab.say("@statistician is n=12 enough?")).posts
    assert list(post.buttons)[:5] == ["Reply", "What if…", "Why?", "Branch", "Debate"]


async def test_a_what_if_is_one_private_call_and_is_posted_as_it_was_shown(lab):
    news = await lab.say("@statistician sound?", files={"study.pdf": TUTORING})
    lab.model.on("Answer", {"text": "They chose it themselves [S2].", "citations": ["S2"]})
    before = len(lab.model.requests)
    preview = await lab.submit(await lab.press(news, "What if…"), {"persona": "skeptic"})

    assert all(seen.private for seen in preview)
    assert "They chose it themselves [1]." in preview.text
    assert [asked.moves for asked in lab.model.requests[before:]] == [{"REBUT": ["P2"]}]

    posted = await lab.press(preview, "Post")
    assert posted.speakers == ["Skeptic"]
    assert "posted already" in (await lab.press(preview, "Post")).text
    assert len(lab.model.asked()) == 2
    _, claim, rebuttal = lab.posts()
    assert (rebuttal["act"], rebuttal["parent"]) == ("REBUT", claim["id"])
    assert rebuttal["text"] == "They chose it themselves [1]."
    assert "Nobody was randomised" in rebuttal["citations"][0]["passage"]
    assert "chose this stance" in (await lab.press(posted, "Why?")).text


async def test_a_what_if_can_be_regenerated_and_changed_and_leaves_no_trace(lab):
    await lab.say("@statistician is n=12 enough?")
    before = lab.export()
    lab.model.on("Answer", {"text": "Quokkas.", "summary": "Quokkas differ"})
    preview = await lab.say("/whatif Disagree @Skeptic")
    again = await lab.press(preview, "Regenerate")
    assert "Quokkas differ" in lab.model.asked()[-1].prompt
    form = await lab.press(again, "Change…")
    assert form.form.form == {"persona": "skeptic", "stance": "disagree"}
    assert "Question" in (await lab.submit(form, {"stance": "question"})).text

    after = lab.export()
    assert all(after[table] == before[table] for table in ("posts", "papers", "memories"))
    assert "Quokkas" not in json.dumps(after)
    assert len(after["what_ifs"]) == 3
    await lab.say("@skeptic and twenty?")
    assert "Quokkas" not in lab.model.asked()[-1].prompt


async def test_a_preview_outlives_a_restart_and_then_expires(lab):
    await lab.say("@statistician is n=12 enough?")
    kept, left = [await lab.say(f"/whatif @skeptic {stance}") for stance in ("agree", "question")]
    await lab.restart()
    assert (await lab.press(kept, "Post")).speakers == ["Skeptic"]

    lab.project().records.update(WhatIf, created_at=now() - timedelta(days=2))
    await lab.bot.start_due()
    await lab.settle()
    assert "expired" in (await lab.press(left, "Post")).text


@pytest.mark.platforms("terminal")
async def test_a_what_if_works_whoever_of_the_panel_answered_last(lab):
    last = (await lab.say("@panel is n=12 enough?")).posts[-1].persona
    assert (await lab.say(f"/whatif @{last} disagree")).offering("Post")


async def test_a_what_if_that_cannot_be_is_refused_before_any_call(lab):
    await lab.say("@statistician is n=12 enough?")
    assert "own post" in (await lab.say("/whatif @statistician disagree")).text
    assert "Did you mean disagree?" in (await lab.say("/whatif @skeptic disagre")).text
    assert "Did you mean @skeptic?" in (await lab.say("/whatif @skeptik agree")).text
    assert len(lab.model.asked()) == 1


@in_chat
async def test_nobody_else_can_post_a_preview_and_it_goes_with_its_question(lab):
    await lab.say("@statistician is n=12 enough?")
    question = lab.sent
    preview = await lab.say("/whatif @skeptic disagree")
    assert "not yours" in (await lab.say("/whatif post 1", by="Ben")).text
    await lab.say("I think that it is.", by="Ben")
    await lab.edit(question, "@statistician is n=20 enough?")
    assert "expired" in (await lab.press(preview, "Post")).text


async def test_a_branch_knows_its_ancestry_and_both_ends_link(lab, platform):
    lab.model.on("Answer", {"text": "Randomise by section.", "summary": "Sections are the unit"})
    answer = await lab.say("@statistician is n=12 enough?")
    origin, news = lab.thread, await lab.press(answer, "Branch")

    _, source, root = lab.posts()
    assert (root["act"], root["parent"]) == ("ISSUE", source["id"])
    assert root["text"] == "Sections are the unit"
    assert root["issue"] != source["issue"]
    opening, onward = sorted(news, key=lambda seen: "Branched from" not in seen.text)
    assert f"issue {source['issue']}" in opening.text
    assert f"issue {root['issue']}" in onward.text
    if platform != "terminal":
        assert onward.thread == origin != opening.thread
    assert "has a branch already" in (await lab.press(answer, "Branch")).text

    lab.thread = opening.thread
    await lab.say("@skeptic how many?")
    assert lab.posts()[-1]["issue"] == root["issue"]
    assert "Randomise by section." in lab.model.asked()[-1].prompt
    assert f"branched from {source['issue']}" in (await lab.say("/issues")).text


async def test_a_branch_can_have_a_title_that_asks_someone(lab):
    await lab.say("@statistician is n=12 enough?")
    assert (await lab.say("/branch @ethicist do we need consent?")).speakers == ["Ethicist"]
    assert lab.export()["issues"][-1]["title"] == "do we need consent?"


@in_chat
async def test_a_branch_loses_the_words_of_a_deleted_post(lab):
    await lab.say("@statistician is n=12 enough?")
    await lab.say("Quokkas dropped out.", by="Ben")
    remark = lab.sent
    await lab.say("/branch")
    await lab.delete(remark)
    assert "Quokkas" not in json.dumps(lab.export())


async def test_quick_is_one_cited_answer_from_the_best_suited(lab):
    await lab.say("/library add", files={"soil.md": SOIL})
    news = await lab.say("/quick what is statistical power?")

    assert news.speakers == ["Statistician"]
    question, answer = lab.posts()
    assert (question["text"], answer["act"]) == ("what is statistical power?", None)
    assert answer["citations"]
    assert ["look-up" in asked.prompt for asked in lab.model.asked()] == [True]
    assert (await lab.say("@labmates /quick @biologist and nitrate?")).speakers == ["Biologist"]


async def test_quick_can_be_the_default_and_the_panel_still_be_asked(lab):
    await lab.say("/settings quick on")
    assert (await lab.say("@labmates what is statistical power?")).speakers == ["Statistician"]
    assert lab.posts()[-1]["act"] is None
    assert len((await lab.say("@panel is n=12 enough?")).posts) == 3
    assert lab.posts()[-1]["act"] == "CLAIM"


async def test_a_decision_closes_its_issue_and_reaches_the_others_of_its_project(lab):
    await lab.say("@statistician is n=12 enough?")
    assert "closed" in (await lab.say("/decide We recruit forty quokkas")).text
    assert "decided: We recruit forty quokkas" in (await lab.say("/issues")).text

    await lab.leave_issue()
    await lab.say("@skeptic what about the budget?")
    assert '"is n=12 enough?": We recruit forty quokkas' in lab.model.asked()[-1].prompt
    lab.move_to("other")
    await lab.say("@skeptic what about the budget?")
    assert "quokkas" not in lab.model.asked()[-1].prompt


async def test_a_decision_can_be_undone(lab):
    await lab.say("@statistician is n=12 enough?")
    asked = await lab.say("/decide")
    if asked[-1].form is None:  # It takes a click to open a form from a Slack thread.
        asked = await lab.press(asked, "Decide")
    await lab.submit(asked, {"text": "Forty it is"})
    assert lab.export()["issues"][0]["decision"] == "Forty it is"
    assert "open again" in (await lab.say("/decide undo")).text
    assert "decided" not in (await lab.say("/issues")).text


@in_chat
async def test_a_decision_follows_its_message_and_is_not_others_to_replace(lab):
    await lab.say("@statistician is n=12 enough?")
    await lab.say("@labmates /decide We recruit forty quokkas")
    decision = lab.sent
    assert (await lab.say("See you on Monday")).posts == []
    assert "managers" in (await lab.say("/decide We stop", by="Ben")).text

    await lab.edit(decision, "@labmates /decide We recruit fifty quokkas")
    assert lab.export()["issues"][0]["decision"] == "We recruit fifty quokkas"
    await lab.delete(decision)
    assert "quokkas" not in json.dumps(lab.export())


async def test_why_passes_over_a_persons_thanks(lab):
    await lab.say("@statistician is n=12 enough?")
    await lab.say("thanks")
    assert "It matters to the statistician." in (await lab.say("/why")).text


async def test_the_what_if_form_offers_to_question_a_question(lab):
    lab.model.on("Answer", {"act": "QUESTION"})
    asked = await lab.say("@statistician is n=12 enough?")
    assert (await lab.press(asked, "What if…")).form.form["stance"] == "question"
