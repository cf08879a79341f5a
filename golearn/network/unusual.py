"""Which shapes someone plays more or less often than the professionals do.

Three things would make chance look like a habit. Moves in one game are not independent:
a ko fight plays one shape twenty times. Professionals differ among themselves. And
among 1,107 shapes, some will stand out by luck. `unusual` allows for each of them.
"""

from itertools import count as counting
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

import numpy as np

from golearn.network.counts import SIZE, Counts
from golearn.network.spectrum import Reals

FALSE_ALARMS = 1 / 20  # the most reports that should name any shape by chance
LEVEL = FALSE_ALARMS / (2 * SIZE)  # Bonferroni: each shape is tested in two directions
MARGIN = 1.2  # rates within this factor of each other are taken as alike


class Finding(NamedTuple):
    """A plaquette whose count is too far from the expected one to be chance."""

    vertex: int
    played: int
    expected: float  # in as many moves by the professionals
    deviations: float  # from expected to played, in standard deviations


def dispersions(games: Counts) -> Reals:
    """How much each plaquette comes in bursts, from a row of counts for each game.

    It is the count's variance divided by its mean. That is 1 for independent moves,
    and about 5 for the capture in a ko.
    """
    totals = games.sum(axis=0)
    expected = np.outer(games.sum(axis=1), totals / totals.sum())
    squares = ((games - expected) ** 2).sum(axis=0)
    ratios: Reals = squares / np.maximum(totals, 1)
    return ratios.clip(min=1)


def unusual(played: Counts, reference: Counts, dispersion: Reals) -> list[Finding]:
    """The plaquettes whose share of `played` is unlike their share of `reference`.
    The clearest come first."""
    scale = int(played.sum()) / int(reference.sum())
    if not scale:
        return []
    found = []
    for vertex, count in enumerate(played.tolist()):
        expected = scale * int(reference[vertex])
        # The reference is a sample too, and its own error adds to the variance.
        spread = float(dispersion[vertex]) * (1 + scale)
        # The highest and lowest means that are ordinary. Never seen is not impossible.
        high = (expected + scale) * MARGIN
        low = expected / MARGIN
        if low <= count <= high:
            continue
        mean = high if count > high else low
        if tail(count, mean, spread) < LEVEL:
            deviations = (count - expected) / sqrt(spread * (expected + 1))
            found.append(Finding(vertex, count, expected, deviations))
    return sorted(found, key=lambda finding: -abs(finding.deviations))


def least_unusual(expected: float, scale: float) -> int:
    """How often a shape must be played to stand out, if it never comes in bursts.
    `scale` is the number of moves, as a share of the reference's."""
    high = (expected + scale) * MARGIN
    return next(n for n in counting(int(high) + 1) if tail(n, high, 1 + scale) < LEVEL)


def tail(count: int, mean: float, dispersion: float) -> float:
    """The chance of this count, or of any further from the mean on the same side."""
    step = 1 if count > mean else -1
    total = 0.0
    while count >= 0:
        chance = negative_binomial(count, mean, dispersion)
        total += chance
        if chance <= total * 1e-9:  # the rest add nothing
            break
        count += step
    return total


def negative_binomial(count: int, mean: float, dispersion: float) -> float:
    """The chance of a count whose variance is `dispersion` times its mean. It is the
    usual law for events that come in bursts. The dispersion must be over 1."""
    size = mean / (dispersion - 1)
    ways = lgamma(count + size) - lgamma(size) - lgamma(count + 1)
    return exp(ways - size * log(dispersion) + count * log(1 - 1 / dispersion))
