"""Editing, dropping and discarding suggestions."""

from labmates.bot.features.start.suggestions import issues_of, listing, personas_of, waiting
from labmates.bot.issues import TITLE_CHARACTERS
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_FIELD_CHARACTERS, Choice, Form, Input, shortened
from labmates.errors import UsageError
from labmates.storage.tables.suggestions import SuggestedIssue, SuggestedPersona, Suggestions

KEEP, DROP = "keep", "drop"


async def edit(turn: Turn) -> None:
    """Reword one issue, in a form or on one line."""
    suggestions, rest = waiting(turn)
    word, *typed = rest.split(maxsplit=1) or [""]
    issue = _issue(turn, suggestions, word)
    if turn.values is not None:
        title, description = turn.values.get("title", ""), turn.values.get("description", "")
        dropped = turn.values.get("fate") == DROP
    elif typed:
        title, bar, description = typed[0].partition("|")
        description, dropped = description if bar else issue.description, False
    else:
        await turn.show_form(_issue_form(suggestions, issue))
        return
    title, description = " ".join(title.split()) or issue.title, description.strip()
    if len(title) > TITLE_CHARACTERS:  # A thread's name holds no more, and no word should be lost.
        title, description = shortened(title, TITLE_CHARACTERS), f"{title}\n{description}".strip()
    if len(description) > MAX_FIELD_CHARACTERS:
        raise UsageError(f"A description has at most {MAX_FIELD_CHARACTERS:,} characters. Cut it.")
    turn.records.change(issue, title=title, description=description, dropped=dropped)
    await turn.note(listing(turn.project, suggestions))


async def drop(turn: Turn) -> None:
    """Leave out the issues and personas that are named."""
    suggestions, rest = waiting(turn)
    if not (words := [word for word in rest.lower().replace(",", " ").split() if word != "and"]):
        raise turn.misuse("Say which.")
    personas = {p.profile["handle"]: p for p in personas_of(turn.records, suggestions)}
    named = [personas.get(word.lstrip("@")) or _issue(turn, suggestions, word) for word in words]
    for row in named:
        turn.records.change(row, dropped=True)
    await turn.note(listing(turn.project, suggestions))


async def choose_panel(turn: Turn) -> None:
    """Keep or drop each suggested persona, in a form."""
    suggestions, _ = waiting(turn)
    if not (personas := personas_of(turn.records, suggestions)):
        raise UsageError("No personas are suggested here. /persona add writes one.")
    if turn.values is None:
        form = Form(
            title="Suggested panel",
            command=f"/suggestions panel #{suggestions.id}",
            inputs=tuple(_fate(p.profile["handle"], p.profile["name"], p) for p in personas),
            one_line=f"/suggestions drop #{suggestions.id} @PERSONA",
        )
        await turn.show_form(form)
        return
    for persona in personas:
        turn.records.change(persona, dropped=turn.values.get(persona.profile["handle"]) == DROP)
    await turn.note(listing(turn.project, suggestions))


async def discard(turn: Turn) -> None:
    """Throw the suggestions away, after asking."""
    suggestions, _ = waiting(turn)
    command = f"/suggestions discard #{suggestions.id}"
    await turn.confirm("Discard all these suggestions?", "Discard", command)
    turn.records.delete(Suggestions, Suggestions.id == suggestions.id)
    await turn.say("The suggestions are discarded.")


def _issue(turn: Turn, suggestions: Suggestions, word: str) -> SuggestedIssue:
    issues = {str(issue.number): issue for issue in issues_of(turn.records, suggestions)}
    if not (issue := issues.get(word.rstrip(".:"))):
        cause = f"{word[:40]} is not among the suggestions." if word else "Say which issue."
        raise turn.misuse(f"{cause} The issues are numbered 1 to {len(issues)}.")
    if issue.opened:
        raise UsageError(f"Issue {issue.number} has been opened already. Go on in its thread.")
    return issue


def _issue_form(suggestions: Suggestions, issue: SuggestedIssue) -> Form:
    command = f"/suggestions edit #{suggestions.id} {issue.number}"
    return Form(
        title=f"Suggested issue {issue.number}",
        command=command,
        inputs=(
            Input(name="title", label="Title", value=issue.title),
            Input(
                name="description",
                label="Description",
                value=issue.description,
                kind="paragraph",
                required=False,
            ),
            _fate("fate", "Keep it?", issue),
        ),
        one_line=f"{command} TITLE | DESCRIPTION",
    )


def _fate(name: str, label: str, row: SuggestedIssue | SuggestedPersona) -> Input:
    return Input(
        name=name,
        label=label[:45],
        value=DROP if row.dropped else KEEP,
        kind="choice",
        choices=(Choice(value=KEEP, label="Keep"), Choice(value=DROP, label="Drop")),
    )
