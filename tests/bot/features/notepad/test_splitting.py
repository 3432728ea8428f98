from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labmates.bot.features.notepad.reading import markdown_of
from labmates.bot.features.notepad.splitting import sections_of
from labmates.limits import Limits
from labmates.personas.literature.readers.contents import Upload
from labmates.storage.tables.notepad import Section

TEXTS = {
    Section.MOTIVATION: "Tutoring is cheap.",
    Section.PAST_RESEARCH: "Trials were small.",
    Section.METHODOLOGY: "We randomise sections.",
    Section.FINDINGS: "Scores rise.",
    Section.NOTES: "Ask the registrar.",
}


@pytest.mark.parametrize(
    "layout",
    [
        "# {name}\n{text}\n",
        "## {number}. {name}\r\n\r\n{text}\r\n\r\n",
        "**{name}**\n{text}\n",
        "**{name}:** {text}\n",
        "*{name}*: {text}\n",
        "{upper}\n{text}\n",
        "{lower}:\n{text}\n",
        "{number}) {name}: {text}\n",
        "{name}: {text} ",
    ],
)
def test_the_studys_headings_are_found_however_they_are_typed(layout):
    proposal = "".join(
        layout.format(name=name, upper=name.upper(), lower=name.lower(), number=number, text=text)
        for number, (name, text) in enumerate(TEXTS.items(), 1)
    )
    assert sections_of(proposal) == TEXTS


def test_other_headings_are_kept_with_their_text():
    proposal = (
        "# Peer tutoring\nBy the lab.\n## Related work\nFew trials.\n## Data and methods\n"
        "### Rationale\nSections, not students.\n## Budget\n$4,000\n## Expected results\nA gain."
    )
    assert sections_of(proposal) == {
        Section.MOTIVATION: "# Peer tutoring\nBy the lab.",
        Section.PAST_RESEARCH: "## Related work\nFew trials.",
        Section.METHODOLOGY: "## Data and methods\n### Rationale\nSections, not students.",
        Section.FINDINGS: "## Expected results\nA gain.",
        Section.NOTES: "## Budget\n$4,000",
    }


@pytest.mark.parametrize(
    "proposal",
    [
        "Does tutoring help? Our methods are simple.",
        "We will compare two\nmethods\nand report both.",
        "# Ziel\nNachhilfe.\n# Vorgehen\nLosen.",
        "We run this:\n```\n# Methods\nfit()\n```",
    ],
)
def test_a_proposal_without_known_headings_stays_whole(proposal):
    assert sections_of(proposal) == {Section.MOTIVATION: proposal}


def test_a_text_file_is_divided_at_marked_and_unmarked_headings():
    content = (
        b"Motivation\nIt is cheap.\n\nMethods\nWe randomise.\n\nHypothetical findings\nA gain."
    )
    text, _ = markdown_of(Upload("plan.txt", content, Limits()))
    assert list(sections_of(text)) == [Section.MOTIVATION, Section.METHODOLOGY, Section.FINDINGS]


WORDS = ["# Budget", "### Approach", "Background", "Results:", "References", "```", "cats.", "é"]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", "\n", "\n\n"]))))
def test_no_word_is_lost_or_added(parts):
    proposal = "".join(word + gap for word, gap in parts)
    assert Counter(" ".join(sections_of(proposal).values()).split()) == Counter(proposal.split())
