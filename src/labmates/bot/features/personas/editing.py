"""Changing a persona's profile and its model."""

import re
from collections.abc import Mapping

from labmates.bot.features.personas.roster import (
    changed,
    check_free,
    label_of,
    named_persona,
    store,
    welcome,
)
from labmates.bot.features.personas.viewing import introduced
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_CHOICES, Button, Choice, Form, Input, Message, escaped
from labmates.errors import UsageError, did_you_mean
from labmates.personas.profile import GROUPS, Profile, starters
from labmates.personas.yaml_file import field_name
from labmates.storage.personas import rename_persona

FORMS = {
    "identity": ("name", "handle", "emoji", "colour"),
    "basics": GROUPS["basic_info"],
    "focus": GROUPS["research_and_professional_focus"],
    "skills": GROUPS["skills_and_expertise"],
    "manner": GROUPS["personalities_and_characteristics"],
    "perspective": GROUPS["perspective"],
}
DEFAULT = "default"
_LEVELS = tuple(Choice(value=level, label=level) for level in ("novice", "intermediate", "expert"))
_HINTS = {"emoji": "Its name in Slack, such as bar_chart", "colour": "Such as #1d4ed8"}
_ANY_FIELD = "|".join(name.replace("_", "[ _-]") for name in Profile.model_fields)
_FIELD_AND_TEXT = re.compile(rf"({_ANY_FIELD})(?:\s*[:=]\s*|\s+|$)(.*)", re.IGNORECASE | re.DOTALL)


async def edit(turn: Turn) -> None:
    """Offer the forms, open one, take one back, or change the one field that is typed."""
    profile, rest = named_persona(turn)
    typed = _FIELD_AND_TEXT.fullmatch(rest)
    if turn.values is not None and rest in FORMS:
        await _take_form(turn, profile, rest, turn.values)
    elif rest.lower() in FORMS:
        await turn.show_form(_form(profile.handle, rest.lower(), profile.model_dump()))
    elif typed and typed[2]:
        await _apply(turn, profile, {field_name(typed[1]): typed[2]})
    elif typed:
        group = next(name for name, fields in FORMS.items() if field_name(typed[1]) in fields)
        await turn.show_form(_form(profile.handle, group, profile.model_dump()))
    elif rest:
        word = rest.split()[0]
        raise UsageError(
            f"A profile has no field {word[:40]}.{did_you_mean(word, Profile.model_fields)} "
            f"/persona edit @{profile.handle} lists them."
        )
    else:
        await turn.tell(_menu(profile))


def _menu(profile: Profile) -> Message:
    command = f"/persona edit @{profile.handle}"
    lines = (
        f"- **{group.title()}:** {', '.join(label_of(name).lower() for name in fields)}"
        for group, fields in FORMS.items()
    )
    return Message(
        text=f"Change {introduced(profile)}, in this project only:\n\n" + "\n".join(lines),
        footnotes=(f"In one line: `{command} FIELD TEXT`",),
        buttons=tuple(Button(label=group.title(), command=f"{command} {group}") for group in FORMS),
    )


def _form(handle: str, group: str, values: Mapping[str, str]) -> Form:
    def field(name: str) -> Input:
        entry = Input(
            name=name, label=label_of(name), value=values[name], hint=_HINTS.get(name, "")
        )
        if name == "audience_expertise_level":
            return entry.model_copy(update={"kind": "choice", "choices": _LEVELS})
        return entry if group == "identity" else entry.model_copy(update={"kind": "paragraph"})

    return Form(
        title=f"Edit {group}",
        command=f"/persona edit @{handle} {group}",
        inputs=tuple(map(field, FORMS[group])),
        one_line=f"/persona edit @{handle} FIELD TEXT",
    )


async def _take_form(turn: Turn, profile: Profile, group: str, values: Mapping[str, str]) -> None:
    fields = {name: values.get(name, getattr(profile, name)) for name in FORMS[group]}
    try:
        await _apply(turn, profile, fields)
    except UsageError as error:
        await turn.report(error)
        # The platform has closed the form, so it is handed back with what was typed.
        await turn.show_form(_form(profile.handle, group, fields))


async def _apply(turn: Turn, old: Profile, fields: Mapping[str, str]) -> None:
    new = changed(old, **fields)
    if new == old:
        await turn.note("Nothing was changed.")
        return
    with turn.records.atomically():
        if new.handle != old.handle:
            _check_renaming(turn, old, new)
            rename_persona(turn.records, old.handle, new.handle)
        store(turn, new)
    names = [name for name in fields if getattr(old, name) != getattr(new, name)]
    if set(names) & set(FORMS["identity"]):
        await welcome(turn.project, ())
    await turn.note(
        f"{introduced(new)} has a new {', '.join(map(label_of, names)).lower()}, "
        "in this project and from its next reply."
    )


def _check_renaming(turn: Turn, old: Profile, new: Profile) -> None:
    if old.handle in starters():
        raise UsageError(
            f"A starter keeps its handle. For a copy, /persona export @{old.handle}, "
            "change the handle in the file, and /persona import it."
        )
    check_free(turn.project, new.handle)


async def choose_model(turn: Turn) -> None:
    """Give a persona a model that the operator has listed, or the default again."""
    profile, typed = named_persona(turn)
    models = turn.project.services.models
    if not (wanted := (turn.values or {}).get("model", typed)):
        await _offer_models(turn, profile)
        return
    listed = {name.lower(): name for name in (*models.names, DEFAULT)}
    if not (name := wanted if wanted in models.names else listed.get(wanted.lower())):
        raise UsageError(
            f"{wanted[:80]} is not a listed model. Choose from {', '.join(listed.values())}, "
            "or ask the operator to add it to LABMATES_MODELS."
        )
    turn.records.change(store(turn, profile), model=None if name == DEFAULT else name)
    shown = models.main if name == DEFAULT else name
    await turn.note(f"{introduced(profile)} uses {escaped(shown)} from its next reply.")


async def _offer_models(turn: Turn, profile: Profile) -> None:
    models, command = turn.project.services.models, f"/persona model @{profile.handle}"
    current = turn.project.panel().models.get(profile.handle)
    if len(models.names) == 1 and not current:
        await turn.tell(
            f"{escaped(models.main)} is the only model here. "
            "The operator can list others in `LABMATES_MODELS`."
        )
        return
    # A menu cannot hold a longer name, which can still be typed.
    names = [DEFAULT, *(name for name in models.names if len(name) <= 75)][:MAX_CHOICES]
    choice = Input(
        name="model",
        label="Model",
        value=current if current in names else DEFAULT,
        kind="choice",
        choices=tuple(Choice(value=name, label=name) for name in names),
    )
    await turn.show_form(
        Form(title="Choose a model", command=command, inputs=(choice,), one_line=f"{command} MODEL")
    )
