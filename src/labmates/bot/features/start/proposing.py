"""Taking a proposal in, and having issues and a panel suggested for it."""

import asyncio
import re
from collections.abc import Sequence

from labmates.bot.access import spend
from labmates.bot.features.notepad.briefing import notes_on_proposal
from labmates.bot.features.notepad.reading import text_given
from labmates.bot.features.notepad.splitting import sections_of
from labmates.bot.features.personas.roster import taken_handles
from labmates.bot.features.start.opening import open_all
from labmates.bot.features.start.suggestions import keep, listing
from labmates.bot.online import with_consent_offer
from labmates.bot.project import Project
from labmates.bot.turn import DeclinedError, Turn
from labmates.bot.views import Button, Form, Input, Message, escaped
from labmates.errors import UsageError
from labmates.personas.agenda import FEWEST, Seat, draw_up
from labmates.personas.casting import best_suited, set_apart, with_own_look, write_profile
from labmates.personas.dossier import Note
from labmates.personas.models.port import ModelError
from labmates.personas.profile import Profile, starters
from labmates.storage.notepad import notepad_at, revise
from labmates.storage.tables.notepad import Section
from labmates.storage.tables.suggestions import Suggestions

_ASKED = {
    Section.MOTIVATION: "What do you want to find out, and why?",
    Section.PAST_RESEARCH: "What is known already?",
    Section.METHODOLOGY: "What will you do?",
    Section.FINDINGS: "What do you expect to find?",
}
_FORM = Form(
    title="Your proposal",
    command="/start",
    inputs=tuple(
        Input(
            name=section.name.lower(),
            label=section,
            kind="paragraph",
            hint=hint,
            required=section is Section.MOTIVATION,
        )
        for section, hint in _ASKED.items()
    ),
    submit="Start",
    one_line="/start PROPOSAL",
)
_FILE_OR_LINK = re.compile(r"(?i)(?:\S+ ){0,3}\S+\.(?:pdf|docx?|md|txt|tex|pptx)|https?://\S+")


async def start(turn: Turn) -> None:
    """Put the proposal in the notepad and suggest what to discuss. `--yes` also confirms it."""
    with turn.working():
        if sections := await _sections_given(turn):
            _fill_notepad(turn, sections)
        if notepad_at(turn.records):
            known = turn.records.first(Suggestions, Suggestions.key == turn.key)
            suggestions = known or await _suggestions(turn)
        else:
            suggestions = None
    if suggestions is None:
        await turn.show_form(_FORM)
    elif turn.line and turn.line.yes:
        await open_all(turn, suggestions)
    else:
        lead = "The proposal is in the notepad, and every persona here knows it."
        await turn.say(with_consent_offer(turn.project, listing(turn.project, suggestions, lead)))


async def _sections_given(turn: Turn) -> dict[Section, str]:
    if turn.values is not None:
        typed = {section: turn.values.get(section.name.lower(), "").strip() for section in _ASKED}
        return {section: text for section, text in typed.items() if text}
    if not turn.event.attachments and _FILE_OR_LINK.fullmatch(turn.arguments[:500]):
        raise UsageError(
            f"{turn.arguments[:80]} names a file or a page that I don't have. "
            "Attach the file, or paste the proposal's text."
        )
    return await asyncio.to_thread(sections_of, await text_given(turn, turn.arguments))


def _fill_notepad(turn: Turn, sections: dict[Section, str]) -> None:
    """A new proposal takes the last one's place, but the group's notes are only added to."""
    with turn.records.atomically():
        notes = notepad_at(turn.records).get(Section.NOTES, "")
        if (more := sections.get(Section.NOTES, "")) not in notes:
            notes = f"{notes}\n\n{more}".strip()
        texts = dict.fromkeys(Section, "") | sections | {Section.NOTES: notes}
        revise(turn.records, turn.person.id, texts, turn.key)


async def _suggestions(turn: Turn) -> Suggestions:
    project = turn.project
    notes = [*project.notes(), *notes_on_proposal(turn.records)]
    await spend(turn, 1 + FEWEST)
    try:
        async with turn.stoppable():
            agenda = await draw_up(project.generator, notes, list(project.panel().names.values()))
            panel = await _written(project, agenda.panel, notes)
    except ModelError as error:
        line = f"The proposal is in the notepad, but nothing could be suggested. {error}"
        retry = Button(label="Retry", command="/start")
        await turn.note(Message(text=escaped(line), kind="error", buttons=(retry,)))
        raise DeclinedError from None
    if len(panel) < FEWEST:
        panel += await _nearest_starters(turn, notes, FEWEST - len(panel))
    return keep(turn, agenda.issues, panel)


async def _written(
    project: Project, seats: Sequence[Seat], notes: Sequence[Note]
) -> list[tuple[Profile, str]]:
    """Each seat's profile, all written at once, with the reason for it."""

    async def write(seat: Seat) -> Profile:
        others = [f"{s.name}: {s.description}" for s in seats if s is not seat]
        line = f"{seat.name}: {seat.description}"
        return await write_profile(project.generator, line, notes, others)

    try:
        async with asyncio.TaskGroup() as group:
            writing = [group.create_task(write(seat)) for seat in seats]
    except* ModelError as failures:
        raise failures.exceptions[0] from None
    known, taken = [*project.panel().profiles.values()], taken_handles(project)
    panel: list[tuple[Profile, str]] = []
    for seat, written in zip(seats, writing, strict=True):
        known.append(profile := set_apart(written.result(), known, taken))
        panel.append((with_own_look(profile, [other for other, _ in panel]), seat.why))
    return panel


async def _nearest_starters(
    turn: Turn, notes: Sequence[Note], count: int
) -> list[tuple[Profile, str]]:
    """For a model that could not write a whole panel."""
    project = turn.project
    await turn.note(
        f"{escaped(project.services.models.main)} could not write a panel for this proposal, so "
        "the nearest starters are suggested. A larger model in `LABMATES_MODEL` would."
    )
    choices = [project.panel().profiles[handle] for handle in starters()]
    subject = " ".join(note.text[:500] for note in notes)
    nearest = await asyncio.to_thread(best_suited, project.library.embedder, subject, choices)
    return [(profile, profile.short_bio) for profile in nearest[:count]]
