from labmates.storage.notepad import notepad_at, revise
from labmates.storage.tables.notepad import Revision, Section
from labmates.storage.tables.projects import Person


def test_each_revision_stays_with_its_author(new_records):
    records = new_records("lab")
    records.add(ana := Person(account="a", name="Ana"), ben := Person(account="b", name="Ben"))
    first = revise(records, ana.id, {Section.NOTES: "Ask.", Section.MOTIVATION: "Cheap."}, "one")
    revise(records, ben.id, {Section.NOTES: "", Section.METHODOLOGY: "Randomise."}, "two")

    assert notepad_at(records) == {Section.MOTIVATION: "Cheap.", Section.METHODOLOGY: "Randomise."}
    assert list(notepad_at(records, first.id).values()) == ["Cheap.", "Ask."]
    assert [revision.person_id for revision in records.all(Revision)] == [ana.id, ben.id]


def test_a_repeat_or_no_change_makes_no_revision(new_records):
    records = new_records("lab")
    records.add(ana := Person(account="a", name="Ana"))
    revise(records, ana.id, {Section.MOTIVATION: "Cheap."}, "one")
    revise(records, ana.id, {Section.MOTIVATION: "Cheaper."}, "two")
    revise(records, ana.id, {Section.MOTIVATION: "Cheap."}, "one")

    assert revise(records, ana.id, {Section.MOTIVATION: "Cheaper."}, "three") is None
    assert records.count(Revision) == 2
