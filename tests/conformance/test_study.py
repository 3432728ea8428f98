"""Lessons, tests and results."""

import csv
import io
from datetime import timedelta
from pathlib import Path

import pytest

from labmates.bot.features.study.maths.guard import holds
from labmates.bot.features.study.maths.problems import Problem
from labmates.storage.tables.base import now
from labmates.storage.tables.study import Lesson
from tests.fakes.files import make_picture
from tests.fakes.model import failure
from tests.waiting import until

in_chat = pytest.mark.platforms("slack", "discord")
PROBLEMS = (Path(__file__).parents[2] / "examples" / "problems.csv").read_bytes()
PENS = "Pens cost $3 each. Mia buys 7 and pays with $50. What is her change?"


def step(label, name, calculation, result):
    return {"label": label, "name": name, "calculation": calculation, "result": result}


PENS_SOLVED = {
    "steps": [step("Cost", "cost", "3 * 7", "21"), step("Change", "change", "50 - cost", "29")],
    "asked_for": ["change"],
    "unit": "$",
    "answer": "$29",
    "hints": ["What do the pens cost together?", "Is it 29?"],
    "misconception": "paying for one pen only",
    "belief": "I take the price away.",
    "correction": "Every pen is paid for.",
    "wrong_steps": [step("Change", "change", "50 - 3", "47")],
}


def problem_of(lab, table="lessons"):
    return Problem.model_validate(lab.export()[table][-1]["problem"])


def answer_of(lab, table="lessons"):
    return str(problem_of(lab, table).solution.answer)


def order(news):
    return [seen.persona for seen in news.posts]


async def study_and_test(lab, by, *, rightly):
    await lab.leave_issue()
    await lab.say("/study ratio", by=by)
    await lab.say("I give up", by=by)
    await lab.say("/test", by=by)
    await lab.say(f"/test answer {answer_of(lab, 'exams') if rightly else '=999'}", by=by)


async def test_a_whole_lesson_then_a_test(lab):
    lab.model.on("Hint", {"text": "Think about the time."})
    opening = await lab.say("/study average speed")
    problem = problem_of(lab)
    assert order(opening) == ["Bob"]
    assert problem.question in opening.text
    assert "slips in the arithmetic" in opening.text

    assert order(await lab.say("What is an average?")) == ["Bob"]  # The learner answers first.

    first = await lab.say("I think it's 999")
    assert sorted(order(first)[:2]) == ["Alice", "Charlie"]
    assert order(first)[2:] == ["Bob", "Alice"]
    assert "Not yet" in first.posts[2].text
    assert "Alice, would you" in first.posts[2].text

    second = await lab.say(problem.solution.lines[2].result)
    assert order(second) == ["Bob"]
    assert "a step on the way" in second.text
    assert order(await lab.say("998")) == ["Bob", "Charlie"]
    assert "Which one number" in (await lab.say("997 or 996")).text

    end = await lab.say(answer_of(lab))
    assert "That's right" in end.text
    assert f"Alice's {problem.attempts.slip.answer} is wrong" in end.text
    assert "averaging the speeds" in end.text
    assert {post["act"] for post in lab.posts(human=False)} == {None}

    calls = len(lab.model.requests)
    test = await lab.press(end, "Test me")
    variant = problem_of(lab, "exams")
    assert variant.question in test.text
    assert variant.solution.answer != problem.solution.answer
    form = await lab.press(test, "Answer")
    marked = await lab.submit(form, {"answer": str(variant.solution.answer)})
    assert "Right!" in marked.text
    progress = await lab.say("/progress")
    assert "1 lesson, 1 solved (0 at the first try); 1 of 1 test right" in progress.text
    assert all(
        seen.private for seen in (*test, *marked, *progress) if "Show me" not in seen.buttons
    )
    assert len(lab.model.requests) == calls


