import pytest

from labmates.bot.features.writing.checks import repeats, whole_sentences, words_in, writes_for_them

FORTY_FIVE = "Word " * 44 + "end."


@pytest.mark.parametrize(
    "rest",
    [
        "Try something, e.g. A scene that has many more words in it.",
        "Ask Dr. Lee what she would make of all of this.",
        'You wrote "Stop. Go home now and do not come back".',
        "It rose 3.5 times and then it fell back again.",
    ],
)
def test_nothing_is_cut_in_the_middle_of_a_sentence(rest):
    assert whole_sentences(f"{FORTY_FIVE} {rest}") == FORTY_FIVE


def test_one_overlong_sentence_leaves_nothing():
    assert whole_sentences("word " * 60 + "end.") == ""


def test_words_are_counted_without_spaces_too():
    assert len(words_in("One—two - three")) == 3
    assert len(words_in("加入一个反例。")) == 3


def test_a_passage_to_paste_in_is_told_from_a_quotation():
    passage = "The sea had kept every promise that it ever made to the town except one"
    assert writes_for_them(f"Open with “{passage}.”", own_text="It was dark.")
    assert not writes_for_them(f"Cut “{passage}.”", own_text=f"It was dark. {passage}!")


def test_saying_the_same_again_is_noticed():
    first = "Give a source for the claim about sleep."
    assert repeats("Muse is right: give a source for the claim about sleep.", first)
    assert not repeats("Muse is right about the source. The ending also comes too fast.", first)
