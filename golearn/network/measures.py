"""The figures that sum a network up."""

from typing import Any

import numpy as np

from golearn.network.counts import Counts, Network
from golearn.network.plaquettes import PLAQUETTES
from golearn.network.spectrum import Complexes, Reals, moduli, pagerank

ENOUGH = 20_000  # moves, below which a network is mostly noise


def zipf_slope(counts: Counts | Reals, ranks: int = 500) -> float | None:
    """The least-squares slope of log count on log rank; None for under two counts."""
    top = np.sort(counts[counts > 0])[::-1][:ranks]
    if len(top) < 2:
        return None
    return float(np.polyfit(np.log(np.arange(1, len(top) + 1)), np.log(top), 1)[0])


def clustering(weights: Counts) -> float:
    """The chance that two neighbours of a vertex are linked, averaged over vertices.

    Direction, weight and self-links are ignored.
    """
    linked = weights + weights.T > 0
    np.fill_diagonal(linked, False)
    degree = linked.sum(axis=0)
    closed_pairs = np.array([np.count_nonzero(linked[near] & near) for near in linked])
    return float(np.mean(closed_pairs / np.maximum(degree * (degree - 1), 1)))


def ko_rates(network: Network) -> Reals:
    """For each plaquette, the share of its moves that were the capture in a ko."""
    return network.ko_captures / np.maximum(network.played, 1)


def ko_score(network: Network, vector: Complexes) -> float:
    """The share of a unit vector's weight that ko captures carry."""
    return float(abs(vector) ** 2 @ ko_rates(network))


def summary(network: Network) -> dict[str, Any]:
    """What `golearn network` reports."""
    largest = moduli(network.weights)[:7]
    ranks = pagerank(network.weights)
    slope = zipf_slope(network.played)
    return {
        "games": network.games,
        "moves": network.moves,
        "links": network.links,
        "distinct_links": int(np.count_nonzero(network.weights)),
        "zipf_slope": None if slope is None else round(slope, 4),
        "clustering": round(clustering(network.weights), 4),
        "eigenvalue_moduli": largest.round(4).tolist(),
        "pagerank": [
            {"plaquette": PLAQUETTES[i], "value": round(float(ranks[i]), 6)}
            for i in np.argsort(-ranks, kind="stable")[:10]
        ],
    }
