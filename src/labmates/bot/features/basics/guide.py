"""`/help` and `/panel`."""

from itertools import groupby

from labmates.bot.events import BOT_HANDLE
from labmates.bot.preferences import STUDY_CHANNEL
from labmates.bot.turn import Turn
from labmates.bot.views import escaped, handles_listed


async def list_commands(turn: Turn) -> None:
    """Every command by name, or one with its forms."""
    table = turn.project.services.commands
    if turn.arguments:
        word = table.parse("/" + turn.arguments.lstrip("/")).command.name.partition(" ")[0]
        family = [row for row in table if row.name.partition(" ")[0] == word]
        await turn.tell(
            "\n".join(f"- `{row.usage}` {escaped(row.summary)}" for row in family)
            or "Buttons use it."
        )
        return
    if turn.project.setting(STUDY_CHANNEL):
        offered, example = [row for row in table if row.is_for_students], "study"
        opening = (
            "Send `@tutor` a maths problem, typed or photographed, or pick a topic with `/study`. "
            "`/write` gives you two writing partners."
        )
    else:
        offered, example = list(table), "library"
        handles = " ".join(f"@{handle}" for handle in turn.project.panel().handles[-2:])
        opening = (
            f"Mention personas to ask them: `{handles or '@skeptic'} is n=12 enough?`, or `@panel` "
            "for all. Attach a paper, and they cite its pages.\n\n"
            "To begin, `/start` finds the issues in a proposal. In an issue, `/debate` has the "
            "personas argue, and `/map` draws it."
        )
    groups = (
        f"- **{group.value}:** " + " ".join(f"`/{row.name}`" for row in rows if " " not in row.name)
        for group, rows in groupby(offered, key=lambda row: row.group)
        if group
    )
    prefix = "" if turn.project.channel.direct else f"@{BOT_HANDLE} "
    closing = f"`{prefix}/help {example}` explains one command."
    await turn.tell("\n\n".join([opening, "\n".join(groups), closing]))


async def list_panel(turn: Turn) -> None:
    """Who sits on the panel, and who else can be mentioned."""
    panel = turn.project.panel()
    members = (
        f"- **{escaped(member.name)}** `@{member.handle}`: {escaped(member.short_bio)}"
        for member in panel.members
    )
    others = handles_listed(handle for handle in panel.profiles if handle not in panel.handles)
    await turn.tell(
        "**The panel** (`@panel`)\n\n" + "\n".join(members) + f"\n\nYou can also mention {others}."
    )
