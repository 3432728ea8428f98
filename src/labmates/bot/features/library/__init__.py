"""`/library`: the project's papers."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.library.adding import add, keep_both, replace
from labmates.bot.features.library.browsing import list_papers, search

FEATURE = Feature(
    commands=[
        Command("library", "", "List the project's papers", list_papers, Group.LOOKING_INSIDE),
        Command(
            "library add",
            "FILE",
            "Add papers to the library",
            add,
            Group.LOOKING_INSIDE,
            Access.EDITORS,
            takes_files=True,
        ),
        Command("library search", "WORDS", "Find the best passages", search, Group.LOOKING_INSIDE),
        Command("library replace", "PAPER", "Replace a draft with its new version", replace),
        Command("library keep", "PAPER", "Keep a new version beside the old one", keep_both),
    ]
)
