import pytest

from labmates.bot.features.study.results import wilson


@pytest.mark.parametrize(("share", "size"), [(0.5, 10), (0.65, 80), (0.1, 3)])
def test_the_intervals_ends_are_where_the_score_test_just_rejects(share, size):
    low, high = wilson(share, size)
    assert low < share < high
    for end in (low, high):
        assert abs(share - end) / (end * (1 - end) / size) ** 0.5 == pytest.approx(
            1.95996, abs=1e-4
        )
