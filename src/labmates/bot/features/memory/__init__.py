"""What personas remember across a project's issues."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.memory.forgetting import forget
from labmates.bot.features.memory.keeping import keep_memories
from labmates.bot.features.memory.viewing import show_memory

FEATURE = Feature(
    commands=[
        Command(
            "memory",
            "[@PERSONA] [tree] [PAGE]",
            "Show what personas remember, as a stream or a lineage tree",
            show_memory,
            Group.LOOKING_INSIDE,
        ),
        Command(
            "forget",
            "MEMORY",
            "Remove a persona's memory, or other stored data",
            forget,
            Group.RUNNING,
            Access.EDITORS,
        ),
    ],
    afterwards=keep_memories,
)
