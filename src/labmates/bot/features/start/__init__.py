"""`/start`: from a proposal to issues and a panel, which wait for a person's word."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.start.amending import choose_panel, discard, drop, edit
from labmates.bot.features.start.opening import confirm
from labmates.bot.features.start.proposing import start
from labmates.bot.features.start.suggestions import show

_SUGGESTIONS = (
    ("suggestions", "[#SET]", "Show the suggested issues that are waiting", show),
    ("suggestions confirm", "[#SET]", "Open them, and seat their panel", confirm),
    ("suggestions edit", "[#SET] NUMBER [TITLE | DESCRIPTION]", "Reword an issue", edit),
    ("suggestions drop", "[#SET] NUMBER or @PERSONA…", "Leave out issues or personas", drop),
    ("suggestions discard", "[#SET]", "Throw them all away", discard),
)

FEATURE = Feature(
    commands=[
        Command(
            "start",
            "PROPOSAL",
            "Get issues and a panel for a proposal, typed or in a file",
            start,
            Group.BEGINNING,
            Access.EDITORS,
            takes_files=True,
        ),
        *(Command(*row, Group.BEGINNING) for row in _SUGGESTIONS),
        Command("suggestions panel", "[#SET]", "Choose among suggested personas", choose_panel),
    ]
)
