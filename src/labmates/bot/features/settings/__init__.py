"""`/settings`: a project's settings, those of every feature included."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.settings.pages import page, settings

FEATURE = Feature(
    commands=[
        Command(
            "settings",
            "[NAME [VALUE]]",
            "Show this project's settings, or change one",
            settings,
            Group.RUNNING,
            Access.MANAGERS,
        ),
        Command("settings page", "NUMBER", "Open a page of the form", page, access=Access.MANAGERS),
    ]
)
