"""`/test`: a studied problem with new numbers, in private and with no help."""

import re
from random import Random

from labmates.bot.events import Said
from labmates.bot.features.study import script
from labmates.bot.features.study.hearing import gives_up
from labmates.bot.features.study.lesson import lesson_in
from labmates.bot.features.study.maths.grading import grade
from labmates.bot.features.study.maths.numerals import plain
from labmates.bot.features.study.maths.problems import Problem
from labmates.bot.features.study.opening import variant
from labmates.bot.features.study.topics import topics_named, topics_of
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Form, Input, Message, escaped
from labmates.errors import UsageError
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.study import Exam, Learner

_ANSWER = Button(label="Answer", command="/test answer", style="primary")
_FORM = Form(
    title="Your answer",
    command=_ANSWER.command,
    inputs=(Input(name="answer", label="Answer", hint="Such as 48, 3/4 or x=3, y=-2"),),
    submit="Hand in",
    one_line="/test answer ANSWER",
)


async def set_test(turn: Turn) -> None:
    """Set a test. One that is open is shown again, so that nobody can shop for easy numbers."""
    exam = _open_exam(turn) or await _new_exam(turn)
    problem = Problem.model_validate(exam.problem)
    text = (
        f"{script.posed(problem.question)}\n\nNo hints this time, and one answer. "
        "Hand it in with *Answer*, or with `/test answer`."
    )
    await turn.tell(Message(text=text, label=f"Test · {problem.title}", buttons=(_ANSWER,)))


def _open_exam(turn: Turn) -> Exam | None:
    return turn.records.last(Exam, Exam.person_id == turn.person.id, Exam.is_right.is_(None))


async def _new_exam(turn: Turn) -> Exam:
    records, topics = turn.records, topics_of(turn.records)
    named = topics_named(turn.arguments, topics)
    took_part = (Learner.tries > 0) | Learner.solved.is_not(None)
    studied = records.all(Learner, Learner.person_id == turn.person.id, took_part)
    latest = {learner.topic: learner for learner in studied if learner.topic in named}
    if not latest:
        raise UsageError(
            "A test repeats a lesson's problem with new numbers, and you have answered none yet"
            f"{' on that topic' if turn.arguments else ''}. Begin with /study and a topic: "
            "your own problems have no tests."
        )
    tested = [exam.learner_id for exam in records.all(Exam, Exam.person_id == turn.person.id)]
    learner = min(latest.values(), key=lambda learner: (tested.count(learner.id), -learner.id))
    problem = await variant(turn, Random().choice(topics[learner.topic]))
    if not (exam := _open_exam(turn)):  # A second press may have set one meanwhile.
        exam = Exam(learner_id=learner.id, person_id=turn.person.id)
        exam.problem = problem.model_dump(mode="json")
        records.add(exam)
    return exam


async def answer_test(turn: Turn) -> None:
    """Mark the answer to the open test, or offer the form for it."""
    if not (exam := _open_exam(turn) or turn.records.first(Exam, Exam.marked_in == turn.key)):
        raise UsageError("You have no test open. /test sets one.")
    if answer := (turn.values or {}).get("answer", turn.arguments).strip():
        await _mark(turn, exam, answer)
    else:
        await turn.show_form(_FORM)


async def takes_answer(turn: Turn, said: Said) -> bool:
    """In a direct conversation, the message that follows a test is its answer."""
    if not turn.project.channel.direct:
        return False
    exam = _open_exam(turn) or turn.records.first(Exam, Exam.marked_in == turn.key)
    if not exam or "@" in said.text or turn.records.count(Post, Post.created_at > exam.created_at):
        return False
    if not (re.search(r"\d", plain(said.text[:200])) or lesson_in(turn.records, turn.issue)):
        return False  # They have moved on, and the test waits.
    await _mark(turn, exam, said.text)
    return True


async def _mark(turn: Turn, exam: Exam, answer: str) -> None:
    problem = Problem.model_validate(exam.problem)
    if not (solution := problem.solution):
        return
    mark = grade(answer, solution.answer, problem.question)
    if not mark.values and not gives_up(answer):
        question = mark.question or "I see no answer in that. Send a number, or “I give up”."
        await turn.tell(Message(text=f"Not marked yet. {escaped(question)}", buttons=(_ANSWER,)))
        return
    is_right = mark.verdict == "right"
    turn.records.change(exam, answer=answer, is_right=is_right, marked_in=turn.key)
    again = Button(label="Study it again", command=f"/study {problem.topic}")
    await turn.tell(
        Message(
            text=f"{'Right!' if is_right else 'Not this time.'}\n\n{script.solution(solution)}",
            buttons=(Button(label="My progress", command="/progress"), *[again] * (not is_right)),
        )
    )
