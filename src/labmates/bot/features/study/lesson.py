"""A lesson under way: a learner speaks, the rules choose who answers, and the record moves on."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random

from labmates.bot.access import is_paused, spend
from labmates.bot.conversation import in_order
from labmates.bot.feature import Due
from labmates.bot.features.study import script
from labmates.bot.features.study.hearing import hear, peer_addressed
from labmates.bot.features.study.maths.problems import Problem
from labmates.bot.features.study.turns import (
    CAST,
    TUTOR,
    Arrangement,
    Heard,
    Move,
    Part,
    Stage,
    is_follow_up,
    moves,
)
from labmates.bot.features.study.voices import Exchange
from labmates.bot.project import Project
from labmates.bot.speech import Speech, answers_to, deliver_answers, store
from labmates.bot.turn import Turn
from labmates.bot.views import Button
from labmates.errors import LabmatesError
from labmates.storage.database import Database
from labmates.storage.records import Records
from labmates.storage.tables.base import now
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.projects import Person
from labmates.storage.tables.study import Learner, Lesson

KIND = "lesson"
ABANDONED_AFTER = timedelta(minutes=30)


def lesson_in(records: Records, issue: Issue | None) -> Lesson | None:
    """The lesson that an issue is, if it is one."""
    if issue is None or issue.kind != KIND:
        return None
    return records.first(Lesson, Lesson.issue_id == issue.id)


def learner_in(records: Records, lesson: Lesson, person: Person) -> Learner | None:
    """A person's part in a lesson, if they have one."""
    return records.first(Learner, Learner.lesson_id == lesson.id, Learner.person_id == person.id)


def working_in(records: Records, lesson: Lesson) -> list[Learner]:
    """Those who neither have the answer nor have given up."""
    return records.all(Learner, Learner.lesson_id == lesson.id, Learner.solved.is_(None))


def how_it_works(project: Project, post: Post) -> list[str]:
    """For `/why`, which otherwise finds no reasons behind a lesson's post."""
    issue = project.records.get(Issue, post.issue_id)
    return [script.HOW_IT_WORKS] if lesson_in(project.records, issue) and not post.human else []


def enrol(records: Records, lesson: Lesson, person: Person) -> Learner:
    """A person's part in a lesson, which they join if they had not."""
    problem = Problem.model_validate(lesson.problem)
    if not (learner := learner_in(records, lesson, person)):
        learner = Learner(topic=problem.topic, title=problem.title, arrangement=lesson.arrangement)
        learner.lesson_id, learner.person_id = lesson.id, person.id
        records.add(learner)
    return learner


async def respond(turn: Turn, lesson: Lesson, message: Post) -> None:
    """Answer a learner's message, once."""
    if not answers_to(turn.records, message):
        with turn.working():
            async with turn.project.stoppable(lesson.issue_id):
                await _exchange(turn, lesson, message)
    await speak(turn.project, lesson, message)


async def speak(project: Project, lesson: Lesson, parent: Post) -> None:
    """Deliver the posts that answer `parent`, with what the learner can do next."""
    if issue := project.records.get(Issue, lesson.issue_id):
        await deliver_answers(project, issue, parent, CAST, _buttons(project.records, lesson))


def _buttons(records: Records, lesson: Lesson) -> Sequence[Button]:
    if lesson.problem is None:
        return [Button(label="That's it", command=f"/study confirm {lesson.id}", style="primary")]
    if not lesson.over:
        label = "I give up" if working_in(records, lesson) else "Show the solution"
        return [Button(label=label, command=f"/study give-up {lesson.id}")]
    if not (topic := lesson.problem["topic"]):
        return []
    return [
        Button(label="Test me", command=f"/test {topic}", style="primary"),
        Button(label="Another", command=f"/study {topic}"),
    ]


