"""Recalling what a persona noted earlier in the project."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from sqlalchemy import bindparam, select

from labmates.personas.literature.library import Library
from labmates.storage.index import vector_from
from labmates.storage.records import Prepared
from labmates.storage.tables.derived import Memory

RECALLED = 4
LEAST_LIKENESS = 0.15
SEARCHED = 1_000
"""So many of the latest memories for each persona asked, so that a reply never slows with age."""
_LATEST = Prepared(
    select(Memory.id, Memory.persona, Memory.refines, Memory.vector)
    .where(Memory.persona.in_(bindparam("handles", expanding=True)))
    .order_by(Memory.id.desc())
    .limit(bindparam("most"))
)


def recall(library: Library, question: str, handles: Sequence[str]) -> dict[str, list[Memory]]:
    """Each persona's memories that bear most on a question, oldest first. It blocks."""
    library.align_vectors()
    if not (rows := library.records.run(_LATEST, handles=handles, most=SEARCHED * len(handles))):
        return {handle: [] for handle in handles}
    vectors = vector_from(b"".join(row.vector for row in rows)).reshape(len(rows), -1)
    likeness = vectors @ library.embedder.embed_query(question)
    superseded = {earlier for row in rows for earlier in row.refines}
    ranked = (rows[place] for place in np.argsort(-likeness) if likeness[place] >= LEAST_LIKENESS)
    chosen: dict[str, list[int]] = {handle: [] for handle in handles}
    for row in ranked:
        if row.id not in superseded and len(chosen[row.persona]) < RECALLED:
            chosen[row.persona].append(row.id)
    memories = library.records.all(Memory, Memory.id.in_(list(chain(*chosen.values()))))
    return {handle: [m for m in memories if m.persona == handle] for handle in handles}
