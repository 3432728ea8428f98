"""`/meeting`: an agenda, a thread for notes, and minutes."""

from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.meetings.agenda import agenda_notes
from labmates.bot.features.meetings.commands import end_meeting, from_transcript, start_meeting

FEATURE = Feature(
    commands=[
        Command(
            "meeting",
            "[TRANSCRIPT]",
            "Hold a lab meeting, or take minutes from its transcript",
            from_transcript,
            Group.OVERVIEW,
            takes_files=True,
        ),
        Command(
            "meeting start",
            "[TITLE]",
            "Open a thread with an agenda, for notes",
            start_meeting,
            Group.OVERVIEW,
        ),
        Command(
            "meeting end",
            "",
            "Post the minutes of the notes",
            end_meeting,
            Group.OVERVIEW,
            takes_files=True,
        ),
    ],
    notes=agenda_notes,
)
