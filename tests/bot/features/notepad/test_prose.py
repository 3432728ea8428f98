import pytest

from labmates.bot.features.notepad.prose import unwrapped

FULL = "The tutored students scored 71 on the final exam of the course, and the others"


@pytest.mark.parametrize("rest", ["scored less.", "62. Three left."])
def test_a_wrapped_sentence_is_joined(rest):
    assert unwrapped(f"{FULL}\n{rest}") == [f"{FULL} {rest}"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Aim", "Design"],
        [f"{FULL}.", "Next"],
        [FULL, "", "Next"],
        [FULL, "- a point"],
        [FULL, "1. First"],
        [f"1. {FULL}", "2. Second"],
        [f"# {FULL}", "Text"],
        [f"{FULL} | 3", "b | 4"],
    ],
)
def test_a_line_that_was_ended_on_purpose_stays(lines):
    assert unwrapped("\n".join(lines)) == lines
