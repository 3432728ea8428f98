"""How alike the ideas of several essays are: the mean cosine between their key points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ROUNDS = 1_000
LEAST_ESSAYS = 3

Essay = NDArray[np.floating]
"""A unit vector for each key point."""


class Likeness(NamedTuple):
    """A mean, and its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


def likeness(essays: Sequence[Essay]) -> Likeness:
    """The mean over pairs of points from different essays. Essays are what is resampled."""
    size = len(essays)
    resamples = np.random.default_rng(0).multinomial(size, [1 / size] * size, ROUNDS)
    means = _means(essays, resamples[resamples.max(axis=1) < size])
    low, high = np.percentile(means, [2.5, 97.5])
    return Likeness(float(_means(essays, np.ones((1, size), int))[0]), float(low), float(high))


def _means(essays: Sequence[Essay], copies: NDArray[np.integer]) -> NDArray[np.floating]:
    """The mean cosine for each row of `copies`, which says how often each essay was drawn."""
    sums = np.array([essay.sum(axis=0) for essay in essays], dtype=np.float64)
    points = np.array([len(essay) for essay in essays])
    # An essay is not paired with itself or its copies, which would make a small class look alike.
    cosines = ((copies @ sums) ** 2).sum(axis=1) - copies**2 @ (sums**2).sum(axis=1)
    pairs = (copies @ points) ** 2 - copies**2 @ points**2
    return np.asarray(cosines / pairs)
