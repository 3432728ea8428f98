"""Making memories in the background."""

import asyncio
from collections.abc import Sequence

from sqlalchemy import select

from labmates.bot.project import Project
from labmates.personas.distilling import Material, distil
from labmates.personas.memory import recall
from labmates.personas.profile import Profile
from labmates.storage.memories import add_memory, mark_distilled, undistilled
from labmates.storage.records import Records
from labmates.storage.tables.derived import Memory
from labmates.storage.tables.discussion import Act, Issue, Post

ENOUGH_POSTS = 3
BATCH = 8
RECENT_MEMORIES = 6


async def keep_memories(project: Project, issue: Issue) -> None:
    """Have each persona of an issue distil its new posts, if it has enough. One may fail alone."""
    panel = project.panel()
    speakers = select(Post.author).where(Post.issue_id == issue.id, Post.person_id.is_(None))
    outcomes = await asyncio.gather(
        *(
            _catch_up(project, panel.profiles[handle], panel.models.get(handle))
            for (handle,) in project.records.rows(speakers.distinct())
            if handle in panel.profiles
        ),
        return_exceptions=True,
    )
    if failure := next(filter(None, outcomes), None):
        raise failure


def is_due(own: Sequence[Post]) -> bool:
    """Whether these posts earn a call: enough of them, a move to another issue, or a retreat."""
    return (
        len(own) >= ENOUGH_POSTS
        or len({post.issue_id for post in own}) > 1
        or any(post.act in {Act.CONCEDE, Act.WITHDRAW} for post in own)
    )


async def _catch_up(project: Project, persona: Profile, model: str | None) -> None:
    records, library = project.records, project.library
    while is_due(own := undistilled(records, persona.handle, BATCH)):
        if (await project.services.models.get(model)).small:
            return  # It would remember things that nobody said.
        material = await asyncio.to_thread(_material, project, persona.handle, own)
        made = await distil(project.generator, persona, model, material)
        if made:
            await asyncio.to_thread(library.align_vectors)
        vectors = await asyncio.to_thread(library.embedder.embed, [m.text for m, _ in made])
        with records.atomically():
            if not _still_stands(records, material, persona.handle):
                return
            for (memory, named), vector in zip(made, vectors, strict=True):
                memory.vector = vector.tobytes()
                add_memory(records, memory, [post.id for post in material.posts], named)
            mark_distilled(records, persona.handle, own[-1].id)


def _material(project: Project, handle: str, own: Sequence[Post]) -> Material:
    records, ids = project.records, [post.id for post in own]
    with records.atomically():
        issues = Post.issue_id.in_({post.issue_id for post in own})
        around = [
            *records.all(Post, issues, Post.act == Act.ISSUE),
            *records.all(Post, Post.id.in_([post.parent_id for post in own])),
            *records.all(Post, Post.parent_id.in_(ids), limit=BATCH),
        ]
        recent = records.all(
            Memory, Memory.persona == handle, order=Memory.id.desc(), limit=RECENT_MEMORIES
        )
    related = recall(project.library, " ".join(p.summary or p.text for p in own), [handle])[handle]
    refined = {earlier for memory in recent for earlier in memory.refines}
    memories = {m.id: m for m in (*related, *recent) if m.id not in refined}
    posts = {post.id: post for post in (*around, *own)}
    return Material(
        project.notes(),
        own,
        [posts[i] for i in sorted(posts)],
        [memories[i] for i in sorted(memories)],
    )


def _still_stands(records: Records, material: Material, handle: str) -> bool:
    """What was edited, deleted or forgotten during the call must not live on in a memory."""
    shown = {post.id: post.text for post in material.posts}
    earlier = Memory.id.in_([memory.id for memory in material.memories])
    return (
        {post.id: post.text for post in records.all(Post, Post.id.in_(shown))} == shown
        and records.count(Memory, earlier) == len(material.memories)
        # They are not, if the persona was removed or another worker got there first.
        and [post.id for post in undistilled(records, handle, 1)] == [material.own[0].id]
    )
