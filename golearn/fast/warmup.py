"""Compiling ahead of need, so that it is on nobody's clock.

numba compiles a kernel when it is first called, so the way to prepare one is to call
it, just as its users do. `python -m golearn.fast.warmup` puts them all in the cache.
"""

import threading
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from golearn.fast import guesses, replay
from golearn.fast.compiler import when_compiling
from golearn.fast.loading import FastGame, load
from golearn.fast.net import boards, forest, tower
from golearn.fast.patterns import PLAQUETTE_COUNT
from golearn.fast.playouts import Playouts
from golearn.fast.policy import new_policy
from golearn.fast.priors import prior_table
from golearn.fast.proof.prover import call_proof_kernels
from golearn.fast.rates import RINGS
from golearn.fast.searcher import Searcher, Settings
from golearn.progress import status_line
from golearn.rules import PASS, Position

MESSAGE = "golearn: compiling the engine, which can take half a minute"
_one_at_a_time = threading.Lock()


def warm_up() -> None:
    """Make ready all the compiled code that playing and counting need.

    It is loaded from numba's cache if it is there. If not, it is compiled, and a
    message says so, on stderr or in the notebook. A second call costs nothing.
    """
    with _one_at_a_time:
        _once(_call_engine_kernels)


def warm_up_nets() -> None:
    """The same, for the code with which a net plays."""
    with _one_at_a_time:
        _once(_call_net_kernels)


@cache
def _once(call_kernels: Callable[[], None]) -> None:
    with status_line() as line:
        announce = partial(print, MESSAGE, file=line, flush=True)
        with when_compiling(announce):
            call_kernels()


def call_every_kernel() -> None:
    """Call each kernel, with the one set of types that it is ever given."""
    warm_up()
    warm_up_nets()
    _call_network_kernels()
    call_proof_kernels()


def _call_engine_kernels() -> None:
    position = Position.empty(2)
    settings = Settings(
        c=0.0,
        rave=True,
        tactics=True,
        patterns=True,
        priors=True,
        table=prior_table(True),
        megabytes=1,
    )
    searcher = Searcher()
    searcher.prepare(position, load(position), settings, seed=0)
    searcher.grow(1)
    playouts = Playouts(position)
    playouts.batch(1, heavy=False, seed=0)
    playouts.after([PASS], 1, new_policy(0))


def _call_net_kernels() -> None:
    roots = boards.Boards.of([Position.empty(2)])
    planes, allowed = roots.look()
    zeros = np.zeros(1)
    verdicts = forest.Verdicts(allowed, zeros, zeros, roots.owners())
    forest.Forest(roots, lambda _: verdicts, 1, c=0, reduction=0).simulate()
    roots.play([0], [0])
    stem = np.zeros((9 * planes.shape[-1], tower.CHANNELS))
    tower.Tower({"stem": stem}, blocks=0)(planes)


def _call_network_kernels() -> None:
    position = Position.empty(2)
    game = FastGame(load(position)[0], moves=np.zeros((0, 2), dtype=np.uint32))
    replay.stones_of(game)
    replay.first_answers(np.zeros((0, replay.COLUMNS), dtype=np.int32), 1, 1)
    counts = np.zeros((len(RINGS), PLAQUETTE_COUNT), dtype=np.int64)
    replay.add_to_rates(game, counts, counts)
    table = np.ones(guesses.SHAPE, dtype=np.float64)
    guesses.answer_weights(position, PASS, [], table)
    guesses.score_guesses([game], table)


if __name__ == "__main__":
    call_every_kernel()
