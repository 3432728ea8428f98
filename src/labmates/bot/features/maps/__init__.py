"""`/map`: a picture of a discussion, and a page on which to explore it."""

from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.maps.drawing import EXPLORE, map_files
from labmates.bot.features.maps.loading import discussion_of
from labmates.bot.turn import Turn
from labmates.bot.views import Message, escaped


async def show_map(turn: Turn) -> None:
    """Post the map of this issue, or of the project."""
    if turn.arguments.lower() not in {"", "project"}:
        raise turn.misuse("A map is of the issue that you are in, or of the project.")
    issue = None if turn.arguments else turn.issue
    with turn.working():
        discussion = await discussion_of(turn.project, issue)
        text = f"**{escaped(discussion.root.title)}**\n{discussion.tally(discussion.root)}"
        files = await map_files(discussion)
        await turn.say(Message(text=text, footnotes=(EXPLORE,), files=files))


FEATURE = Feature(
    commands=[
        Command("map", "[project]", "Draw this issue, or the project", show_map, Group.OVERVIEW)
    ]
)
