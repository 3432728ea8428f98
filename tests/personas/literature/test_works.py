import pytest

from labmates.personas.literature.identifiers import identifiers_in
from labmates.personas.literature.works import Work, distinct, family_name, same_work

TITLE = "Sleep and recall in night nurses"


def work(title=TITLE, ids="", **fields):
    return Work(title=title, identifiers=identifiers_in(ids), **fields)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (work(ids="10.5555/a"), work("Another title", "10.5555/A"), True),
        (work(), work("SLEEP and <i>recall</i> in night-nurses."), True),
        (work(), work(f"RETRACTED ARTICLE: {TITLE}"), True),
        (work(ids="arXiv:2101.00001", year=2021), work(ids="10.5555/a", year=2023), True),
        (work(authors=["Núñez, A."]), work(authors=["A. Nunez"]), True),
        (work(ids="10.5555/a"), work(ids="10.5555/b"), False),
        (work(authors=["First, A."]), work(authors=["Second, A."]), False),
        (work(year=2010), work(year=2020), False),
        (work(kind="book", volume="1"), work(kind="book", volume="2"), False),
        (work("Editorial", venue="Sleep"), work("Editorial", venue="Cortex"), False),
        (work(""), work(""), False),
    ],
)
def test_when_two_records_are_one_work(one, other, same):
    assert same_work(one, other) == same_work(other, one) == same


def test_a_repeated_work_completes_the_first():
    preprint = work(ids="10.1101/123456", abstract="Recall fell.")
    (merged,) = distinct([preprint, work(f"Retracted: {TITLE}", "10.5555/a", year=2021)])
    assert (merged.title, merged.abstract, merged.year) == (TITLE, "Recall fell.", 2021)
    assert (merged.doi, merged.retracted) == ("10.5555/a", True)


def test_a_paper_about_retraction_is_not_retracted():
    assert not work("Retracted papers go on being cited").retracted


@pytest.mark.parametrize(
    ("author", "cited_as"),
    [
        ("Family, Given", "Family"),
        ("G. van der Family Jr.", "van der Family"),
        ("A Body,", "A Body"),
    ],
)
def test_family_names(author, cited_as):
    assert family_name(author) == cited_as
