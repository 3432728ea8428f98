"""`/notepad`."""

from collections.abc import Iterator

from labmates.bot.features.notepad.editing import word_for
from labmates.bot.features.notepad.history import EMPTY, SHOWN_CHARACTERS
from labmates.bot.features.notepad.notes import saved_notes
from labmates.bot.features.notepad.open_items import issue_on, open_items
from labmates.bot.features.notepad.prose import as_markdown
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Button, File, Message, escaped, linked
from labmates.storage.notepad import notepad_at
from labmates.storage.tables.notepad import Section

ITEM_BUTTONS = 10


def notepad_sections(project: Project) -> dict[Section, str]:
    """Each section that has anything in it, as Markdown, with the saved notes under Notes."""
    sections = {section: as_markdown(text) for section, text in notepad_at(project.records).items()}
    saved = [
        f"- **{note.row.id}** " + note.markdown(project).replace("\n", "\n  ")
        for note in saved_notes(project.records)
    ]
    if saved:
        sections[Section.NOTES] = "\n".join([sections.get(Section.NOTES, ""), "", *saved]).strip()
    return sections


async def show(turn: Turn) -> None:
    """The notepad, with a button to edit each section. A long one is attached whole."""
    edits = [
        Button(label=f"Edit {s.lower()}", command=f"/notepad set {word_for(s)}") for s in Section
    ]
    if not (sections := notepad_sections(turn.project)):
        await turn.tell(Message(text=EMPTY, buttons=tuple(edits)))
        return
    text, files = "\n\n".join(f"**{s}**\n\n{body}" for s, body in sections.items()), list[File]()
    if len(text) > 2 * SHOWN_CHARACTERS:
        whole = "\n\n".join(f"## {s}\n\n{body}" for s, body in sections.items())
        files.append(File(name="notepad.md", content=whole.encode()))
        text = "\n\n".join(f"**{s}**\n\n{_opening(body)}" for s, body in sections.items())
        text += "\n\nThe whole notepad is attached."
    items = list(_items(turn.project))
    if items:
        text += "\n\n**Open items**\n\n" + "\n".join(line for line, _ in items)
    raises = [button for _, button in items if button][:ITEM_BUTTONS]
    history = Button(label="History", command="/notepad history")
    await turn.tell(Message(text=text, buttons=(*edits, history, *raises), files=tuple(files)))


def _opening(body: str) -> str:
    share = SHOWN_CHARACTERS // len(Section)
    return body if len(body) <= share else body[:share].rsplit(maxsplit=1)[0] + " …"


def _items(project: Project) -> Iterator[tuple[str, Button | None]]:
    for number, (name, item) in enumerate(open_items(project.records).items(), 1):
        line = f"{number}. {escaped(item[:300])}"
        if issue := issue_on(project.records, item):
            yield f"{line} ({linked(f'issue {issue.id}', project.link_to(issue))})", None
        else:
            yield line, Button(label=f"Discuss item {number}", command=f"/notepad raise {name}")
