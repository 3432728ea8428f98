"""Recalling what a persona noted earlier in the project."""

from collections.abc import Sequence
from heapq import nlargest

from labmates.personas.literature.library import Library
from labmates.storage.index import vector_from
from labmates.storage.tables.derived import Memory

RECALLED = 4
LEAST_LIKENESS = 0.15


def recall(library: Library, question: str, handles: Sequence[str]) -> dict[str, list[Memory]]:
    """Each persona's memories that bear most on a question, oldest first. It blocks."""
    if not library.records.first(Memory):
        return {handle: [] for handle in handles}
    library.align_vectors()
    memories = library.records.all(Memory, Memory.persona.in_(handles))
    asked = library.embedder.embed_query(question)
    superseded = {earlier for memory in memories for earlier in memory.refines}
    likeness = {memory: float(vector_from(memory.vector) @ asked) for memory in memories}
    current = [m for m in memories if m.id not in superseded and likeness[m] >= LEAST_LIKENESS]

    def best(handle: str) -> list[Memory]:
        own = (memory for memory in current if memory.persona == handle)
        return sorted(nlargest(RECALLED, own, key=likeness.__getitem__), key=lambda m: m.id)

    return {handle: best(handle) for handle in handles}
