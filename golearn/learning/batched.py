"""Searching many positions at once, with a net as the judge of their leaves."""

from functools import partial

import numpy as np

from golearn.fast.net.boards import Boards
from golearn.fast.net.forest import Forest, Verdicts
from golearn.learning.layers import Outputs
from golearn.learning.net import Net, softmax
from golearn.learning.planes import Array, turn, turn_back
from golearn.search.priors import C_PUCT, FPU_REDUCTION

# To a search that wants only to win, all moves are alike once the game is decided.
# Caring a little for the margin keeps it sensible, and gives it something to learn.
MARGIN_WEIGHT = 0.3
LEAST_PRIOR = 1e-20  # for an allowed move, since 0 would forbid it


def plant(
    net: Net,
    boards: Boards,
    simulations: int,
    *,
    margin_weight: float = MARGIN_WEIGHT,
    rng: np.random.Generator | None = None,
) -> Forest:
    """A tree for each board. With `rng`, leaves are judged at random symmetries."""
    judge_leaves = partial(judge, net, margin_weight=margin_weight, rng=rng)
    return Forest(boards, judge_leaves, simulations, C_PUCT, FPU_REDUCTION)


def judge(
    net: Net, boards: Boards, margin_weight: float, rng: np.random.Generator | None
) -> Verdicts:
    """The net's opinion of each board. A game that is over is counted instead."""
    planes, allowed = boards.look()
    symmetry = 0 if rng is None else int(rng.integers(8))
    logits, wins, ownership = seen_through(symmetry, net, planes)
    priors = np.maximum(softmax(logits, allowed), LEAST_PRIOR) * allowed

    signs = boards.signs
    over = np.flatnonzero(boards.over)
    if len(over):
        ownership[over] = boards[over].owners() * signs[over, None]
    margins = ownership.sum(axis=1) - boards.komi * signs
    wins[over] = np.sign(margins[over])

    scale = sum(boards.shape)  # a margin this large is worth half as much as any can be
    worth = margins / (abs(margins) + scale)
    values = (1 - margin_weight) * wins + margin_weight * worth
    return Verdicts(priors, values, wins, ownership)


def seen_through(symmetry: int, net: Net, planes: Array) -> Outputs:
    """Turn the boards, ask the net, and turn its answers back."""
    if symmetry == 0:
        return net(planes)
    turned = turn(planes, symmetry)
    logits, value, ownership = net(turned)

    def restored(by_point: Array) -> Array:
        grids = by_point.reshape(turned.shape[:3])
        return turn_back(grids, symmetry).reshape(by_point.shape)

    logits[:, :-1] = restored(logits[:, :-1])
    return Outputs(logits, value, restored(ownership))
