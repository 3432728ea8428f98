"""The list of settings, the form's pages, and a change in one line."""

from collections.abc import Sequence
from itertools import batched
from typing import Any

from labmates.bot.features.settings import values
from labmates.bot.preferences import (
    BLOCKED,
    EDITING,
    FOLLOW_UPS,
    MANAGERS,
    PAUSE,
    STANDING_NOTE,
    TIME_ZONE,
    Setting,
)
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import MAX_FORM_FIELDS, Button, Choice, Form, Input, Message, escaped
from labmates.errors import UsageError, did_you_mean

_ABOUT_MEMBERS = MANAGERS, BLOCKED, EDITING, FOLLOW_UPS
# The zone comes before the pause, which is read by its clocks.
_EVERYWHERE = STANDING_NOTE, TIME_ZONE, PAUSE

Page = Sequence[Setting[Any]]


async def settings(turn: Turn) -> None:
    """List the settings, show one, or change one."""
    project = turn.project
    if not turn.arguments:
        await turn.tell(_overview(project))
        return
    name, *typed = turn.arguments.split(maxsplit=1)
    setting = _named(project, name)
    if typed:
        values.change(turn, setting, values.from_line(turn, setting, typed[0]))
    hint = "" if typed else f"\n\n{escaped(setting.hint)}. `{_one_line(setting)}` changes it."
    await turn.tell(_line(project, setting) + hint)


async def page(turn: Turn) -> None:
    """Open a page of the form, or save it. A field that is not valid costs the others nothing."""
    pages, number = _pages(turn.project), turn.number()
    if not 1 <= number <= len(pages):
        raise UsageError(f"The settings have pages 1 to {len(pages)}. /settings lists them.")
    if turn.values is None:
        await turn.show_form(_form(turn.project, pages, number))
        return
    changed = []
    for setting in _offered(turn.project):
        typed = turn.values.get(setting.name)
        if typed is not None and typed.strip() != values.in_form(turn.project, setting):
            try:
                values.change(turn, setting, typed.strip())
                changed.append(f"- {_line(turn.project, setting)}")
            except UsageError as error:
                await turn.report(error)
    await turn.tell("\n".join(["Saved.", "", *changed]) if changed else "Nothing was changed.")


def _offered(project: Project) -> Page:
    added = [setting for feature in project.services.features for setting in feature.settings]
    return [*(() if project.channel.direct else _ABOUT_MEMBERS), *_EVERYWHERE, *added]


def _pages(project: Project) -> list[Page]:
    return list(batched(_offered(project), MAX_FORM_FIELDS, strict=False))


def _named(project: Project, typed: str) -> Setting[Any]:
    known = {setting.name: setting for setting in _offered(project)}
    name = typed.lower().rstrip(":=")
    if name in known:
        return known[name]
    if any(setting.name == name for setting in _ABOUT_MEMBERS):
        raise UsageError("A direct conversation has no use for that. Set it in a channel.")
    raise UsageError(
        f"There is no setting {typed[:40]}.{did_you_mean(name, known)} /settings lists them."
    )


def _overview(project: Project) -> Message:
    pages = _pages(project)
    lists = (
        f"**Page {number}**\n\n" + "\n".join(f"- {_line(project, setting)}" for setting in page)
        for number, page in enumerate(pages, 1)
    )
    return Message(
        text="\n\n".join([*lists, "Or in one line, such as `/settings pause 2h`."]),
        buttons=tuple(
            Button(label=f"Change page {number}", command=f"/settings page {number}")
            for number in range(1, len(pages) + 1)
        ),
    )


def _line(project: Project, setting: Setting[Any]) -> str:
    return f"{escaped(setting.label)} (`{setting.name}`): {escaped(values.shown(project, setting))}"


def _one_line(setting: Setting[Any]) -> str:
    value = "[remove] @NAME" if setting.kind == "people" else "|".join(setting.choices) or "VALUE"
    return f"/settings {setting.name} {value}"


def _form(project: Project, pages: list[Page], number: int) -> Form:
    return Form(
        title=f"Settings, {number} of {len(pages)}",
        command=f"/settings page {number}",
        inputs=tuple(
            Input(
                name=setting.name,
                label=setting.label,
                value=values.in_form(project, setting),
                kind=setting.kind,
                choices=tuple(Choice(value=choice, label=choice) for choice in setting.choices),
                hint=setting.hint,
                required=False,
            )
            for setting in pages[number - 1]
        ),
        one_line="/settings NAME VALUE",
    )
