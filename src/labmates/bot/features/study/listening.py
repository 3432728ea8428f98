"""Which messages and commands belong to a lesson or begin one."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from labmates.bot.conversation import in_order
from labmates.bot.events import Said
from labmates.bot.features.study.exams import takes_answer
from labmates.bot.features.study.hearing import is_bare_answer, steps_away
from labmates.bot.features.study.lesson import (
    correct_abandoned,
    learner_in,
    lesson_in,
    respond,
    speak,
)
from labmates.bot.features.study.opening import begin, confirm
from labmates.bot.features.study.turns import CAST, TUTOR
from labmates.bot.mentions import handles_in
from labmates.bot.preferences import STUDY_CHANNEL
from labmates.bot.recording import record, record_echo
from labmates.bot.routing import EVERYONE, Situation, is_pleasantry
from labmates.bot.speech import answers_to
from labmates.bot.turn import Turn
from labmates.bot.views import Message
from labmates.errors import UsageError
from labmates.storage.discussion import post_carried_by
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.study import Lesson

_OURS = frozenset({*EVERYONE, TUTOR.name.lower(), *(speaker.handle for speaker in CAST)})
_YES = re.compile(
    r"\W*(?:y|yes|yep|yeah|ok|okay|correct|right|that'?s (?:it|right))\W*", re.IGNORECASE
)
_LEAVING_COMMANDS = frozenset({"new", "open", "study", "write"})


async def study(turn: Turn) -> None:
    """Open a lesson."""
    await begin(turn, turn.arguments)


async def takes(turn: Turn) -> bool:
    """Take a test's answer, a lesson's message, or a mention that begins a lesson."""
    said, project = turn.event, turn.project
    if not isinstance(said, Said):
        return False
    if await takes_answer(turn, said):
        return True
    handles, is_study_channel = set(handles_in(said.text)), project.setting(STUDY_CHANNEL)
    if lesson := lesson_in(turn.records, turn.issue):
        return await _in_lesson(turn, said, lesson, handles) or is_study_channel
    if (turn.issue and turn.issue.kind == "writing") or not (
        is_study_channel or TUTOR.handle in handles
    ):
        return False
    personas = project.panel().profiles.keys()
    summoning = (
        {*EVERYONE, TUTOR.handle, *personas} if is_study_channel else {TUTOR.handle} - personas
    )
    if called := handles & summoning or (is_study_channel and project.channel.direct):
        await begin(turn, _request(said, handles & {*summoning, *personas}))
    return bool(called) or is_study_channel


def _request(said: Said, handles: set[str]) -> str:
    mention = rf"@(?:{'|'.join(map(re.escape, handles))})\b[,:]?"
    return re.sub(mention, "", f"{said.quoted}\n{said.text}", flags=re.IGNORECASE).strip()


async def _in_lesson(turn: Turn, said: Said, lesson: Lesson, handles: set[str]) -> bool:
    records = turn.records
    replied_to = post_carried_by(records, said.reply_to)
    addressed = bool(handles & _OURS or (replied_to and not replied_to.human))
    if lesson.problem is None:
        takes_part = _is_sender(turn, lesson)
    else:
        joins = addressed or (not lesson.over and is_bare_answer(said.text))
        takes_part = bool(joins or learner_in(records, lesson, turn.person))
    if not takes_part or (lesson.over and handles and not addressed):
        return False
    message = await record(turn, files=False)
    if said.attachments and not answers_to(records, message):
        await turn.note(
            "Files aren't read during a lesson. Type your working, or `/study` a new photo."
        )
    if answers_to(records, message):
        await speak(turn.project, lesson, message)
    elif lesson.problem is None:
        agrees = _YES.fullmatch(text := _request(said, handles & _OURS))
        if agrees or len(text.split()) > 2 or re.search(r"\d", text):
            await confirm(turn, lesson, message, (lesson.transcription or "") if agrees else text)
        else:
            await turn.note("Type the problem as it should read, and we'll use that.")
    elif _wants_an_answer(said) and (addressed or not said.people):
        await respond(turn, lesson, message)
    return True


def _wants_an_answer(said: Said) -> bool:
    cast = Situation(dict.fromkeys(_OURS, ""), panel=())
    return not (is_pleasantry(said.text, cast) or steps_away(said.text))


def _is_sender(turn: Turn, lesson: Lesson) -> bool:
    source = turn.records.get(Post, lesson.source_id)
    return source is not None and source.person_id == turn.person.id


async def give_up(turn: Turn) -> None:
    """The button with which a learner asks for the solution."""
    async with _pressed_in(turn) as lesson:
        if lesson.over or not learner_in(turn.records, lesson, turn.person):
            raise UsageError("You are not working on this problem. /study begins another.")
        await respond(turn, lesson, await _echoed(turn, lesson, "I give up."))


async def confirm_transcription(turn: Turn) -> None:
    """The button with which a student agrees that their photograph was read rightly."""
    async with _pressed_in(turn) as lesson:
        if not (lesson.transcription and _is_sender(turn, lesson)):
            raise UsageError("Only its sender can confirm a photograph, and only once.")
        await confirm(turn, lesson, await _echoed(turn, lesson, "That's it."), lesson.transcription)


@asynccontextmanager
async def _pressed_in(turn: Turn) -> AsyncIterator[Lesson]:
    """The lesson that a button names, once its earlier messages have been answered."""
    lesson = turn.records.get(Lesson, turn.number())
    turn.issue = turn.records.get(Issue, lesson.issue_id) if lesson else None
    async with in_order(turn.project, turn.place, turn.event.id):
        if not (lesson := lesson_in(turn.records, turn.issue)):
            raise UsageError("That lesson has been deleted. /study begins another.")
        # This very press may have been cut short by a crash, with its answer stored and unsent.
        latest = turn.records.last(Post, Post.issue_id == lesson.issue_id)
        if latest and (parent := turn.records.get(Post, latest.parent_id)):
            await speak(turn.project, lesson, parent)
        yield lesson


async def _echoed(turn: Turn, lesson: Lesson, text: str) -> Post:
    last = turn.records.last(Post, Post.issue_id == lesson.issue_id) or turn.need_post()
    message = Message(text=text, label=turn.person.name)
    return await record_echo(turn, message, lesson.issue_id, last.id)


async def before_command(turn: Turn) -> None:
    """Keep research out of a study channel, and correct a lesson that is being left."""
    if not turn.line:
        return
    project, command = turn.project, turn.line.command
    if project.setting(STUDY_CHANNEL) and not command.is_for_students:
        raise UsageError(
            f"This is a study channel, where /{command.name} and the research personas are off. "
            "Use /study or /write."
        )
    leaves = command.name == "stop" or (
        project.channel.direct and command.name in _LEAVING_COMMANDS
    )
    lesson = lesson_in(turn.records, turn.issue) if leaves else None
    if lesson and lesson.uncorrected_since:
        project.stop(lesson.issue_id)
        await correct_abandoned(project, lesson.id)
