"""Taking a project's record away, and having it erased."""

from labmates.bot.commands import Access, Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.privacy.exporting import export_project
from labmates.bot.features.privacy.forgetting import forget_me, forget_project

FEATURE = Feature(
    commands=[
        Command(
            "export",
            "",
            "Get this project's whole record, as JSON",
            export_project,
            Group.RUNNING,
            Access.MANAGERS,
        ),
        Command(
            "forget me",
            "",
            "Erase what you wrote and added here, and all that was made from it",
            forget_me,
            Group.RUNNING,
            Access.ALWAYS,
        ),
        Command(
            "forget project",
            "",
            "Erase this project's whole record",
            forget_project,
            Group.RUNNING,
            Access.MANAGERS,
        ),
    ]
)
