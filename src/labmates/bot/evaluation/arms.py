"""The two arrangements: the same personas and papers, as a panel and as a plain group chat."""

import asyncio
import re
from dataclasses import dataclass
from typing import cast

from labmates.bot.events import Sender
from labmates.bot.issues import add_issue, title_from
from labmates.bot.project import Project
from labmates.bot.recording import post_by
from labmates.bot.replies import assignment_for, dossier_for
from labmates.personas.answer import Answer
from labmates.personas.citations import numbered
from labmates.personas.generation import Call, Generator, Output
from labmates.personas.literature.retrieval import DEALT, SHARED
from labmates.personas.models.port import ModelError
from labmates.personas.profile import Profile
from labmates.personas.reply import compose
from labmates.personas.small import SMALL_TEXT, tidied
from labmates.storage.discussion import add_post
from labmates.storage.index import Query
from labmates.storage.tables.discussion import Act

RESEARCHER = Sender(id="evaluation", name="Researcher")


@dataclass(frozen=True)
class Spoken:
    """One persona's reply."""

    text: str
    sources: frozenset[tuple[str, str]]
    """The title and the text of each passage that it cites."""
    removed: int
    """How many of its citations were of nothing that it was shown."""


class Remark(Output):
    """A message in the group chat."""

    text: str
    citations: list[str]


class _Overhearing(Generator):
    """Keeps the model's last answer as it came, before its citations were checked."""

    heard: Output

    async def generate[Out: Output](self, call: Call[Out]) -> Out:
        self.heard = answer = await super().generate(call)
        return answer


async def as_panel(project: Project, question: str) -> list[Spoken | ModelError]:
    """The replies that labmates gives."""
    panel, issue = project.panel(), add_issue(project, title_from(question), thread=None)
    root = post_by(project.person(RESEARCHER), question)
    root.issue_id, root.act = issue.id, Act.ISSUE
    dossier = await dossier_for(project, issue, add_post(project.records, root), panel.members)

    async def reply(persona: Profile) -> Spoken | ModelError:
        services = project.services
        generator = _Overhearing(services.models, services.budget, project.records, project.notes)
        assignment = assignment_for(persona, panel.members, panel)
        try:
            post = await compose(generator, project.library, dossier, assignment)
        except ModelError as error:
            return error
        sources = frozenset((c.title, c.passage) for c in post.citations)
        return Spoken(
            post.text, sources, _attempted(cast("Answer", generator.heard)) - len(sources)
        )

    return await asyncio.gather(*map(reply, panel.members))


async def as_group_chat(project: Project, question: str) -> list[Spoken | ModelError]:
    """The Perspectra study's baseline: each speaks in turn, reads the others, and has no act."""
    library, small = project.library, (await project.services.models.get()).small
    vector = await asyncio.to_thread(library.embedder.embed_query, question)
    query = Query(question, vector, 1 if small else SHARED + DEALT)
    (found,) = await asyncio.to_thread(library.find, [query])
    shown = {f"S{number}": source for number, source in enumerate(found, 1)}
    replies: list[Spoken | ModelError] = []
    earlier: list[tuple[str, str]] = []
    for persona in project.panel().members:
        values = {"persona": persona, "question": question, "shown": shown, "earlier": earlier}
        bounds = {"text": SMALL_TEXT, "citations": {"const": list(shown)}}
        try:
            remark = await project.generator.generate(
                Call("group_chat", values, Remark, bounds=bounds)
            )
        except ModelError as error:
            replies.append(error)
            continue
        text, cited = numbered(
            tidied(remark.text) if small else remark.text, remark.citations, shown
        )
        sources = frozenset((source.paper.title, source.passage.text) for source in cited)
        replies.append(Spoken(text, sources, _attempted(remark) - len(sources)))
        earlier.append((persona.name, remark.text))
    return replies


def _attempted(answer: Answer | Remark) -> int:
    listed = (number for label in answer.citations for number in re.findall(r"\d+", label)[:1])
    return len({*listed, *re.findall(r"(?<=[\[ ,;]S)\d+(?=[\],;])", answer.text)})
