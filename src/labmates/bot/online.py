"""A project's use of the paper indexes, which is off until a manager agrees."""

from collections.abc import Sequence
from itertools import batched

from labmates.bot.preferences import switch
from labmates.bot.project import Project
from labmates.bot.turn import Turn
from labmates.bot.views import Button, Message, escaped
from labmates.personas.literature.holdings import named, works_of
from labmates.personas.literature.identifiers import Identifier, identifiers_in
from labmates.personas.literature.indexes.together import LOOK_UP_BATCH, Indexes
from labmates.personas.literature.library import Added
from labmates.personas.literature.tools import Tools
from labmates.personas.literature.works import Work
from labmates.storage.tables.discussion import Issue, Post, Upload

ONLINE = switch(
    "online", "Paper search", "Sends keywords and papers' ids to public indexes", default=False
)
ASKED = switch("online-asked", "Asked", "Whether managers were asked once", default=False)
WHAT_LEAVES = (
    "With a manager's consent, personas search public paper indexes, which see a few keywords and "
    "published papers' ids and titles, never your posts or files."
)
MOST_IN_A_QUESTION = 5


def indexes_of(project: Project) -> Indexes | None:
    """The indexes, if both the operator and the project's managers allow them."""
    return (
        project.services.indexes if project.services.indexes and project.setting(ONLINE) else None
    )


def consent_buttons(project: Project) -> tuple[Button, ...]:
    """The one button, if there is anything to agree to."""
    if project.services.indexes is None or project.setting(ONLINE):
        return ()
    return (Button(label="Allow paper search", command="/library online on", style="primary"),)


def with_consent_offer(project: Project, message: Message) -> Message:
    """A message with the button and a line on what it means, if there is anything to agree to."""
    if not (offer := consent_buttons(project)):
        return message
    more = {"footnotes": (*message.footnotes, WHAT_LEAVES), "buttons": message.buttons + offer}
    return message.model_copy(update=more)


async def ask_consent(project: Project, issue: Issue, reason: str) -> None:
    """Offer the button to all, the first time that there is a reason to."""
    if consent_buttons(project) and not project.setting(ASKED):
        project.change_setting(ASKED, "on")
        await project.send(issue, with_consent_offer(project, Message(text=reason)), "consent")


def tools_for(project: Project, handle: str) -> Tools:
    """A persona's tools. Once managers have been asked, it no longer tries the indexes in vain."""
    indexes = indexes_of(project)
    may_ask = bool(project.services.indexes) and not (indexes or project.setting(ASKED))
    return Tools(project.library, handle, project.limits.tool_steps, indexes, may_ask=may_ask)


async def resolved(
    project: Project, indexes: Indexes | None, identifiers: Sequence[Identifier]
) -> tuple[list[Work], list[str]]:
    """The works that these name, and for each that names none a line that says why."""
    works = works_of(project.records, named(project.records, identifiers))
    unknown = _not_among(works, identifiers)
    if indexes is None:
        who = "until a manager allows it" if project.services.indexes else "by the bot's operator"
        return works, [f"{name} was not looked up: paper search is off {who}." for name in unknown]
    missing = []
    for batch in batched(unknown, LOOK_UP_BATCH, strict=False):
        found = await indexes.look_up(batch)
        works += [work for work in found.works if set(work.identifiers) & set(batch)]
        why = "is in none of the indexes. Check it, or attach the paper."
        if found.failures:
            why = f"was not found: {'; '.join(found.failures)}. Try again later."
        missing += [f"{name} {why}" for name in _not_among(found.works, batch)]
    return works, missing


def _not_among(works: Sequence[Work], identifiers: Sequence[Identifier]) -> list[Identifier]:
    known = {name for work in works for name in work.identifiers}
    return [name for name in identifiers if name not in known]


async def attach_named_papers(turn: Turn, question: Post) -> None:
    """Treat the papers that a question names by a DOI or a link as if they were attached to it."""
    project = turn.project
    if not (identifiers := identifiers_in(f"{question.text} {question.quoted}")):
        return
    indexes = indexes_of(project)
    works, missing = await resolved(project, indexes, identifiers[:MOST_IN_A_QUESTION])
    if len(identifiers) > MOST_IN_A_QUESTION:
        missing.append(f"Only the first {MOST_IN_A_QUESTION} papers that it names were looked for.")
    for added in await project.library.add_works(works, turn.person.id, attached=True):
        _attach(turn, question, added)
    if untold := [line for line in missing if line not in question.unread]:
        turn.records.change(question, unread=[*question.unread, *untold])
        if indexes:
            await turn.note(escaped(" ".join(untold)))
        elif turn.issue:
            await ask_consent(project, turn.issue, escaped(untold[0]))


def _attach(turn: Turn, question: Post, added: Added) -> None:
    paper = added.paper
    if not turn.records.first(Upload, Upload.post_id == question.id, Upload.paper_id == paper.id):
        where = {"issue_id": question.issue_id, "post_id": question.id}
        turn.records.add(Upload(name=paper.title, paper_id=paper.id, **where))
