"""Prints `docs/commands.md`, which is made from the command table."""

from itertools import groupby

from labmates.bot.commands import Access, Command, CommandTable
from labmates.bot.feature import all_features

OPENING = """\
# Commands

<!-- Made from the command table by `make manual`. -->

Type `/map` in the terminal and on Discord, `/labmates map` in a Slack channel, and `@labmates /map`
anywhere: Slack's slash commands don't work in threads. A command about a post takes the one that it
was invoked on, or that `#ID` names, or else the latest. One that destroys something asks first, and
`--yes` answers.

**Managers** are admins and moderators, people whom the operator lists, on Slack whoever
invited the bot, in a direct conversation its person, and anyone that these appoint. **Editors** are
everyone on Slack and managers on Discord, until `/settings` says otherwise.
"""
WHO = {Access.EDITORS: "Editors", Access.MANAGERS: "Managers"}


def row(command: Command) -> str:
    """A command's line of its table."""
    usage = command.usage.replace("|", r"\|")
    return f"| `{usage}` | {command.summary} | {WHO.get(command.access, 'Anyone')} |"


def page() -> str:
    """The whole page."""
    table = CommandTable(command for feature in all_features() for command in feature.commands)
    lines = [OPENING]
    for group, commands in groupby(table, key=lambda command: command.group):
        heading = [f"## {group and group.value}", "", "| Command | Does | Who |", "|---|---|---|"]
        lines += [*heading, *map(row, commands), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    print(page(), end="")  # noqa: T201
