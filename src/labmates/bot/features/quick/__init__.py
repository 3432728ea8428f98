"""`/quick`: one short answer from the best-suited persona."""

from labmates.bot.commands import Command, Group
from labmates.bot.conversation import put_to_personas
from labmates.bot.feature import Feature
from labmates.bot.posing import pose
from labmates.bot.quickness import QUICK
from labmates.bot.turn import Turn
from labmates.personas.dossier import without_handles


async def quick(turn: Turn) -> None:
    """Put a question on record, and have it answered with no act."""
    if not without_handles(turn.arguments):
        raise turn.misuse("Give a question.")
    post = await pose(turn, turn.arguments)
    await put_to_personas(turn, post, unless_named=turn.project.panel().handles, quick=True)


FEATURE = Feature(
    commands=[
        Command("quick", "QUESTION", "Get one short, cited answer", quick, Group.STEERING),
    ],
    settings=[QUICK],
)
