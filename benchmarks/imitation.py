"""Train the net "people", and test it: python benchmarks/imitation.py STAGE COUNT

    windows N   Learn from N windows, cut from all the fitting games. This is cheap.
    boards N    Learn from N whole boards of the title games up to 2000, at a rate
                that falls to nothing. A run ends with this.
    score N     Guess the moves of N title games after 2000, of the 514.

Training goes on from golearn/learning/data/people.npz, and saves there as it goes.
Delete that file to start afresh. The records are read from ../shared/games, or from
the folder named by GAMES.
"""

import argparse
import os
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from stamp import hardware, store

from golearn.learning import Examples, Net
from golearn.learning.imitation import examples_of, guesses, windows_of
from golearn.learning.net import SHIPPED
from golearn.network import corpora, load_corpus, load_rates
from golearn.network.prediction import predictors, score
from golearn.records import Record, read_games

GAMES = Path(os.environ.get("GAMES", "../shared/games"))
FILE = SHIPPED / "people.npz"
SEED, BLOCKS, BATCH, WINDOW = 0, 3, 32, 11
POOL = {"windows": 100, "boards": 30}  # games whose positions are shuffled together
FINISHING_RATE = 0.002
VALIDATION_GAMES = 10  # fitting games that are kept back, for the learning curve


def read(*archives: str) -> list[Record]:
    games = [game for name in archives for game in read_games(GAMES / name)]
    return sorted(games, key=lambda game: game.source)


def title_games() -> tuple[list[Record], list[Record], list[Record]]:
    """Those to train on, those to validate on, and those to test on."""
    titles = [game for game in read(corpora.TITLES) if game.year]
    early = [game for game in titles if game.year <= 2000]
    order = np.random.default_rng(SEED).permutation(len(early))
    early = [early[index] for index in order]
    recent = [game for game in titles if game.year > 2000]
    return early[VALIDATION_GAMES:], early[:VALIDATION_GAMES], recent


def new_net() -> Net:
    """Only the policy is trained, so the other two heads always say 0."""
    weights = dict(Net.random(BLOCKS, seed=SEED).weights)
    for head in ("value", "ownership"):
        weights[head] = np.zeros_like(weights[head])
    return Net(weights, {"seed": SEED, "steps": 0, "runs": [], "curve": []})


def batches(stage: str, games: list[Record], rng: Any) -> Iterator[Examples]:
    """Without end, and each seen through a random symmetry."""
    while True:
        order = rng.permutation(len(games))
        for chosen in np.array_split(order, len(games) // POOL[stage]):
            parts = (examples_of(games[index]) for index in chosen)
            if stage == "windows":
                parts = (windows_of(part, WINDOW, rng) for part in parts)
            pool = Examples.join(parts)
            pool.value[:] = np.nan
            rows = rng.permutation(len(pool))
            for start in range(0, len(pool) - BATCH + 1, BATCH):
                yield pool[rows[start : start + BATCH]].turned(rng.integers(8))


def measure(rows: Any) -> dict[str, list[float]]:
    """From a row of totals for each game: the means, with 95% intervals."""
    rows = np.array(rows)
    picks = np.random.default_rng(SEED).integers(len(rows), size=(1000, len(rows)))
    whole, draws = rows.sum(axis=0), rows[picks].sum(axis=1)
    found = {}
    for column, name in ((1, "right"), (2, "bits")):
        interval = np.quantile(draws[:, column] / draws[:, 0], [0.025, 0.975])
        found[name] = np.round([whole[column] / whole[0], *interval], 4).tolist()
    return found


def train(stage: str, count: int) -> None:
    from golearn.learning.learner import Learner

    games, validation, _ = title_games()
    if stage == "windows":
        games += read(corpora.AMATEURS, corpora.EARLY_AMATEURS)
    net = Net.load(FILE) if FILE.exists() else new_net()
    history, learner = net.history, Learner(net, net.history["steps"])
    run = {"stage": stage, "games": len(games), "hardware": hardware()}
    history["runs"].append(run)

    rng = np.random.default_rng([SEED, learner.steps])
    steps = count // BATCH
    for step, batch in zip(
        range(1, steps + 1), batches(stage, games, rng), strict=False
    ):
        rate = FINISHING_RATE * (1 - step / steps) if stage == "boards" else None
        learner.step(batch, rate)

        seen = learner.steps * BATCH
        has_doubled = learner.steps >= 32 and learner.steps.bit_count() == 1
        if has_doubled or step == steps:
            latest = learner.net
            found = measure([guesses(latest, examples_of(game)) for game in validation])
            history["curve"].append({"examples": seen} | found)
            print(
                f"{seen:,} examples, {time.process_time():.0f} s: {found}", flush=True
            )
        if step % 250 == 0 or step == steps:
            run |= {"examples": step * BATCH, "seconds": round(time.process_time())}
            history["steps"] = learner.steps
            Net(learner.net.weights, history).save(FILE)


def test(count: int) -> None:
    recent = title_games()[2]
    order = np.random.default_rng(SEED).permutation(len(recent))
    games = [recent[index] for index in order[:count]]
    net = Net.load(FILE)
    rows = [guesses(net, examples_of(game)) for game in games]

    tables = predictors(load_corpus("fitting"), load_rates())
    others = score(games, {name: tables[name] for name in ("near rate", "link rate")})
    moves = [row.moves for row in rows]
    assert moves == others["link rate"][:, 0].tolist(), "not scored on the same moves"

    found = {name: measure(totals) for name, totals in (others | {"net": rows}).items()}
    results = {"games": len(games), "moves": sum(moves), "predictors": found}
    store("imitation", SEED, results | {"training": net.history})
    print(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("stage", choices=["windows", "boards", "score"])
    parser.add_argument("count", type=int)
    given = parser.parse_args()
    warnings.simplefilter("ignore")  # real records break the odd rule
    if given.stage == "score":
        test(given.count)
    else:
        train(given.stage, given.count)