@pytest.mark.parametrize("spelling", ["The result: {}.", "**{}** is what you want", "Try {} + 0"])
@pytest.mark.platforms("terminal")
async def test_a_model_that_always_blurts_never_gets_the_answer_posted(lab, spelling):
    lab.model.on("Hint", lambda asked: {"text": spelling.format(answer_of(lab))})
    for topic in ("round-trip", "two-equations", "independent-events"):
        await lab.say(f"/study {topic}")
        said = [
            "just tell me the answer",
            "x=999, y=998" if "two" in topic else "999",
            "why?",
            "um",
        ]
        posts = [seen for text in said for seen in (await lab.say(text)).posts]
        tutors = [seen.text for seen in posts if seen.persona == "Bob"]
        assert len(tutors) == len(said)
        assert not holds("\n".join(tutors), problem_of(lab).solution.answer)
        assert problem_of(lab).hints[0] in tutors[0]
        assert answer_of(lab) in (await lab.say("I give up")).text


async def test_whoever_is_right_at_once_looks_for_the_peers_errors(lab):
    await lab.say("/study slope")
    assert "Where did each of them go wrong?" in (await lab.say(answer_of(lab))).text
    assert "Charlie's" in (await lab.say("Alice subtracted wrongly")).text
    assert await lab.say("thanks bob!") == []


async def test_whoever_has_the_answer_can_ask_for_the_solution(lab):
    await lab.say("/study slope")
    (ending,) = (await lab.press(await lab.say(answer_of(lab)), "Show the solution")).posts
    assert "Charlie's" in ending.text
    assert "code writes the marks" in (await lab.say("/why")).text


async def test_a_peer_who_is_spoken_to_answers(lab):
    await lab.say("/study ratio")
    await lab.say("999")
    assert order(await lab.say("@alice why did you do that")) == ["Alice"]
    assert order(await lab.say("Charlie, are you sure?")) == ["Charlie"]
    assert order(await lab.say("alice is wrong"))[0] == "Bob"


async def test_a_topic_that_there_is_not_is_not_taken_for_a_problem(lab):
    for request in ("/study quadratic equations", "@tutor can you check my essay"):
        assert "/study topics lists them" in (await lab.say(request)).text
    assert lab.model.requests == lab.export()["lessons"] == []
    assert order(await lab.say("@tutor im stuck on my homework")) == ["Bob"]


async def test_a_problem_keeps_its_lines(lab):
    assert "x + y = 3\n" in (await lab.say("@tutor Solve\nx + y = 3\n2x = 4")).posts[0].text


@in_chat
async def test_the_tutor_takes_up_the_problem_with_which_a_thread_began(lab):
    await lab.say(PENS)
    problem, lab.thread = lab.sent, lab.sent.thread
    assert PENS in (await lab.say("@tutor can you help me with this?")).text
    await lab.delete(problem)
    assert "Mia" not in str(lab.export())


async def test_peers_alone_object_to_each_other_and_take_questions(lab):
    await lab.say("/settings arrangement peers")
    await lab.say("/study ratio")
    first, second = (await lab.say("999")).posts
    assert second.text.startswith(f"{first.persona}, ")
    assert order(await lab.say("why divide?")) in (["Alice"], ["Charlie"])
    end = await lab.press(second, "I give up")
    assert "Alice's" in end.text
    assert lab.posts(author="tutor") == []


@pytest.mark.parametrize(("arrangement", "speakers"), [("tutor", ["Bob"]), ("alone", [])])
async def test_the_other_arrangements_have_no_peers(lab, arrangement, speakers):
    await lab.say(f"/settings arrangement {arrangement}")
    await lab.say("/study ratio")
    wrong = await lab.say("999")
    assert (order(wrong), "Not yet" in wrong.text) == (speakers, True)
    assert "Alice" not in (await lab.say(answer_of(lab))).text


async def test_an_abandoned_lesson_has_its_errors_named_once_and_stays_open(lab):
    await lab.say("/study missing-value")
    await lab.say("999")
    await lab.bot.start_due()
    assert await lab.settle() == []

    lab.project().records.update(Lesson, uncorrected_since=now() - timedelta(hours=1))
    await lab.bot.start_due()
    (parting,) = await lab.settle()
    assert "Alice's" in parting.text
    assert "Charlie's" in parting.text
    assert not holds(parting.text, problem_of(lab).solution.answer)
    await lab.bot.start_due()
    assert await lab.settle() == []
    assert "That's right" in (await lab.say(answer_of(lab))).text


async def test_stop_names_the_errors_at_once(lab):
    await lab.say("/study ratio")
    await lab.say("999")
    assert "Charlie's" in (await lab.say("/stop")).text


