"""`/library online`: whether personas may search the paper indexes."""

from labmates.bot.features.library.tending import tend_soon
from labmates.bot.online import ASKED, ONLINE
from labmates.bot.turn import Turn
from labmates.bot.views import escaped
from labmates.errors import UsageError


async def switch_online(turn: Turn) -> None:
    """Agree to searches of the paper indexes, or take that back."""
    project = turn.project
    if (indexes := project.services.indexes) is None:
        raise UsageError("The operator allows no paper index. They can set LABMATES_PAPER_SOURCES.")
    if not turn.arguments:
        raise turn.misuse(f"Paper search is {'on' if project.setting(ONLINE) else 'off'} here.")
    project.change_setting(ONLINE, turn.arguments.lower())
    project.change_setting(ASKED, "on")
    who = escaped(turn.person.name)
    if not project.setting(ONLINE):
        await turn.say(f"{who} has switched paper search off. Personas read only the library.")
        return
    await turn.say(
        f"{who} has allowed personas to search {', '.join(indexes.names)}, and the panel is "
        "stocking its shelves. `/why` shows each query, and `/library online off` ends this."
    )
    await tend_soon(project)
