"""What a small model needs to give a reply at all: one passage, and a narrow schema."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from labmates.personas.briefing import Briefing
from labmates.personas.dossier import Dossier
from labmates.personas.literature.library import Library
from labmates.personas.literature.source import Source
from labmates.personas.models.port import Schema
from labmates.storage.index import vector_from
from labmates.storage.tables.discussion import Act

LEAST_LIKENESS = 0.25
"""A small model cites whatever it is shown, so it is shown nothing that is off the subject."""
SMALL_TEXT: Schema = {
    "type": "string",
    "pattern": r'^[A-Z][^"\\\[\]{}\n]{100}([^."\\\[\]{}\n]|\.[0-9]){0,200}\.?$',
}
"""It ends at the first full stop past 100 characters: a further sentence is seldom finished."""


def small_briefing(briefing: Briefing, dossier: Dossier, library: Library, handle: str) -> Briefing:
    """The briefing with a single passage, which differs from persona to persona if it can."""
    sources = _choices(dossier, library, handle)[:1]
    return replace(briefing, files=[], memories=[], passages=[("S1", s) for s in sources])


def _choices(dossier: Dossier, library: Library, handle: str) -> list[Source]:
    if hand := dossier.from_files.get(handle):
        return [*hand.own, *hand.shared]
    if not (hand := dossier.from_library.get(handle)):
        return []
    asked = library.embedder.embed_query(dossier.query)
    return [
        source
        for source in (*hand.own[:1], *hand.shared)
        if vector_from(source.passage.vector or b"") @ asked >= LEAST_LIKENESS
    ]


def small_bounds(briefing: Briefing, moves: Mapping[Act, Sequence[str]]) -> dict[str, Schema]:
    """Bounds under which every answer is a legal move that cites what it was shown."""
    legal = [act for act, labels in moves.items() if briefing.target.label in labels]
    # It picks among acts at random, so it gets the one that is never a misreading of its text.
    acts = [Act.CLAIM] if Act.CLAIM in legal or not legal else legal
    return {
        "text": SMALL_TEXT,
        "tool": {"const": None},
        "rationale": {"type": "string", "pattern": r'^[A-Z][^"\\.\n]{15,80}\.?$'},
        "act": {"enum": acts} if len(acts) > 1 else {"const": acts[0]},
        "parent": {"const": None},
        "citations": {"const": list(briefing.sources)},
        "confidence": {"enum": [0.3, 0.5, 0.7]},
        "keywords": {"const": []},
        "summary": {"const": ""},
    }


def tidied(text: str) -> str:
    """The text without the sentence that the schema's bound cut short."""
    whole = re.match(r".{15,}[.?!](?=\s|$)", text, re.DOTALL)
    return whole[0] if whole else text.rstrip(" ,;") + "…"
