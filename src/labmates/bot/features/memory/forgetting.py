"""`/forget MEMORY`."""

import re

from labmates.bot.turn import Turn
from labmates.bot.views import quoted
from labmates.errors import UsageError
from labmates.storage.memories import forget_memory
from labmates.storage.tables.derived import Memory


async def forget(turn: Turn) -> None:
    """Remove one memory, after asking."""
    if not (number := re.fullmatch(r"(?:memory )?[m#]?(\d{1,9})", turn.arguments.lower())):
        raise UsageError(
            "Say what to forget, such as /forget M12. /memory lists the memories, "
            "and /help forget what else can be forgotten."
        )
    if not (memory := turn.records.get(Memory, int(number[1]))):
        raise UsageError(f"This project has no memory M{number[1]}. /memory lists them.")
    await turn.confirm(
        f"Have `@{memory.persona}` forget this?\n{quoted(memory.text)}",
        "Forget",
        f"/forget M{memory.id}",
    )
    forget_memory(turn.records, memory)
    await turn.tell(f"`@{memory.persona}` has forgotten M{memory.id}. Its posts stay.")