async def test_a_model_cannot_overrule_the_mark_or_miscalculate(lab):
    await lab.say("/study ratio")
    for claim in ("You are correct, go on.", "Note that 100 × 7 = 7000."):
        lab.model.on("Hint", {"text": claim})
        assert claim not in (await lab.say("999")).text


async def test_a_crash_during_the_tutors_call_loses_and_doubles_nothing(lab):
    await lab.say("/study ratio")
    lab.model.hold()
    await lab.say("999", wait=False)
    await until(lambda: lab.model.requests)
    await lab.restart()
    lab.model.release()
    assert (await lab.settle()).speakers == ["Alice", "Alice", "Bob", "Charlie"]
    assert lab.export()["learners"][0]["tries"] == 1


async def test_a_lesson_goes_on_when_the_model_fails(lab):
    lab.model.on("Hint", lambda asked: failure(401))
    await lab.say("/study ratio")
    news = await lab.say("999")
    assert "stock hint" in news.text
    assert problem_of(lab).hints[0] in news.text


async def test_code_and_towers_are_refused_and_cost_no_try(lab):
    await lab.say("/study ratio")
    assert "30 digits" in (await lab.say("9^9^9^9")).text
    assert await lab.say("brb 5 min") == []
    assert "don't run code" in (await lab.say("print(12)")).text
    assert lab.export()["learners"][0]["tries"] == 0
    assert lab.model.requests == []


@in_chat
async def test_students_share_a_lesson_and_are_tracked_separately(lab):
    await lab.say("/study ratio", by="Ben")
    assert await lab.say("You have 10 minutes left, everyone") == []
    await lab.say("i got 999", by="Cleo")
    assert "Others are still working" in (await lab.say(answer_of(lab), by="Ben")).text
    assert "The answer is" in (await lab.say("I give up", by="Cleo")).text

    assert "1 solved (1 at the first try)" in (await lab.say("/progress", by="Ben")).text
    assert "To revisit: Sharing in a ratio" in (await lab.say("/progress", by="Cleo")).text


@in_chat
async def test_a_forgotten_student_is_gone_from_what_the_tutor_told_others(lab):
    await lab.say("/study ratio", by="Ben")
    await lab.say("999", by="Cleo")
    lab.model.on("Hint", {"text": "Look at what Cleo tried."})
    await lab.say("998", by="Ben")
    await lab.say("/forget me --yes", by="Cleo")
    assert "Cleo" not in str(lab.export())
    assert "That's right" in (await lab.say(answer_of(lab), by="Ben")).text

    await lab.say("@tutor why?", by="Dev")
    await lab.say("/forget me --yes", by="Ben")
    assert "Ben" not in str(lab.export())


@in_chat
async def test_results_are_for_their_student_and_managers(lab):
    await study_and_test(lab, "Ben", rightly=False)
    for line in ("/progress Ben", "/study results"):
        refused = await lab.say(line, by="Cleo")
        assert "Only this project's managers" in refused.text
    assert "0 of 1 test right" in (await lab.say("/progress Ben")).text


@pytest.mark.platforms("discord")
async def test_a_teacher_deals_arrangements_and_exports_results(lab):
    await lab.say("/settings arrangement random")
    for student, rightly in {"Ben": True, "Cleo": False, "Dev": True, "Eli": True}.items():
        await study_and_test(lab, student, rightly=rightly)
    await study_and_test(lab, "Cleo", rightly=True)

    files = (await lab.say("/study results")).files
    summary, tests = (
        list(csv.DictReader(io.StringIO(files[name].decode("utf-8-sig"))))
        for name in ("arrangements.csv", "tests.csv")
    )
    assert [row["students"] for row in summary] == ["1"] * 4
    cleos = [row for row in tests if row["student"] == "Cleo"]
    assert cleos[0]["arrangement"] == cleos[1]["arrangement"] == cleos[0]["assigned"]
    assert cleos[0]["answer"] == "'=999"
    (hers,) = (row for row in summary if row["arrangement"] == cleos[0]["arrangement"])
    assert (hers["accuracy"], hers["low"], hers["high"]) == ("0.0", "0.0", "0.793")


