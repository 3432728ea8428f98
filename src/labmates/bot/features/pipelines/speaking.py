"""One turn of a run: what its persona is shown and asked."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from labmates.bot.features.pipelines.debate import CHALLENGE, Debate
from labmates.bot.features.pipelines.floor import Cue, Floor
from labmates.bot.features.pipelines.novelty import repeats
from labmates.bot.features.pipelines.pipeline import Pipeline
from labmates.bot.project import Project
from labmates.bot.replies import dossier_for
from labmates.personas.dossier import Dossier, Note
from labmates.personas.literature.library import Library
from labmates.personas.literature.retrieval import Hand
from labmates.personas.literature.source import Source
from labmates.personas.prompts import clipped, direction
from labmates.personas.reply import Assignment, compose
from labmates.storage.tables.discussion import Issue, Post
from labmates.storage.tables.pipelines import RunTurn

BEST_PASSAGES = 6
STANDING_CLAIMS = 8


async def speak(
    project: Project, issue: Issue, plan: Debate | Pipeline, floor: Floor, cue: Cue
) -> tuple[RunTurn, Post | None]:
    """The turn and its post, neither stored yet. A turn with no legal move has no post."""
    turn = RunTurn(number=len(floor.turns) + 1, cue=cue.kind)
    if not cue.moves:
        return turn, None
    panel, library = project.panel(), project.library
    persona, model = panel.persona(cue.speaker), panel.models.get(cue.speaker)
    dossier = await dossier_for(project, issue, cue.target, [persona])
    turn.retrieved = [source.passage.id for source in _found(dossier, cue.speaker)]
    uncited = _uncited(library, floor, turn.retrieved) if cue.kind == CHALLENGE else []
    if uncited:
        hand = {cue.speaker: Hand(own=uncited)}
        dossier = replace(dossier, files=[], from_files={}, from_library=hand)
    asked = direction(
        "turns",
        "turn",
        small=(await project.services.models.get(model)).small,
        cue=cue,
        debate=isinstance(plan, Debate),
        number=turn.number,
        turns=plan.turns,
        joined=list(dict.fromkeys(post.author_name for post in floor.joined)),
        holds=bool(held := floor.held_by(cue.speaker)),
        uncited=bool(uncited),
    )
    post = await compose(
        project.generator,
        library,
        replace(dossier, notes=[*dossier.notes, *_commitments(held, floor)]),
        Assignment(persona, model, acts=list(cue.moves), parents=cue.moves, direction=asked),
    )
    if isinstance(plan, Debate):
        turn.repeats = await asyncio.to_thread(repeats, post, floor.spoken, library.embedder)
    return turn, post


def _found(dossier: Dossier, handle: str) -> list[Source]:
    hands = (hands.get(handle, Hand()) for hands in (dossier.from_library, dossier.from_files))
    return [source for hand in hands for source in hand.all[:BEST_PASSAGES]]


def _uncited(library: Library, floor: Floor, latest: Collection[int]) -> list[Source]:
    """Passages that the run's searches found and that nobody in the issue has cited."""
    cited = {citation.passage for post in floor.posts.values() for citation in post.citations}
    found = dict.fromkeys([*latest, *(i for turn in reversed(floor.turns) for i in turn.retrieved)])
    sources = library.sources(list(found))
    left = [sources[i] for i in found if i in sources and sources[i].passage.text not in cited]
    return left[:BEST_PASSAGES]


def _commitments(held: Sequence[Post], floor: Floor) -> list[Note]:
    lines = [
        f"- ({floor.status[post.id]}) {post.summary or clipped(post.text, 60)}"
        for post in held[-STANDING_CLAIMS:]
    ]
    return [Note("your standing claims", "\n".join(lines), personal=True)] if lines else []
