"""Reading and revising the notepad. Nothing is ever overwritten."""

from collections.abc import Mapping

from sqlalchemy import bindparam, func, select

from labmates.storage.records import Prepared, Records
from labmates.storage.tables.notepad import Revision, Section, SectionText

_ANY_REVISION = 2**31 - 1
_LATEST = (
    select(func.max(SectionText.id))
    .where(SectionText.revision_id <= bindparam("revision"))
    .group_by(SectionText.section)
)
_TEXTS = Prepared(select(SectionText.section, SectionText.text).where(SectionText.id.in_(_LATEST)))


def notepad_at(records: Records, revision_id: int | None = None) -> dict[Section, str]:
    """The sections that had text after a revision, or that have now, in order."""
    rows = records.run(_TEXTS, revision=_ANY_REVISION if revision_id is None else revision_id)
    texts = {row.section: row.text for row in rows}
    return {section: text for section in Section if (text := texts.get(section))}


def revise(
    records: Records, person_id: int, texts: Mapping[Section, str], key: str
) -> Revision | None:
    """Give these sections new text, once for each key. None if that changes nothing."""
    with records.atomically():
        if known := records.first(Revision, Revision.key == key):
            return known
        current = notepad_at(records)
        changed = {s: text for s, text in texts.items() if text != current.get(s, "")}
        if not changed:
            return None
        records.add(revision := Revision(person_id=person_id, key=key))
        records.add(
            *(SectionText(revision_id=revision.id, section=s, text=t) for s, t in changed.items())
        )
    return revision
