"""The project's proposal, which every persona knows."""

from labmates.bot.feature import Feature
from labmates.bot.project import Project
from labmates.personas.dossier import Note
from labmates.storage.notepad import notepad_at
from labmates.storage.tables.discussion import Issue


def proposal_notes(project: Project, _issue: Issue) -> list[Note]:
    """A note for each section, so that a long one cannot crowd out the others."""
    return [
        Note(f"the group's proposal: {section.lower()}", text)
        for section, text in notepad_at(project.records).items()
    ]


FEATURE = Feature(notes=proposal_notes)
