"""`/library`: the project's papers."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.library.adding import add, keep_both, replace
from labmates.bot.features.library.browsing import list_papers, search
from labmates.bot.features.library.consent import switch_online
from labmates.bot.features.library.exporting import export
from labmates.bot.features.library.removing import remove
from labmates.bot.features.library.tending import tend_library, tend_soon
from labmates.bot.online import ONLINE, with_consent_offer

FEATURE = Feature(
    commands=[
        Command(
            "library",
            "[@PERSONA]",
            "List the project's papers, or a persona's",
            list_papers,
            Group.LOOKING_INSIDE,
        ),
        Command(
            "library add",
            "FILE|DOI",
            "Add papers or a bibliography",
            add,
            Group.LOOKING_INSIDE,
            Access.EDITORS,
            takes_files=True,
        ),
        Command("library search", "WORDS", "Find the best passages", search, Group.LOOKING_INSIDE),
        Command(
            "library remove",
            "PAPER",
            "Remove a paper",
            remove,
            Group.LOOKING_INSIDE,
            Access.EDITORS,
        ),
        Command(
            "library export",
            "[ris] [issue]",
            "Write BibTeX or RIS, of all papers or those that this issue cited",
            export,
            Group.LOOKING_INSIDE,
        ),
        Command(
            "library online",
            "on|off",
            "Let personas search the paper indexes",
            switch_online,
            Group.LOOKING_INSIDE,
            Access.MANAGERS,
        ),
        Command("library replace", "PAPER", "Replace a draft with its new version", replace),
        Command("library keep", "PAPER", "Keep a new version beside the old one", keep_both),
    ],
    settings=[ONLINE],
    jobs=[tend_library],
    afterwards=tend_soon,
    welcomes=tend_soon,
    introduces=with_consent_offer,
)
