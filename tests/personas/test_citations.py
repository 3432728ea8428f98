import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labmates.personas.citations import (
    UNFOUNDED,
    numbered,
    with_unfounded_marked,
    with_unverified_marked,
)
from labmates.personas.literature.source import Source
from labmates.personas.profile import starters
from labmates.personas.voice import own_words
from labmates.storage.tables.library import Paper, Passage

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
        ("So far:\n- **Statistician:** too few.", "So far:\n- **Statistician:** too few."),
        ("```\nstatistician: 1\n```", "```\nstatistician: 1\n```"),
    ],
)
def test_a_post_holds_only_its_personas_own_words(text, expected):
    assert own_words(text, starters()["skeptic"], ["Statistician"]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It fell by 12% [1]. Plan for 40.", "It fell by 12% [1]. Plan for 40."),
        ("Keim et al. saw 21% in 30 people [1].", "Keim et al. saw 21% ? in 30 people [1]."),
        (
            "Plan for 40. It fell 3.5-fold. [1] Try 7.",
            "Plan for 40. It fell 3.5-fold ?. [1] Try 7.",
        ),
        ("It fell by 12% [2].", "It fell by 12% ? [2]."),
        ("As I said, it was 77% [1].", "As I said, it was 77% ? [1]."),
        ("It fell by 20–25% [1].", "It fell by 20–25% ? [1]."),
        ("It fell by 12% [1], so you would need 64.", "It fell by 12% [1], so you would need 64."),
        ("With perhaps 20 tutors, 21% left [1].", "With perhaps 20 tutors, 21% ? left [1]."),
        ("Your source says 21% [1].", "Your source says 21% ? [1]."),
        ("Run `n = 99` as they did [1].", "Run `n = 99` as they did [1]."),
        ("下降了21%[1]。计划40人。", "下降了21% ?[1]。计划40人。"),
    ],
)
def test_a_figure_in_neither_the_passage_nor_the_thread_is_marked(text, expected):
    cited = [Source(Passage(text=said), Paper(title="Naps")) for said in ("By 12%.", "It fell.")]
    thread = ["We have 30 people.", f"It was 77% {UNFOUNDED}."]
    assert with_unfounded_marked(text, cited, thread) == expected.replace("?", UNFOUNDED)
