"""Which of two nets is stronger? Many quick games, played side by side."""

import numpy as np

from golearn.fast.net.boards import Boards
from golearn.learning import batched, gumbel
from golearn.learning.net import Net
from golearn.learning.selfplay import MOVES_PER_POINT
from golearn.rules import Position


def duel(
    first: Net,
    second: Net,
    start: Position,
    pairs: int = 32,
    *,
    simulations: int = 8,
    seed: int | np.random.Generator | None = None,
) -> np.ndarray:
    """The first net's margin in each game: a row as Black, and a row as White.

    Both search by Gumbel's rule, whose noise makes the games differ. Each game is
    played to two passes, and counted by area with every stone alive.
    """
    if pairs < 1 or simulations < 2:
        raise ValueError("a duel needs at least 1 pair of games, and 2 simulations")
    rng = np.random.default_rng(seed)
    boards = Boards.of([start])[np.zeros(2 * pairs, dtype=np.intp)]
    sides = np.repeat([1, -1], pairs)  # the first net's: +1 for Black
    for _ in range(MOVES_PER_POINT * len(start.board.points)):
        movers = boards.signs * sides * ~boards.over
        for net, mover in ((first, 1), (second, -1)):
            chosen = np.flatnonzero(movers == mover)
            if len(chosen):
                forest = batched.plant(net, boards[chosen], simulations)
                moves, _ = gumbel.improve(forest, simulations, rng)
                boards.play(chosen, moves)
    margins: np.ndarray = (boards.owners().sum(axis=1) - boards.komi) * sides
    return margins.reshape(2, pairs)
