from itertools import combinations, product

import numpy as np
import pytest

from labmates.bot.features.writing.likeness import likeness


def essays(count, random):
    made = [random.normal(0.3, 1, (random.integers(3, 6), 16)) for _ in range(count)]
    return [points / np.linalg.norm(points, axis=1, keepdims=True) for points in made]


def test_the_mean_is_over_every_pair_of_points_from_different_essays():
    sample = essays(7, np.random.default_rng(1))
    cosines = [a @ b for one, other in combinations(sample, 2) for a, b in product(one, other)]
    assert likeness(sample).mean == pytest.approx(np.mean(cosines))


def test_the_interval_covers_the_true_value_about_as_often_as_it_claims():
    random = np.random.default_rng(2)
    truth = likeness(essays(2_000, random)).mean
    found = [likeness(essays(20, random)) for _ in range(100)]
    assert 88 <= sum(one.low <= truth <= one.high for one in found) <= 99
