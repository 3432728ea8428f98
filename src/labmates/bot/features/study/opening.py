"""Beginning a lesson: on a topic, on a student's own problem, or on a photograph of one."""

import asyncio
from collections.abc import Sequence
from random import Random

from labmates.bot.access import spend
from labmates.bot.events import Attachment, Said
from labmates.bot.features.study import script
from labmates.bot.features.study.allocation import arrangement_for
from labmates.bot.features.study.lesson import KIND, enrol, lesson_in, speak, with_source
from labmates.bot.features.study.maths.drawing import draw
from labmates.bot.features.study.maths.problems import Problem
from labmates.bot.features.study.maths.templates import Template
from labmates.bot.features.study.own_problem import MAX_CHARACTERS, prepared, transcribed
from labmates.bot.features.study.topics import names_nothing, topics_named, topics_of
from labmates.bot.features.study.turns import TUTOR, Arrangement
from labmates.bot.issues import add_issue, open_issue, title_from
from labmates.bot.recording import post_by, record
from labmates.bot.speech import Speech, store
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped
from labmates.errors import UsageError
from labmates.personas.literature.readers import picture_type
from labmates.personas.models.port import Picture
from labmates.storage.discussion import link_messages, post_carried_by
from labmates.storage.forgetting import was_forgotten
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.study import Exam, Learner, Lesson


async def begin(turn: Turn, request: str) -> None:
    """Open a lesson on whatever a student asks for. Nothing is opened until it is ready."""
    files = turn.event.attachments
    if earlier := None if files or not names_nothing(request) else await _thread_opening(turn):
        request, files = earlier.text, earlier.attachments
    _check_length(request)
    with turn.working():
        if files:
            transcription, problem = await _photographed(turn, request, files), None
        else:
            transcription, problem = None, await _problem_for(turn, request)
    root = await _opened(turn, request, problem)
    async with turn.project.lock("lesson", root.id):
        if not (lesson := lesson_in(turn.records, turn.issue)):
            lesson = Lesson(issue_id=root.issue_id, transcription=transcription)
            source = post_carried_by(turn.records, earlier.id if earlier else None) or root
            lesson.source_id = None if problem and problem.topic else source.id
            lesson.arrangement = arrangement_for(turn.project, turn.person, Random()).value
            with turn.records.atomically():
                turn.records.add(lesson)
                _set_out(turn, lesson, root, problem)
        await speak(turn.project, lesson, root)


async def _thread_opening(turn: Turn) -> Said | None:
    """The post with which the student began the thread to which they now call the tutor."""
    said = turn.event
    if turn.line or turn.issue or said.place.thread in {None, said.id}:
        return None
    first = next(iter(await turn.project.chat.history(said.place)), None)
    if not first or first.sender.id != said.sender.id:
        return None
    return None if was_forgotten(turn.records, first.sender.id, first.sent_at) else first


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"A problem can have {MAX_CHARACTERS:,} characters. Send one at a time.")


async def _photographed(turn: Turn, said: str, files: Sequence[Attachment]) -> str:
    pictures = []
    for file in files:
        if not (media_type := picture_type(file.name, content := await turn.download(file))):
            raise UsageError(
                f"{file.name} is not a picture. Type or photograph your problem. "
                "A teacher adds a file of problems with /study import."
            )
        pictures.append(Picture(media_type, content))
    await spend(turn, 1)
    return await transcribed(turn.project.generator, said, pictures)


async def _problem_for(turn: Turn, request: str) -> Problem:
    topics, random = topics_of(turn.records), Random()
    if not (named := topics_named(request, topics)):
        return await _own_problem(turn, request)
    await spend(turn, 1)
    studied = [row.topic for row in turn.records.all(Learner, Learner.person_id == turn.person.id)]
    topic = min(named, key=lambda topic: (studied.count(topic), random.random()))
    return await variant(turn, random.choice(topics[topic]))


async def _own_problem(turn: Turn, question: str) -> Problem:
    """A student's own problem, prepared by the model."""
    await spend(turn, 2)
    async with turn.stoppable():
        return await prepared(turn.project.generator, question, Random())


async def variant(turn: Turn, template: Template) -> Problem:
    """A problem with numbers that this student has not met in a lesson or a test."""
    records = turn.records
    own = Learner.person_id == turn.person.id, Learner.topic == template.topic
    learners = records.all(Learner, *own)
    met: list[Lesson | Exam] = [
        *records.all(Lesson, Lesson.id.in_([learner.lesson_id for learner in learners])),
        *records.all(Exam, Exam.learner_id.in_([learner.id for learner in learners])),
    ]
    unlike = [Problem.model_validate(row.problem) for row in met]
    return await asyncio.to_thread(draw, template, Random(), unlike)


async def _opened(turn: Turn, request: str, problem: Problem | None) -> Post:
    """The first post of the lesson's issue: the mention itself, if a thread can grow from it."""
    project, event = turn.project, turn.event
    title = problem.title if problem and problem.topic else title_from(request or "A photograph")
    is_mention = isinstance(event, Said) and turn.line is None
    if is_mention and not project.channel.direct and (not turn.issue or _grew_from_it(turn)):
        chat, channel = project.chat, project.channel
        thread = event.place.thread or await chat.thread_on(channel, event.id, title)
        turn.issue = add_issue(project, title, thread, KIND)
        return await record(turn, files=False)
    opening = Message(text=escaped(title), label=f"📚 Lesson · for {turn.person.name}")
    root = post_by(turn.person, title if problem and problem.topic else request or title)
    turn.issue, root = await open_issue(project, title, opening, root, turn.key, KIND)
    if is_mention and not (problem and problem.topic):
        link_messages(turn.records, root, event.place.thread, [event.id])
    return root


def _grew_from_it(turn: Turn) -> bool:
    """Whether this very message opened the issue here, before a crash."""
    return bool(
        turn.issue and turn.issue.kind == KIND and post_carried_by(turn.records, turn.event.id)
    )


def _set_out(turn: Turn, lesson: Lesson, parent: Post, problem: Problem | None) -> None:
    if problem is None:
        text = f"I read that as:\n\n{script.posed(lesson.transcription or '')}\n\n{script.CONFIRM}"
        store(turn.records, parent, [with_source(Speech(TUTOR, text), lesson)])
        return
    arrangement = Arrangement(lesson.arrangement)
    if problem.solution is None or (arrangement.has_peers and problem.attempts is None):
        arrangement = Arrangement.TUTOR
    stored = problem.model_dump(mode="json")
    turn.records.change(lesson, problem=stored, arrangement=arrangement.value, transcription=None)
    enrol(turn.records, lesson, turn.person)
    text = script.introduction(problem, arrangement, escaped(turn.person.name))
    store(turn.records, parent, [with_source(Speech(arrangement.lead, text), lesson)])


async def confirm(turn: Turn, lesson: Lesson, message: Post, question: str) -> None:
    """Begin on a photographed problem, as it was read or as its sender has corrected it."""
    _check_length(question)
    with turn.working():
        problem = await _own_problem(turn, question)
    with turn.records.atomically():
        if question != lesson.transcription:
            turn.records.change(lesson, source_id=message.id)
        _set_out(turn, lesson, message, problem)
    await speak(turn.project, lesson, message)