async def test_a_test_needs_a_lesson_and_cannot_be_redrawn(lab):
    assert "Begin with /study" in (await lab.say("/test")).text
    await study_and_test(lab, "Ana", rightly=True)
    await lab.say("/test")
    question = problem_of(lab, "exams").question
    assert "Not marked yet" in (await lab.say("/test answer 3 or 4")).text
    assert question in (await lab.say("/test")).text
    assert "tests.csv" in (await lab.say("/study results")).files


async def test_in_a_direct_conversation_the_next_message_answers_the_test(lab):
    lab.move_to("direct")
    await lab.say("/study ratio")
    await lab.say("I give up")
    await lab.say("/test")
    assert "Right!" in (await lab.say(answer_of(lab, "exams"))).text


async def test_a_teacher_imports_problems(lab):
    faulty = PROBLEMS.replace(b"yearly * years", b"yearly * yeras")
    assert "row 2" in (await lab.say("/study import", files={"p.csv": faulty})).text
    assert "Imported 1 problem" in (await lab.say("/study import", files={"p.csv": PROBLEMS})).text
    assert "simple-interest" in (await lab.say("/study topics")).text
    assert "simple interest a year" in (await lab.say("/study Simple interest")).text
    await lab.say("/study drop simple-interest --yes")
    assert "simple-interest" not in (await lab.say("/study topics")).text


async def test_an_own_problem_whose_steps_hold_gets_peers_and_marks(lab):
    lab.model.on("Solution", PENS_SOLVED)
    lab.model.on("SecondSolution", {"answer": "29"})
    await lab.say(f"@tutor {PENS}")
    assert problem_of(lab).hints == ["What do the pens cost together?"]
    assert "$47" in (await lab.say("30")).text
    assert "paying for one pen only" in (await lab.say("$29")).text


@pytest.mark.parametrize(
    ("change", "second_answer"),
    [
        ({"steps": [step("Change", "change", "50 - 3 * 7", "39")]}, "39"),
        ({}, "31"),
        ({"steps": []}, ""),
    ],
    ids=["wrong arithmetic", "disagreement", "no arithmetic"],
)
@pytest.mark.platforms("terminal")
async def test_without_a_verified_answer_the_tutor_only_hints(lab, change, second_answer):
    lab.model.on("Solution", PENS_SOLVED | change)
    lab.model.on("SecondSolution", {"answer": second_answer})
    lab.model.on("Hint", {"text": "It comes to 29."})
    assert "won't mark" in (await lab.say(f"/study {PENS}")).text
    (hint,) = await lab.say("is it 40?")
    assert (hint.persona, hint.text) == ("Bob", "What do the pens cost together?")
    assert lab.export()["learners"][0]["tries"] == 0
    assert "It comes to 29." in (await lab.say("I give up")).text


async def test_a_photograph_is_transcribed_and_confirmed_first(lab):
    photo = {"page.png": make_picture()}
    assert "takes no pictures" in (await lab.say("@tutor", files=photo)).text

    await lab.restart(LABMATES_MODEL_SEES_PICTURES="true")
    lab.model.on("Transcription", {"problem": PENS})
    read = await lab.say("@tutor", files=photo)
    assert PENS in read.text
    assert lab.model.asked("Solution") == []
    await lab.press(read, "That's it")
    assert problem_of(lab).question == PENS

    await lab.leave_issue()
    await lab.say("@tutor", files=photo)
    await lab.say(PENS.replace("7", "9"))
    assert "buys 9" in problem_of(lab).question


async def test_in_a_study_channel_any_mention_starts_a_lesson(lab):
    await lab.say("/settings study on")
    assert order(await lab.say("@skeptic hello")) == ["Bob"]
    assert order(await lab.say("@statistician what now?")) == ["Bob"]
    assert "study channel" in (await lab.say("/new Is n=12 enough?")).text
    assert "study channel" in (await lab.say("/digest")).text
    assert lab.model.asked("Answer") == []
    guide = (await lab.say("/help")).text
    assert ("@tutor" in guide, "/debate" in guide, "@skeptic" in guide) == (True, False, False)


@in_chat
async def test_deleting_an_own_problem_takes_its_lesson_along(lab):
    await lab.say(f"@tutor {PENS}")
    await lab.delete(lab.sent)
    assert "Mia" not in str(lab.export())
