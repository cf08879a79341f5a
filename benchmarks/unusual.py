"""How often a report names a shape by chance, and how often it finds a real one:

python benchmarks/unusual.py title-matches.tar.gz

Each sample of games is set against all the other games, which also give the
dispersions. A shape is planted by adding its moves from twice as many other games.
"""

import argparse
import warnings
from collections import defaultdict

import numpy as np
from stamp import store

from golearn import BLACK, PASS, WHITE, read_games
from golearn.arena.ratings import wilson
from golearn.network.counts import SIZE
from golearn.network.replay import stones_array
from golearn.network.unusual import dispersions, unusual
from golearn.progress import progress
from golearn.records import Record

SEED = 2
RANKS = (1, 20), (21, 50), (51, 100)  # of the planted shape, from the commonest down


def by_side(game: Record) -> list[np.ndarray]:
    """How often Black played each plaquette, and how often White did."""
    colours = np.array([colour for colour, move in game.moves if move != PASS])
    _, _, vertices, _, _ = stones_array(game).T
    return [np.bincount(vertices[colours == c], minlength=SIZE) for c in (BLACK, WHITE)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive")
    parser.add_argument("--samples", type=int, default=400)
    args = parser.parse_args()
    with warnings.catch_warnings(action="ignore"):
        records = sorted(read_games(args.archive), key=lambda game: game.source)
        sides = np.array([by_side(game) for game in records])
    games = sides.sum(axis=1)
    commonest = np.argsort(-games.sum(axis=0), kind="stable")
    everyone = np.arange(len(games))
    recent = np.array([game.year > 2000 for game in records])
    rng = np.random.default_rng(SEED)
    outcomes = {"false alarms": defaultdict(list), "found": defaultdict(list)}

    def count(chosen: np.ndarray, whose: str) -> np.ndarray:
        if whose == "both sides":
            return games[chosen].sum(axis=0)
        return sides[chosen, rng.integers(2, size=len(chosen))].sum(axis=0)

    def trial(name: str, pool: np.ndarray, size: int) -> None:
        chosen = rng.choice(pool, size, replace=False)
        others = np.setdiff1d(everyone, chosen)
        reference = games[others].sum(axis=0), dispersions(games[others])
        for whose in ("both sides", "one side"):
            played = count(chosen, whose)
            alarm = bool(unusual(played, *reference))
            outcomes["false alarms"][f"{name}, {whose}"].append(alarm)
            if size != 30:
                continue
            for first, last in RANKS:
                vertex = rng.choice(commonest[first - 1 : last])
                extra = count(rng.choice(others, 2 * size, replace=False), whose)
                planted = played.copy()
                planted[vertex] += extra[vertex]
                named = [finding.vertex for finding in unusual(planted, *reference)]
                row = f"ranks {first} to {last}, {whose}"
                outcomes["found"][row].append(vertex in named)

    for _ in progress(range(args.samples), "rounds"):
        trial("1 game", everyone, 1)
        for size in (5, 30, 200):
            trial(f"{size} games", everyone, size)
        trial("200 up to 2000", everyone[~recent], 200)
        trial("200 after 2000", everyone[recent], 200)

    results = {"samples": args.samples}
    for kind, rows in outcomes.items():
        results[kind] = {name: sum(row) for name, row in rows.items()}
        for name, hits in results[kind].items():
            low, high = wilson(hits, args.samples)
            print(f"{kind}, {name}: {hits} of {args.samples} ({low:.1%} to {high:.1%})")
    store("unusual", SEED, results)


if __name__ == "__main__":
    main()
