"""Keeping and forgetting a persona's memories."""

from collections.abc import Collection

from labmates.storage.records import Records
from labmates.storage.tables.derived import Distilled, Memory, MemorySource
from labmates.storage.tables.discussion import Post


def undistilled(records: Records, handle: str, limit: int) -> list[Post]:
    """A persona's moves that it has yet to think over, oldest first."""
    with records.atomically():
        done = records.first(Distilled, Distilled.persona == handle)
        own = Post.author == handle, Post.person_id.is_(None), Post.act.is_not(None)
        return records.all(Post, *own, Post.id > (done.last_post_id if done else 0), limit=limit)


def mark_distilled(records: Records, handle: str, last_post_id: int) -> None:
    """Note that a persona is done with its posts up to this one."""
    with records.atomically():
        if not records.update(Distilled, Distilled.persona == handle, last_post_id=last_post_id):
            records.add(Distilled(persona=handle, last_post_id=last_post_id))


def add_memory(
    records: Records, memory: Memory, seen: Collection[int], named: Collection[int]
) -> None:
    """Store a memory with the posts that were in view, of which it names some."""
    with records.atomically():
        records.add(memory)
        records.add(*(MemorySource(memory_id=memory.id, post_id=i, named=i in named) for i in seen))


def forget_memory(records: Records, memory: Memory) -> None:
    """Remove one memory. Those that refine it inherit its origins, so erasure still finds them."""
    with records.atomically():
        origins = _sources(records, memory)
        for later in records.all(Memory, Memory.persona == memory.persona, Memory.id > memory.id):
            if memory.id in later.refines:
                parents = sorted({*later.refines, *memory.refines} - {memory.id})
                records.change(later, refines=parents)
                inherited = origins - _sources(records, later)
                records.add(
                    *(MemorySource(memory_id=later.id, post_id=i, named=False) for i in inherited)
                )
        records.delete(Memory, Memory.id == memory.id)


def _sources(records: Records, memory: Memory) -> set[int]:
    return {s.post_id for s in records.all(MemorySource, MemorySource.memory_id == memory.id)}
