"""Gumbel's rule: how to spend a few simulations so that they improve on the policy.

With 24 simulations and 80 moves, PUCT's visit counts say little more than the priors
did. This rule draws eight moves from the policy, and holds a knock-out among them. It
acts at the root only: below that, the search is PUCT.

Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
(2022).
"""

import numpy as np

from golearn.fast.net.forest import Forest
from golearn.learning.net import softmax
from golearn.learning.planes import Array

C_VISIT = 50
C_SCALE = 0.3  # how much the results count, against the priors


def improve(
    forest: Forest, simulations: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Search every tree. Returns for each a move, and an improved policy."""
    allowed = forest.at_root.priors > 0
    # The moves with the highest logit + noise are a fair draw from the policy.
    noise = rng.gumbel(size=allowed.shape)

    def leaders(among: Array, count: int) -> Array:
        """Each tree's best few moves. If it has too few, its best fills the gaps."""
        merit = np.where(among, improved_logits(forest) + noise, -np.inf)
        best = np.argsort(-merit, axis=1, kind="stable")[:, :count]
        return np.where(np.take_along_axis(among, best, axis=1), best, best[:, :1])

    # Sequential halving: visit the moves in the running equally, and keep the best.
    running = allowed
    for count, visits in rounds(simulations):
        moves = leaders(running, count)
        for first_moves in np.tile(moves.T, (visits, 1)):
            forest.simulate(first_moves)
        running = np.zeros_like(allowed)
        np.put_along_axis(running, moves, True, axis=1)
    return leaders(running, 1)[:, 0], softmax(improved_logits(forest), allowed)


def rounds(simulations: int) -> list[tuple[int, int]]:
    """For each round, how many moves take part, and the visits that each gets.

    >>> rounds(24)
    [(8, 1), (4, 2), (2, 4)]
    >>> rounds(4)
    [(2, 2)]
    """
    counts = [count for count in (8, 4) if 2 * count <= simulations] + [2]
    plan = []
    for index, count in enumerate(counts):
        share = simulations // (len(counts) - index)
        visits = max(1, share // count)
        plan.append((count, visits))
        simulations -= count * visits
    return plan


def improved_logits(forest: Forest) -> Array:
    """The net's logits, raised or lowered by what the search has found."""
    priors = forest.at_root.priors.astype(np.float64)
    visits, q, _ = forest.tally()

    # An untried move is taken to be average: a blend of the net's own value, and of
    # the tried moves' results, each weighted by its prior.
    weights = priors * (visits > 0)
    of_tried = (weights * q).sum(axis=1) / np.maximum(weights.sum(axis=1), 1e-300)
    total = visits.sum(axis=1)
    average = (forest.at_root.values + total * of_tried) / (1 + total)
    q = np.where(visits > 0, q, average[:, None])

    trust = C_SCALE * (C_VISIT + visits.max(axis=1, keepdims=True))
    return np.log(np.maximum(priors, 1e-300)) + trust * q
