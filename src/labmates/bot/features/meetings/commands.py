"""`/meeting start`, `/meeting end`, and `/meeting` with a transcript."""

import asyncio
from collections.abc import Mapping, Sequence

from labmates.bot.access import spend
from labmates.bot.conversation import in_order
from labmates.bot.features.labelling import bring_up_to_date
from labmates.bot.features.maps.drawing import EXPLORE, map_files
from labmates.bot.features.maps.loading import discussion_of
from labmates.bot.features.meetings.agenda import MEETING, agenda_message
from labmates.bot.features.meetings.minutes import Entry, Minutes, in_parts, write_minutes
from labmates.bot.features.meetings.record import close, entries_of, minutes_text, open_meeting
from labmates.bot.features.meetings.transcript import Remark, read_transcript, remarks_in
from labmates.bot.features.meetings.wording import CAVEAT, by_wording
from labmates.bot.features.start.suggestions import suggest
from labmates.bot.issues import title_from
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, linked
from labmates.errors import UsageError
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.overviews import Meeting

_HOW = (
    "`/meeting start` opens a thread with an agenda, and `/meeting end` posts its minutes. "
    "For minutes of a call, attach its transcript (VTT, SRT, DOCX or TXT) to `/meeting`."
)


async def start_meeting(turn: Turn) -> None:
    """Open a meeting's thread, and post its agenda there."""
    turn.issue = await open_meeting(turn, turn.arguments and title_from(turn.arguments))
    await turn.say(agenda_message(turn.project, turn.issue))


async def end_meeting(turn: Turn) -> None:
    """Post the minutes of this thread's meeting, or else of the latest one that is running."""
    async with turn.project.lock("minutes"):
        meeting = turn.issue = _here(turn) or _running(turn)
        if meeting is None:
            raise UsageError("No meeting is running. Begin one with /meeting start.")
        # A note that was sent just before may still be on its way into the record.
        async with in_order(turn.project, turn.place, turn.event.id):
            already = _is_minuted(turn, meeting)
        if already and not turn.event.attachments:
            raise UsageError("This meeting's minutes are posted. Add a note to have them redone.")
        await _take_minutes(turn, meeting, await _attached(turn))


async def from_transcript(turn: Turn) -> None:
    """Post the minutes of a transcript, together with the notes if it is sent to a meeting."""
    if said := await _attached(turn) or _pasted(turn):
        await _take_minutes(turn, _here(turn), said)
    elif turn.arguments:
        raise UsageError(_HOW.replace("`", ""))
    else:
        start = Button(label="Start a meeting", command="/meeting start")
        await turn.tell(Message(text=_HOW, buttons=(start,)))


async def _take_minutes(turn: Turn, meeting: Issue | None, said: Sequence[Remark]) -> None:
    project = turn.project
    entries = await asyncio.to_thread(entries_of, project, meeting, said)
    with turn.working():
        async with project.stoppable(meeting.id if meeting else None):
            (minutes, caveats), _ = await asyncio.gather(
                _minutes_of(turn, entries), bring_up_to_date(project, [meeting] if meeting else [])
            )
        turn.issue = meeting = meeting or await open_meeting(turn)
        close(turn, meeting, minutes, entries)
        text = minutes_text(project, meeting.title, minutes, entries)
        files = await map_files(await discussion_of(project, meeting))
        await turn.say(Message(text=text, footnotes=(*caveats, EXPLORE), files=files))
    if project.channel.direct:
        turn.records.change_project(current_issue_id=None)
    elif turn.event.place.thread != meeting.thread and not said:
        await turn.note(f"The minutes are in {linked(meeting.title, project.link_to(meeting))}.")
    if said and minutes.issues:
        await suggest(turn, minutes.issues)


async def _minutes_of(turn: Turn, entries: Mapping[str, Entry]) -> tuple[Minutes, list[str]]:
    if not entries:
        return by_wording(entries), ["No notes were taken."]
    model = await turn.project.services.models.get()
    if model.small:
        return await asyncio.to_thread(by_wording, entries), [CAVEAT]
    parts = list(in_parts(entries, model.window))
    await spend(turn, len(parts))
    if len(parts) > 1:
        stop = Button(label="Stop", command="/stop")
        await turn.note(
            Message(text=f"Reading the meeting in {len(parts)} parts…", buttons=(stop,))
        )
    return await write_minutes(turn.project, parts), []


async def _attached(turn: Turn) -> list[Remark]:
    said = []
    for file in turn.event.attachments:
        content = await turn.download(file)
        said += await asyncio.to_thread(read_transcript, file.name, content, turn.project.limits)
    return said


def _pasted(turn: Turn) -> list[Remark]:
    lines = turn.arguments.splitlines()
    return remarks_in(lines) if len(lines) > 1 else []


def _here(turn: Turn) -> Issue | None:
    return turn.issue if turn.issue and turn.issue.kind == MEETING else None


def _running(turn: Turn) -> Issue | None:
    # If it was ended under this key, it is this very command, resumed after a crash.
    meeting = turn.records.last(
        Meeting, Meeting.ended_by.is_(None) | (Meeting.ended_by == turn.key)
    )
    return turn.records.get(Issue, meeting.issue_id) if meeting else None


def _is_minuted(turn: Turn, issue: Issue) -> bool:
    last = turn.records.last(Post, Post.issue_id == issue.id)
    covered = Meeting.last_post_id == (last and last.id), Meeting.ended_by != turn.key
    return turn.records.count(Meeting, Meeting.issue_id == issue.id, *covered) > 0
