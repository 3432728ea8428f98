"""Writing with two partners, who suggest from different angles."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.writing.diversity import similarity
from labmates.bot.features.writing.rubric import score
from labmates.bot.features.writing.session import PARTNER_COUNT, ask_for_feedback, takes, write

FEATURE = Feature(
    commands=[
        Command(
            "write",
            "argument|story [TEXT] [--single]",
            "Write with two partners, from a prompt or a draft",
            write,
            Group.STUDENTS,
            takes_files=True,
        ),
        Command("write feedback", "", "Ask about your draft", ask_for_feedback, Group.STUDENTS),
        Command("write score", "", "Score your draft, in private", score, Group.STUDENTS),
        Command(
            "write similarity",
            "",
            "Measure how alike the class's ideas are",
            similarity,
            Group.STUDENTS,
            Access.MANAGERS,
        ),
    ],
    settings=[PARTNER_COUNT],
    takes=takes,
)
