"""`/report`: the project in one document, as Markdown and DOCX."""

import asyncio

from labmates.bot.commands import Command, Group
from labmates.bot.feature import Feature
from labmates.bot.features.maps.drawing import map_picture
from labmates.bot.features.report.contents import report_of
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import File, Message, counted
from labmates.storage.tables.discussion import DELIBERATIONS, Issue
from labmates.storage.tables.notepad import Revision, SavedNote


async def report(turn: Turn) -> None:
    """Post the report, which is made from the record alone, with no model call."""
    project, records = turn.project, turn.records
    issues = records.all(Issue, Issue.kind.in_(DELIBERATIONS))
    if not (issues or records.first(Revision) or records.first(SavedNote)):
        await turn.tell("There is nothing to report yet. Begin with `/start`, or ask a persona.")
        return
    with turn.working():
        picture = await map_picture(project, None) if issues else None
        await turn.say(await asyncio.to_thread(_message, project, issues, picture))


def _message(project: Project, issues: list[Issue], picture: File | None) -> Message:
    from labmates.bot.features.report.word import as_docx  # python-docx takes a while to load.

    report = report_of(project, issues, picture)
    pictures = [picture] if picture else []
    docx = as_docx(report.markdown, report.title, {p.name: p.content for p in pictures})
    files = [
        File(name="report.docx", content=docx),
        File(name="report.md", content=report.markdown.encode()),
        *pictures,
    ]
    if report.bibtex:
        files.append(File(name="references.bib", content=report.bibtex.encode()))
    covers = f"{counted(len(issues), 'issue')} and {counted(report.references, 'reference')}"
    return Message(text=f"The report covers {covers}.", files=tuple(files))


FEATURE = Feature(
    commands=[
        Command(
            "report",
            "",
            "Write the proposal, outcomes and references up as a document",
            report,
            Group.PROPOSAL,
        )
    ]
)
