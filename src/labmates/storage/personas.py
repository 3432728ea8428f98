"""Renaming and removing a project's personas."""

from labmates.storage.memories import mark_distilled
from labmates.storage.records import Records
from labmates.storage.tables.base import Row
from labmates.storage.tables.derived import Distilled, Memory
from labmates.storage.tables.discussion import Post
from labmates.storage.tables.library import Shelving, Stocking
from labmates.storage.tables.projects import Persona


def rename_persona(records: Records, old: str, new: str) -> None:
    """Move a persona to a new handle, with its posts and each row that names it as `persona`."""
    with records.atomically():
        records.delete(Distilled, Distilled.persona == new)  # That of one since removed.
        records.update(Persona, Persona.handle == old, handle=new)
        records.update(Post, Post.author == old, Post.person_id.is_(None), author=new)
        for table in (m.class_ for m in Row.registry.mappers if "persona" in m.columns):
            records.update(table, table.persona == old, persona=new)
        if panel := records.project().panel:
            records.change_project(panel=[new if handle == old else handle for handle in panel])


def remove_persona(records: Records, handle: str) -> None:
    """Remove a persona's profile, memories and shelf. Its posts stay, and are not distilled."""
    with records.atomically():
        records.delete(Persona, Persona.handle == handle)
        records.delete(Memory, Memory.persona == handle)
        records.delete(Shelving, Shelving.persona == handle)
        records.delete(Stocking, Stocking.persona == handle)
        if last := records.last(Post):
            mark_distilled(records, handle, last.id)
