"""Suggested issues, from any feature, kept until someone confirms or discards them."""

import re
from collections.abc import Sequence

from labmates.bot.access import require
from labmates.bot.commands import Access
from labmates.bot.features.personas.viewing import introduced
from labmates.bot.issues import TITLE_CHARACTERS
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import (
    MAX_FIELD_CHARACTERS,
    Button,
    Message,
    escaped,
    handles_listed,
    shortened,
)
from labmates.errors import UsageError
from labmates.personas.agenda import MOST, Topic
from labmates.personas.citations import with_unverified_marked
from labmates.personas.generation import without_reasoning
from labmates.personas.profile import Profile
from labmates.storage.records import Records
from labmates.storage.tables.suggestions import SuggestedIssue, SuggestedPersona, Suggestions

ALREADY_CONFIRMED = "These suggestions have been confirmed already. /issues lists the issues."
_SET = re.compile(r"#(\d{1,9})(?!\S)\s*")


async def suggest(turn: Turn, topics: Sequence[Topic]) -> None:
    """Offer up to five issues to edit, drop or confirm, once for each turn."""
    if topics:
        known = turn.records.first(Suggestions, Suggestions.key == turn.key)
        await turn.say(listing(turn.project, known or keep(turn, topics, ())))


def keep(turn: Turn, topics: Sequence[Topic], panel: Sequence[tuple[Profile, str]]) -> Suggestions:
    """Store what a model suggested: issues, and personas with the reason for each."""
    records = turn.records
    with records.atomically():
        records.add(kept := Suggestions(person_id=turn.person.id, key=turn.key))
        for number, topic in enumerate(topics[:MOST], 1):
            issue = SuggestedIssue(suggestions_id=kept.id, number=number)
            issue.title = _tidied(topic.title, TITLE_CHARACTERS) or "Untitled"
            issue.description = _tidied(topic.description, MAX_FIELD_CHARACTERS // 3)
            records.add(issue)
        for profile, why in panel:
            persona = SuggestedPersona(suggestions_id=kept.id, profile=profile.model_dump())
            persona.why = _tidied(why, 300)
            records.add(persona)
    return kept


def _tidied(text: str, characters: int) -> str:
    return shortened(with_unverified_marked(without_reasoning(text), lambda _: False), characters)


def issues_of(records: Records, suggestions: Suggestions) -> list[SuggestedIssue]:
    """Its issues, the dropped ones too."""
    return records.all(SuggestedIssue, SuggestedIssue.suggestions_id == suggestions.id)


def personas_of(records: Records, suggestions: Suggestions) -> list[SuggestedPersona]:
    """Its personas, the dropped ones too."""
    return records.all(SuggestedPersona, SuggestedPersona.suggestions_id == suggestions.id)


def waiting(turn: Turn, *, to_change: bool = True) -> tuple[Suggestions, str]:
    """The suggestions named by `#SET`, else the latest, and the rest of the command's line."""
    records, named = turn.records, _SET.match(turn.arguments)
    found = records.get(Suggestions, int(named[1])) if named else records.last(Suggestions)
    if found is None:
        cause = "These suggestions were discarded" if named else "No suggestions are waiting"
        raise UsageError(f"{cause}. /start makes new ones.")
    if found.confirmed_in not in {None, turn.key}:
        raise UsageError(ALREADY_CONFIRMED)
    if to_change and personas_of(records, found):
        require(turn, Access.EDITORS)
    return found, turn.arguments[named.end() if named else 0 :]


async def show(turn: Turn) -> None:
    """The suggestions as they now stand."""
    suggestions, rest = waiting(turn, to_change=False)
    if rest:
        raise UsageError(f"/suggestions has no {rest[:40]}. /help suggestions lists what it has.")
    await turn.note(listing(turn.project, suggestions))


def listing(project: Project, suggestions: Suggestions, lead: str = "") -> Message:
    """The suggestions, with the buttons that settle them."""
    issues = issues_of(project.records, suggestions)
    personas = personas_of(project.records, suggestions)
    paragraphs = [lead, "**Suggested issues**", *map(_issue_line, issues)]
    if personas:
        paragraphs += [_panel_heading(project, personas), "\n".join(map(_persona_line, personas))]

    def button(label: str, verb: str, rest: object = "") -> Button:
        return Button(label=label, command=f"/suggestions {verb} #{suggestions.id} {rest}".strip())

    return Message(
        text="\n\n".join(filter(None, paragraphs)),
        footnotes=("Nothing is opened until you confirm. Edit an issue to reword or drop it.",),
        buttons=(
            button("Confirm", "confirm").model_copy(update={"style": "primary"}),
            *(button(f"Edit {issue.number}", "edit", issue.number) for issue in issues),
            *[button("Edit panel", "panel")] * bool(personas),
            button("Discard", "discard"),
        ),
    )


def _panel_heading(project: Project, personas: Sequence[SuggestedPersona]) -> str:
    if not (kept := {persona.profile["handle"] for persona in personas if not persona.dropped}):
        return "**Suggested panel**: all are dropped, so the panel stays as it is"
    leaving = handles_listed(handle for handle in project.panel().handles if handle not in kept)
    return "**Suggested panel**" + f", in place of {leaving}, who can still be mentioned" * bool(
        leaving
    )


def _issue_line(issue: SuggestedIssue) -> str:
    title = f"{issue.number}. {escaped(issue.title)}"
    if issue.dropped or issue.opened:
        return f"*{title}* ({'opened' if issue.opened else 'dropped'})"
    return f"**{title}**\n{escaped(issue.description)}"


def _persona_line(persona: SuggestedPersona) -> str:
    profile = Profile.model_validate(persona.profile)
    if persona.dropped:
        return f"- *{escaped(profile.name)}* (dropped)"
    return f"- {introduced(profile)}: {escaped(persona.why)}"
