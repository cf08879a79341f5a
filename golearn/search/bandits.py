"""Bandits: sharing out trials among options that you know only by trying them.

A strategy looks at the record of each option, called an arm, and names the one to
try next. `trials` runs one, and `regret` adds up what its mistakes cost.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, islice
from typing import NamedTuple

__all__ = [
    "Arm",
    "epsilon_greedy",
    "greedy",
    "regret",
    "thompson",
    "trials",
    "ucb",
    "upper_bounds",
]


class Arm(NamedTuple):
    """How often an option has been tried, and how often that went well."""

    visits: int = 0
    wins: int = 0

    @property
    def mean(self) -> float:
        return self.wins / self.visits


Strategy = Callable[[Sequence[Arm], random.Random], int]


def best(scores: Sequence[float], rng: random.Random) -> int:
    """The place of the highest score. Ties are settled by chance."""
    highest = max(scores)
    return rng.choice([i for i, score in enumerate(scores) if score == highest])


def greedy(arms: Sequence[Arm], rng: random.Random) -> int:
    """The best mean so far."""
    return best([arm.mean for arm in arms], rng)


def epsilon_greedy(
    arms: Sequence[Arm], rng: random.Random, epsilon: float = 0.1
) -> int:
    """As `greedy`, but now and then any arm at all."""
    return rng.randrange(len(arms)) if rng.random() < epsilon else greedy(arms, rng)


def upper_bounds(arms: Sequence[Arm], c: float) -> list[float]:
    """Each arm's mean, plus the benefit of the doubt."""
    total = sum(arm.visits for arm in arms)
    return [arm.mean + c * math.sqrt(math.log(total) / arm.visits) for arm in arms]


def ucb(arms: Sequence[Arm], rng: random.Random, c: float = math.sqrt(2)) -> int:
    """The highest upper bound. With the default `c`, this is UCB1."""
    return best(upper_bounds(arms, c), rng)


def thompson(arms: Sequence[Arm], rng: random.Random) -> int:
    """Draw a believable chance of winning for each arm, and take the best."""
    draws = [rng.betavariate(1 + a.wins, 1 + a.visits - a.wins) for a in arms]
    return best(draws, rng)


def luck(chances: Sequence[float], seed: int | None) -> list[Iterator[bool]]:
    """For each arm, the results that it has in store, whoever comes to try it."""
    if not chances or not all(0 <= chance <= 1 for chance in chances):
        raise ValueError(f"give each arm a chance from 0 to 1, not {chances!r}")

    def results(chance: float, dice: random.Random) -> Iterator[bool]:
        while True:
            yield dice.random() < chance

    rng = random.Random(seed)
    seeds = [int(rng.random() * 2**61) for _ in chances]  # a float's varies by machine
    return [results(p, random.Random(n)) for p, n in zip(chances, seeds, strict=True)]


def trials(
    strategy: Strategy, chances: Sequence[float], seed: int | None = None
) -> Iterator[tuple[int, tuple[Arm, ...]]]:
    """Try each arm once, then follow the strategy for ever. Yield each choice, and
    the records after it."""
    arms = [Arm()] * len(chances)
    results = luck(chances, seed)
    rng = random.Random(None if seed is None else f"strategy {seed}")
    for trial in count():
        choice = trial if trial < len(arms) else strategy(tuple(arms), rng)
        if choice not in range(len(arms)):
            raise ValueError(f"the strategy chose {choice!r}, which is no arm's place")
        visits, wins = arms[choice]
        arms[choice] = Arm(visits + 1, wins + next(results[choice]))
        yield choice, tuple(arms)


def regret(
    strategy: Strategy, chances: Sequence[float], length: int, seed: int | None = None
) -> list[float]:
    """After each trial, the wins that have been given up, on average, by not always
    choosing the best arm.

    >>> regret(greedy, [0, 1, 0], 5)
    [1, 1, 2, 2, 2]
    """
    chosen = islice(trials(strategy, chances, seed), length)
    return list(accumulate(max(chances) - chances[choice] for choice, _ in chosen))
