import pytest

from labmates.personas.literature.figures import unfounded_figures

SOURCE = (
    "Of 2,225 nurses, forty-two left. Recall fell by 12.6% (d = .48; 30 of 120 shifts), "
    "at a cost of $1,480,000. A proportion of 0.37 slept badly. Errors rose threefold in a "
    "two-year trial of one hundred and six wards, where nine out of ten agreed."
)


@pytest.mark.parametrize(
    "sentence",
    [
        "They followed 2225 nurses and lost 42 [1].",
        "Recall fell 13%, or 12.6 per cent, with d = 0.5 [2, 3].",
        "About 2,200 took part, at $1.5 million.",
        "In 25% of shifts, 37% slept badly.",
        "Errors rose 3 times over 2 years in 106 wards, and 90% agreed.",
        "Table 3 of the 2019 COVID-19 study (p. 14, 5-HT, 3 March 2020) has a 95% CI.",
    ],
)
def test_a_figure_in_another_form_is_found(sentence):
    assert unfounded_figures(sentence, [SOURCE]) == []


@pytest.mark.parametrize(
    ("sentence", "unfounded"),
    [
        ("Recall fell by 21% [1].", ["21%"]),
        ("Recall fell by 12.4%, with d = 0.84.", ["12.4%", "0.84"]),
        ("They followed 2,200 nurses for $15 million.", ["2,200", "15 million"]),
        ("They had 2000 participants (n=57).", ["2000", "57"]),
    ],
)
def test_a_figure_that_is_not_there_is_named(sentence, unfounded):
    assert [figure.text for figure in unfounded_figures(sentence, [SOURCE])] == unfounded
