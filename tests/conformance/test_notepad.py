"""The proposal: revising it, taking notes, and seeing what that came to."""

import pytest

from tests.conformance.papers import TUTORING
from tests.fakes.files import make_docx
from tests.fakes.model import failure

CHAT = pytest.mark.platforms("slack", "discord")
CRITERIA = ("coverage", "significance", "depth", "feasibility", "clarity")


async def test_a_section_is_edited_compared_and_restored(lab):
    assert "notepad is empty" in (await lab.say("/notepad")).text
    await lab.say("/notepad set Past research Nobody has randomised. We ran a pilot.")
    form = await lab.press(await lab.say("/notepad"), "Edit past research")
    assert form.form.form == {"part1": "Nobody has randomised. We ran a pilot."}
    revised = await lab.submit(form, {"part1": "Nobody has randomised. We ran two pilots."})

    diff = await lab.press(revised, "What changed")
    assert "- We ran a pilot.\n+ We ran two pilots." in diff.text
    await lab.say("@skeptic is it new?")
    assert "We ran two pilots." in lab.model.asked()[-1].prompt
    assert "revision 3" in (await lab.press(diff, "Restore 1")).text
    assert "We ran a pilot." in (await lab.say("/notepad")).text
    history = (await lab.say("/notepad history")).text
    assert "3 revisions" in history
    assert history.count(f"{lab.export()['people'][0]['name']}: past research") == 3


async def test_a_section_is_replaced_from_a_file(lab):
    await lab.say(
        "/notepad set methodology", files={"m.docx": make_docx(["We randomise *by* section."])}
    )
    assert "We randomise *by* section." in (await lab.say("/notepad")).text


async def test_a_mistyped_section_or_form_gets_a_suggestion(lab):
    assert "Did you mean methodology?" in (await lab.say("/notepad set methodolgy Trials.")).text
    assert "Did you mean /notepad history?" in (await lab.say("/notepad histroy")).text
    assert lab.export()["revisions"] == []


async def test_two_edits_at_once_both_stay(lab):
    await lab.say("/notepad set motivation Students fail.")
    first, second = [await lab.say("/notepad set motivation") for _ in range(2)]
    await lab.submit(first, {"part1": "A third of students fail."})
    assert (
        "both edits were kept"
        in (await lab.submit(second, {"part1": "Students fail, and leave."})).text
    )
    assert (
        lab.export()["section_texts"][-1]["text"]
        == "A third of students fail.\nStudents fail, and leave."
    )


async def test_a_section_longer_than_a_form_is_never_cut(lab):
    paragraphs = [f"Paragraph {number}. " + "It goes on. " * 60 + "End." for number in range(30)]
    text = "\n\n".join(paragraphs)
    await lab.say("/notepad set methodology", files={"long.txt": text.encode()})
    stored = lab.export()["section_texts"][-1]["text"]
    assert "Paragraph 29." in (await lab.say("/notepad")).files["notepad.md"].decode()

    pages = await lab.say("/notepad set methodology")
    form = await lab.press(pages[-1], list(pages[-1].buttons)[1])
    name, part = next(iter(form.form.form.items()))
    await lab.submit(form, {name: f"{part} Added."})
    assert lab.export()["section_texts"][-1]["text"] == stored.replace(part, f"{part} Added.")


async def test_a_saved_post_keeps_its_citations_and_is_saved_once(lab):
    lab.model.on("Answer", {"text": "They chose it themselves [S1]."})
    news = await lab.say("@statistician sound?", files={"study.pdf": TUTORING})
    await lab.press(news, "Save")
    assert "already" in (await lab.press(news, "Save")).text

    notepad = (await lab.say("/notepad")).text
    assert "They chose it themselves [1]." in notepad
    assert "[1] Peer Tutoring and Exam Scores" in notepad
    await lab.press(
        await lab.say(f"/notepad drop {lab.export()['saved_notes'][0]['id']}"), "Remove"
    )
    assert "notepad is empty" in (await lab.say("/notepad")).text


@CHAT
async def test_a_bookmark_saves_a_post_until_it_is_deleted(lab):
    await lab.say("@statistician is the zebrafish idea good?")
    question = lab.sent
    await lab.react(question, "🔖")
    assert "zebrafish" in (await lab.say("/notepad")).text
    await lab.delete(question)
    assert "zebrafish" not in str(lab.export())


async def test_one_press_opens_an_issue_on_an_open_item(lab):
    await lab.say("/notepad set methodology We verify the marks twice.")
    await lab.say("/note TODO check the power analysis")
    notepad = await lab.say("/notepad")
    assert "1. TODO check the power analysis" in notepad.text
    assert "Discuss item 2" not in notepad[-1].buttons

    assert len((await lab.press(notepad, "Discuss item 1")).posts) == 3
    assert "It has issue" in (await lab.press(notepad, "Discuss item 1")).text
    assert [issue["title"] for issue in lab.export()["issues"]] == ["TODO check the power analysis"]


def marks(value, advice="Say more."):
    return dict.fromkeys(CRITERIA, value) | {"weakest": "depth", "best_change": advice}


def prefers_the_revision(asked):
    texts = [marks(3, "Old advice."), marks(5, "Add a power analysis.")]
    later_first = asked.prompt.index("randomise") < asked.prompt.index("volunteers")
    return dict(zip(("first", "second"), texts[::-1] if later_first else texts, strict=True))


async def revise_twice(lab):
    await lab.say("/notepad set methodology We take volunteers.")
    assert "only one revision" in (await lab.say("/score")).text
    await lab.say("/notepad set methodology We randomise.")


async def test_score_is_the_mean_of_ten_judgments_in_both_orders(lab):
    assert "notepad is empty" in (await lab.say("/score")).text
    await revise_twice(lab)
    lab.model.on("Comparison", prefers_the_revision)
    news = await lab.say("/score")

    assert "Depth 3.0 → 5.0, better by 2.0 ± 0.0" in news.text
    assert "What would help most: Add a power analysis." in news.text
    assert "A model (openai/scripted) gave these scores" in news.text
    assert news.files["score.png"].startswith(b"\x89PNG")
    orders = [
        r.prompt.index("randomise") < r.prompt.index("volunteers") for r in lab.model.requests
    ]
    assert sorted(orders) == [False] * 5 + [True] * 5


@pytest.mark.platforms("terminal")
@pytest.mark.parametrize("failing", [0, 4])
async def test_a_judge_that_prefers_the_first_text_scores_no_change(lab, failing):
    await revise_twice(lab)
    to_fail = iter(range(failing))

    def biased(asked):
        later_first = asked.prompt.index("randomise") < asked.prompt.index("volunteers")
        if not later_first and next(to_fail, None) is not None:
            return failure(401)
        return {"first": marks(7), "second": marks(3)}

    lab.model.on("Comparison", biased)
    text = (await lab.say("/score")).text
    assert text.count("5.0 → 5.0, no clear change") == 5
    assert ("4 more failed and were left out" in text) == bool(failing)


@pytest.mark.platforms("terminal")
async def test_marks_off_the_scale_are_failures_and_never_zeros(lab):
    await revise_twice(lab)
    lab.model.on("Comparison", {"first": marks(0), "second": marks(9)})
    assert "10 of 10 judgments failed" in (await lab.say("/score")).text
