"""The project's proposal, which people revise and every persona knows."""

from labmates.bot.commands import Access, Command, Group, PostButton
from labmates.bot.feature import Feature
from labmates.bot.features.notepad import editing, history, notes, open_items, showing
from labmates.bot.features.notepad.briefing import notes_on_proposal
from labmates.bot.project import Project
from labmates.personas.dossier import Note
from labmates.storage.tables.discussion import Issue


def proposal_notes(project: Project, _issue: Issue) -> list[Note]:
    """The sections, and the saved notes."""
    sections = notes_on_proposal(project.records)
    saved = "\n".join(f"- {note.gist}" for note in notes.saved_notes(project.records))
    return [*sections, Note("points that the group has saved", saved)] if saved else sections


FEATURE = Feature(
    commands=[
        Command(
            "notepad",
            "",
            "Show the proposal, its notes and its open items",
            showing.show,
            Group.PROPOSAL,
        ),
        Command(
            "notepad set",
            "SECTION [TEXT or FILE]",
            "Replace a section, or edit it in a form",
            editing.set_section,
            Group.PROPOSAL,
            Access.EDITORS,
            takes_files=True,
        ),
        Command(
            "notepad history", "", "List the revisions", history.list_revisions, Group.PROPOSAL
        ),
        Command(
            "notepad diff",
            "[REVISION [REVISION]]",
            "Show what changed",
            history.show_diff,
            Group.PROPOSAL,
        ),
        Command(
            "notepad restore",
            "REVISION",
            "Go back to a revision",
            history.restore,
            Group.PROPOSAL,
            Access.EDITORS,
        ),
        Command(
            "notepad drop",
            "NOTE",
            "Remove a saved note",
            notes.drop,
            Group.PROPOSAL,
            Access.EDITORS,
        ),
        Command(
            "notepad part",
            "SECTION REVISION PAGE",
            "Edit a page of a section",
            editing.edit_page,
            access=Access.EDITORS,
        ),
        Command("notepad raise", "ITEM", "Open an issue on an open item", open_items.raise_item),
        Command(
            "note",
            "[TEXT]",
            "Put a note, or a post, on the notepad",
            notes.note,
            Group.PROPOSAL,
            Access.EDITORS,
            about_post=True,
            button=PostButton("Save", rank=6, folded=True),
            shortcut="Save",
        ),
    ],
    notes=proposal_notes,
    reactions={"🔖": notes.bookmark},
)
