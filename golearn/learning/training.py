"""The loop: play, learn from the games, and play again as a better net.

One turn of the loop is a *generation*. `selfplay` plays, `learner` learns, and `folder`
saves. This file keeps the time and the accounts.
"""

import math
import os
import threading
import time
from collections.abc import Iterator
from dataclasses import asdict
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from golearn.fast.warmup import warm_up_nets
from golearn.learning.duels import duel
from golearn.learning.examples import Examples
from golearn.learning.folder import COLUMNS, Folder, is_kept
from golearn.learning.net import Net
from golearn.learning.recipe import Recipe
from golearn.learning.selfplay import self_play
from golearn.rules import Position, Rules
from golearn.search.threads import check_threads, in_threads

if TYPE_CHECKING:
    from golearn.learning.learner import Learner

GAMES_PER_TASK = 32  # a generation has a task for each thread, and at least two
BATCH = 64  # positions in one step of learning
REUSE = 3  # how often a position is learned from, on average
WINDOW = (3, 30)  # generations of games to learn from: the latest third, within these
DUEL_PAIRS = 32


def train(
    out: str | os.PathLike[str],
    recipe: Recipe | None = None,
    *,
    minutes: float = math.inf,
    seed: int = 0,
    threads: int = 1,
) -> Iterator[Net]:
    """Teach a net by self-play. Each generation is saved in `out`, and then yielded.

    If the folder holds a run already, it goes on, and `minutes` includes the time that
    it has had. No generation is begun that looks likely to end later than that.
    `net.history["curve"]` has a row of figures for each generation.

    It needs JAX and optax, which the extra "learning" installs.
    """
    recipe = recipe or Recipe()
    _check(minutes, seed, threads)
    clock = _Clock()
    from golearn.learning.learner import Learner

    folder = Folder(out)
    net = folder.latest(recipe, seed) or _begin(folder, recipe, seed)
    curve = list(net.history["curve"])
    window = folder.examples(_recent(len(curve), recipe), recipe.at(len(curve)).size)
    learner = Learner(net, curve[-1]["steps"])
    warm_up_nets()

    while _expected_end(curve) <= 60 * minutes:
        generation = len(curve)
        rng = np.random.default_rng([seed, generation])
        now = recipe.at(generation)

        tasks = max(2, threads)
        new = _play(net, now, rng.spawn(tasks), threads)
        window = {n: window[n] for n in _recent(generation, recipe) if n in window}
        window[generation] = new
        losses = _learn(learner, Examples.join(window.values()), len(new), recipe, rng)

        added = {"games": tasks * GAMES_PER_TASK, "positions": len(new)}
        added["steps"] = learner.steps - curve[-1]["steps"]
        measured = losses | _duel(learner.net, generation, folder, now, rng)
        amounts = added | clock.lap()
        totals = {name: round(curve[-1][name] + amounts[name], 2) for name in COLUMNS}
        curve.append(totals | {"size": now.size} | measured)

        net = Net(learner.net.weights, net.history | {"curve": list(curve)})
        folder.save(net, window)
        yield net


def _check(minutes: float, seed: int, threads: int) -> None:
    check_threads(threads)
    if not (isinstance(minutes, Real) and minutes > 0):
        raise ValueError(f"minutes must be more than 0, not {minutes!r}")
    if not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(f"seed must be a whole number from 0 up, not {seed!r}")


def _begin(folder: Folder, recipe: Recipe, seed: int) -> Net:
    """Generation 0, which has learned nothing."""
    curve = [dict.fromkeys(COLUMNS, 0)]
    history = {"recipe": asdict(recipe), "seed": seed, "curve": curve}
    net = Net(Net.random(recipe.blocks, seed=seed).weights, history)
    folder.save(net, {})
    return net


def _recent(generation: int, recipe: Recipe) -> list[int]:
    """The earlier generations whose games this one learns from too. Old games were
    played by a weak net, but a few games are soon known by heart."""
    fewest, most = WINDOW
    count = min(max(generation // 3, fewest), most)
    earlier = range(max(generation - count, 0) + 1, generation)
    return [n for n in earlier if recipe.at(n) == recipe.at(generation)]


def _expected_end(curve: list[dict[str, Any]]) -> float:
    """When one more generation would end, if it took as long as the last."""
    times: list[float] = [row["seconds"] for row in curve[-2:]]
    return times[-1] + (times[-1] - times[0])


def _play(
    net: Net, recipe: Recipe, rngs: list[np.random.Generator], threads: int
) -> Examples:
    """Only the main thread hears an interrupt, so it must tell the others."""
    abandoned = threading.Event()

    def stop_if_abandoned() -> None:
        if abandoned.is_set():
            raise InterruptedError

    def task(rng: np.random.Generator) -> Examples:
        games = GAMES_PER_TASK
        return self_play(net, recipe, games, seed=rng, after_move=stop_if_abandoned)

    return Examples.join(in_threads(task, rngs, threads, on_exit=abandoned.set))


def _learn(
    learner: "Learner",
    examples: Examples,
    new: int,
    recipe: Recipe,
    rng: np.random.Generator,
) -> dict[str, float]:
    """Take as many steps as the new positions pay for, and report the mean losses."""
    losses = []
    for _ in range(math.ceil(REUSE * new / BATCH)):
        batch = examples[rng.integers(len(examples), size=BATCH)]
        if recipe.symmetries:
            batch = batch.turned(int(rng.integers(8)))
        losses.append(learner.step(batch))
    means = np.mean(losses, axis=0).round(4).tolist()
    return dict(zip(losses[0]._fields, means, strict=True))


def _duel(
    net: Net, generation: int, folder: Folder, recipe: Recipe, rng: np.random.Generator
) -> dict[str, int]:
    """Each net that is kept plays the one that was kept before it."""
    rival = folder.last_kept(generation) if is_kept(generation) else None
    if rival is None:
        return {}
    number, earlier = rival
    start = Position.empty(recipe.size, rules=Rules(komi=recipe.komi))
    margins = duel(net, earlier, start, DUEL_PAIRS, simulations=2, seed=rng)
    return {"rival": number, "won": int((margins > 0).sum()), "played": margins.size}


class _Clock:
    def __init__(self) -> None:
        self.wall = time.monotonic()
        self.cpu = time.process_time()

    def lap(self) -> dict[str, float]:
        """The time since the last lap: on the wall, and on all the cores together."""
        wall, cpu = self.wall, self.cpu
        self.wall = time.monotonic()
        self.cpu = time.process_time()
        return {"seconds": self.wall - wall, "cpu_seconds": self.cpu - cpu}
