"""Tree search that takes advice (PUCT), for any `Game`.

UCT must try every move once before it tries any twice. PUCT asks `evaluate` for a prior
probability of each move, and spends its visits where the priors and the results so far
both point. Only the way down the tree differs: `uct` still judges and backs up.

Rosin, "Multi-armed bandits with episode context" (2011), in the form of Silver and
others, "Mastering the game of Go without human knowledge" (2017).
"""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from golearn.progress import progress
from golearn.rules import BLACK, Game
from golearn.rules.game import Move
from golearn.search.rollouts import Rollouts, moves_of
from golearn.search.uct import Evaluate, Event, Node, back_up, judge, plant

__all__ = ["Score", "scores"]

C_PUCT = 1.5  # the weight of the priors against the results
FPU_REDUCTION = 0.2  # "first-play urgency": how much worse an untried move is presumed


class Score(NamedTuple):
    """What one move has to show for itself, in the paper's letters."""

    p: float  # its prior
    n: int  # its visits
    q: float  # its mean value for the player who makes it
    u: float  # its bonus: high if the prior is high and the visits are few

    @property
    def total(self) -> float:
        return self.q + self.u


def scores(node: Node, c: float = C_PUCT) -> dict[Move, Score]:
    """The score of each move that the priors name, from a node that has been judged."""
    # The node's own verdict counts as its first visit.
    own_value = node.value if node.game.to_move == BLACK else -node.value
    visits = 1 + sum(child.visits for child in node.children)
    mean = (own_value + sum(child.total for child in node.children)) / visits

    children = {child.move: child for child in node.children}
    found = {}
    for move, p in priors_of(node).items():
        child = children.get(move)
        n = child.visits if child else 0
        q = child.mean if child else mean - FPU_REDUCTION
        u = c * math.sqrt(visits) * p / (1 + n)
        found[move] = Score(p, n, q, u)
    return found


def priors_of(node: Node) -> dict[Move, float]:
    """If the judge had no opinion, all the legal moves are alike."""
    if node.priors:
        return dict(node.priors)
    moves = moves_of(node.game)
    return dict.fromkeys(moves, 1 / len(moves))


def simulate(
    root: Node, c: float, rng: random.Random, evaluate: Evaluate | None = None
) -> Iterator[Event]:
    """One simulation, pausing after each phase for anyone who watches."""
    # Follow the best scores, to a move that is untried or to the end of the game.
    node = root
    move = None
    while move is None and node.game.outcome() is None:
        table = scores(node, c)
        best = max(table, key=lambda move: table[move].total)
        if table[best].n == 0:
            move = best
        else:
            node = next(child for child in node.children if child.move == best)
    yield Event("select", node)

    if move is not None:
        node.children.append(Node(node.game.play(move), [], move, node))
        node = node.children[-1]
    yield Event("expand", node)

    rollouts = Rollouts(rng)
    result = judge(node, evaluate or rollouts)
    line = rollouts.line or [node.game]
    yield Event("rollout", node, line, result)

    back_up(node, result)
    yield Event("back up", node, line, result)


def puct(
    game: Game,
    simulations: int = 200,
    *,
    evaluate: Evaluate | None = None,
    c: float = C_PUCT,
    seed: int | None = None,
) -> Node:
    """Search from this position, and return the root of the tree.

    `evaluate(game)` returns `(priors, value)`, as for `mcts`: a dict from the moves
    worth trying to their probabilities, and Black's prospects from -1 to +1. A `Net`
    has such a method. By default it is a rollout, which has no opinion of the moves.

    >>> from golearn import Position
    >>> def likes_a1(position):
    ...     moves = position.legal_moves()
    ...     return {move: 0.92 if move == "A1" else 0.01 for move in moves}, 0.0
    >>> root = puct(Position.empty(3), 10, evaluate=likes_a1)
    >>> [(child.move, child.visits) for child in root.children]
    [('A1', 10)]
    """
    root = plant(game, simulations, c, lambda game: [])
    rng = random.Random(seed)
    judge(root, evaluate or Rollouts(rng))
    for _ in progress(range(simulations), "simulations"):
        for _ in simulate(root, c, rng, evaluate):
            pass
    return root