async def _exchange(turn: Turn, lesson: Lesson, message: Post) -> None:
    records, problem = turn.records, Problem.model_validate(lesson.problem)
    heard, clarification = await asyncio.to_thread(hear, message.text, problem)
    # Whoever comes once the solution is in the thread may ask about it, but earns no result.
    learner = None if lesson.over else enrol(records, lesson, turn.person)
    stage = _stage(records, lesson, learner, message)
    due = moves(stage, heard, Random())
    if problem.solution is None and due[-1].part is Part.WRAP_UP:
        due = [Move(TUTOR, Part.ANSWER), due[-1]]  # With no solution to show, he explains.
    await spend(turn, max(1, sum(move.part in {Part.FEEDBACK, Part.ANSWER} for move in due)))
    finished = stage.over or stage.learner_finished or heard in {Heard.RIGHT, Heard.GIVES_UP}
    exchange = Exchange(
        turn.project,
        problem,
        stage,
        message,
        heard,
        clarification,
        first_try=not (learner and learner.tries),
        secret=stage.others_working or not finished,
    )
    for move in due:
        await exchange.voice(move)
    with records.atomically():
        store(records, message, [with_source(speech, lesson) for speech in exchange.speeches])
        _advance(records, lesson, due)
        if learner and learner.solved is None:
            _track(records, learner, heard)
    if exchange.failure:
        await turn.report(LabmatesError(f"What follows is a stock hint. {exchange.failure}"))
    if heard is Heard.GIVES_UP and stage.others_working and problem.solution:
        await turn.tell(script.solution(problem.solution))


def with_source(speech: Speech, lesson: Lesson) -> Speech:
    """Everything said about a student's own problem goes when they delete it."""
    own = [lesson.source_id] if lesson.source_id else []
    return speech._replace(made_from=[*speech.made_from, *own])


def _stage(records: Records, lesson: Lesson, learner: Learner | None, message: Post) -> Stage:
    working = working_in(records, lesson)
    return Stage(
        Arrangement(lesson.arrangement),
        peers_shown=lesson.peers_shown,
        follow_ups=lesson.follow_ups,
        learner_finished=learner is not None and learner.solved is not None,
        others_working=learner is not None and any(other.id != learner.id for other in working),
        over=lesson.over,
        addressed=peer_addressed(message.text),
    )


def _advance(records: Records, lesson: Lesson, due: Sequence[Move]) -> None:
    parts = {move.part for move in due}
    over = lesson.over or Part.WRAP_UP in parts
    uncorrected = not over and (Part.SHOW_WORK in parts or lesson.uncorrected_since is not None)
    records.change(
        lesson,
        peers_shown=lesson.peers_shown or Part.SHOW_WORK in parts,
        follow_ups=lesson.follow_ups + is_follow_up(due),
        uncorrected_since=now() if uncorrected else None,
        over=over,
    )


def _track(records: Records, learner: Learner, heard: Heard) -> None:
    # A step given as the first answer brings help, so what follows is no longer a first try.
    is_a_try = heard in {Heard.RIGHT, Heard.WRONG} or (heard is Heard.STEP and not learner.tries)
    records.change(
        learner,
        tries=learner.tries + is_a_try,
        solved={Heard.RIGHT: True, Heard.GIVES_UP: False}.get(heard),
    )


def abandoned(database: Database) -> Iterator[Due]:
    """The lessons in which a planted error has stood for too long."""
    stale = Lesson.uncorrected_since < now() - ABANDONED_AFTER
    for lesson in database.across_projects(Lesson, stale):
        # A new key each hour, so that a platform's refusal or a pause is not the end of it.
        yield Due(correct_abandoned, lesson.project_id, lesson.id, f"{now():%y%m%d%H}")


async def correct_abandoned(project: Project, lesson_id: int) -> None:
    """Name the planted errors of a lesson that was left. It stays open, and keeps its secret."""
    records = project.records
    lesson = records.get(Lesson, lesson_id)
    if not (lesson and (issue := records.get(Issue, lesson.issue_id))) or is_paused(project):
        return
    async with in_order(project, project.place_of(issue), ""):
        lesson = records.get(Lesson, lesson_id)
        last = records.last(Post, Post.issue_id == issue.id)
        if not (lesson and lesson.uncorrected_since and last):
            return
        text = script.parting(Problem.model_validate(lesson.problem))
        # After a crash it may be stored already, as the last post.
        parent = records.get(Post, last.parent_id) if last.text == text else last
        if parent is last:
            speech = Speech(Arrangement(lesson.arrangement).lead, text)
            store(records, last, [with_source(speech, lesson)])
        await speak(project, lesson, parent or last)
        records.change(lesson, uncorrected_since=None)
