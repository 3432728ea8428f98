import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labmates.personas.citations import numbered, with_unverified_marked
from labmates.personas.profile import starters
from labmates.personas.voice import own_words

SHOWN = {"S1": "first", "S2": "second", "S3": "third"}


@pytest.mark.parametrize(
    ("text", "listed", "expected", "cited"),
    [
        ("A [S3]. B [S1]. C [S3].", [], "A [1]. B [2]. C [1].", ["third", "first"]),
        ("A [S2, S9].", ["S2", "S9"], "A [1].", ["second"]),
        ("A [S9][S2].", [], "A [1].", ["second"]),
        ("A [S9]. B.", ["S9"], "A. B.", []),
        ("A [s2, p. 4].", [], "A [1].", ["second"]),
        ("A (S2).", ["S2"], "A [1].", ["second"]),
        ("A [2].", ["2"], "A [1].", ["second"]),
        ("A.", ["S2"], "A. [1]", ["second"]),
        ("As they say [1], and [4, 5, 6].", [], "As they say, and.", []),
        ("In [0, 1], x[1] and Table (S1).", [], "In [0, 1], x[1] and Table (S1).", []),
        ("Use `a [1]` and $b [2] c$.", [], "Use `a [1]` and $b [2] c$.", []),
    ],
)
def test_only_shown_passages_are_cited(text, listed, expected, cited):
    assert numbered(text, listed, SHOWN) == (expected, cited)


@given(st.lists(st.integers(0, 9)), st.lists(st.integers(0, 9)))
def test_markers_and_citations_always_agree(marked, listed):
    text = " ".join(f"Point [S{number}]." for number in marked)
    result, cited = numbered(text, [f"S{number}" for number in listed], SHOWN)
    assert {int(n) for n in re.findall(r"\[(\d+)\]", result)} == set(range(1, len(cited) + 1))
    assert set(cited) == {SHOWN[f"S{n}"] for n in marked + listed if f"S{n}" in SHOWN}
    assert "S" not in result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See 10.1000/known.", "See 10.1000/known."),
        ("See https://doi.org/10.1000/known.", "See https://doi.org/10.1000/known."),
        ("See doi:10.1000/made(12)up.", "See doi:10.1000/made(12)up (unverified)."),
        ("(https://example.org/a)", "(https://example.org/a (unverified))"),
        ("[this](https://example.org/a) says", "[this](https://example.org/a) (unverified) says"),
        ("arXiv:2401.01234 says", "arXiv:2401.01234 (unverified) says"),
    ],
)
def test_a_reference_from_memory_is_marked(text, expected):
    assert with_unverified_marked(text, "10.1000/known".__eq__) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>Hm.</think>Too few.", "Too few."),
        ("Hm.</think>\nToo few.", "Too few."),
        ("Too few.<reasoning>Because", "Too few."),
        ("**Skeptic:** Too few.", "Too few."),
        ("Too few.\nStatistician: I agree.\nFully.", "Too few."),
        ("Too few.\n\n**@statistician (SUPPORT):** Yes.\n\nSkeptic: So.", "Too few.\n\nSo."),
        ("The Statistician is wrong: too few.", "The Statistician is wrong: too few."),
        ("```\nstatistician: 1\n```", "```\nstatistician: 1\n```"),
    ],
)
def test_a_post_holds_only_its_personas_own_words(text, expected):
    assert own_words(text, starters()["skeptic"], ["Statistician"]) == expected
