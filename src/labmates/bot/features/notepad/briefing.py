"""The proposal as prompts carry it."""

from labmates.personas.dossier import Note
from labmates.storage.notepad import notepad_at
from labmates.storage.records import Records


def notes_on_proposal(records: Records) -> list[Note]:
    """A note for each section, so that a long one cannot crowd out the others."""
    return [
        Note(f"the group's proposal: {section.lower()}", text)
        for section, text in notepad_at(records).items()
    ]
