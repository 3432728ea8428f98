from hypothesis import given
from hypothesis import strategies as st

from labmates.bot.features.notepad.editing import PART_CHARACTERS, parts_of
from labmates.bot.features.notepad.merging import merged

texts = st.lists(st.sampled_from("abcdefgh"), min_size=1, max_size=8).map("\n".join)


def test_edits_of_different_lines_are_both_applied():
    assert merged("a\nb\nc\nd", "A\nb\nc\nd", "a\nb\nd\ne") == "A\nb\nd\ne"


@given(texts, texts, texts)
def test_no_line_that_either_person_wrote_is_lost(base, theirs, mine):
    written = {*theirs.split(), *mine.split()} - set(base.split())
    assert written <= set(merged(base, theirs, mine).split())


@given(
    st.lists(
        st.tuples(st.sampled_from(["x", "xx ", "\n", "\n\n"]), st.integers(1, 2500)), max_size=6
    )
)
def test_a_sections_parts_fit_their_fields_and_make_it_up_exactly(runs):
    text = "".join(piece * times for piece, times in runs)
    assert "".join(parts_of(text)) == text
    assert max(map(len, parts_of(text))) <= PART_CHARACTERS
