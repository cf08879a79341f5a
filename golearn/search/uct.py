"""Monte Carlo tree search with the UCB rule (UCT), for any `Game`.

Read `Node`, then the four phases in order, then `simulate`, which joins them.

The search judges a new position by calling `evaluate(game)`, which returns its
*priors*, a probability for each move, and its *value*. By default that is a rollout.

Signs: a value is always Black's, from -1 (White wins) to +1 (Black wins). A node's
total belongs to the player who chose the move that leads to it. Only `back_up`
converts from one to the other.

Kocsis and Szepesvári, "Bandit based Monte-Carlo planning" (2006).
"""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from golearn.progress import progress
from golearn.rules import BLACK, Game
from golearn.rules.game import Move
from golearn.search.rollouts import Rollouts, moves_of, result_of

__all__ = ["back_up", "expand", "judge", "select"]

Candidates = Callable[[Game], Sequence[Move]]
Evaluate = Callable[[Game], tuple[Mapping[Move, float], float]]


@dataclass(eq=False)
class Node:
    """A position in the tree, and how the simulations through it have gone."""

    game: Game = field(repr=False)
    untried: list[Move] = field(repr=False)  # moves that have no child yet
    move: Move | None = None  # the move that led here
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)
    visits: int = 0
    total: float = 0  # the sum of the values, for the player who chose `move`
    priors: Mapping[Move, float] = field(default_factory=dict, repr=False)
    value: float = field(default=0, repr=False)  # Black's, as `evaluate` judged it

    @property
    def mean(self) -> float:
        """From -1 (always lost) to +1 (always won)."""
        return self.total / self.visits

    @property
    def prior(self) -> float:
        """How likely `move` looked before it was tried, by the parent's priors."""
        if self.parent is None:
            return 1.0
        if not self.parent.priors:  # no opinion: all moves are alike
            return 1 / (len(self.parent.children) + len(self.parent.untried))
        return self.parent.priors.get(self.move, 0.0)


def bonus(parent: Node, child: Node, c: float) -> float:
    """The benefit of the doubt: large for a child that has had few of the visits."""
    return c * math.sqrt(math.log(parent.visits) / child.visits)


def select(node: Node, c: float) -> Node:
    """Follow the highest UCB down to a node with an untried move, or to the end."""
    while node.children and not node.untried:
        scores = [child.mean + bonus(node, child, c) for child in node.children]
        node = node.children[scores.index(max(scores))]
    return node


def expand(node: Node, candidates: Candidates, rng: random.Random) -> Node:
    """Give the node a child for one of its untried moves, if it has any."""
    if not node.untried:
        return node
    move = node.untried.pop(rng.randrange(len(node.untried)))
    game = node.game.play(move)
    node.children.append(Node(game, list(candidates(game)), move, node))
    return node.children[-1]


def judge(node: Node, evaluate: Evaluate) -> float:
    """The value of the node's position. A finished game needs no guess."""
    if node.game.outcome() is not None:
        return result_of(node.game)
    node.priors, value = evaluate(node.game)
    if not -1 <= value <= 1:
        raise ValueError(f"evaluate must give a value from -1 to +1, not {value}")
    node.value = value
    return value


def back_up(node: Node, result: float) -> None:
    """Count Black's result in this node and in all those above it."""
    while node.parent is not None:
        node.visits += 1
        node.total += result if node.parent.game.to_move == BLACK else -result
        node = node.parent
    node.visits += 1  # nobody chose the root, so it keeps no total


class Event(NamedTuple):
    """A phase has just ended at this node. Once it has been judged, `line` is its
    position, and then those of the rollout if one was played."""

    phase: Literal["select", "expand", "rollout", "back up"]
    node: Node
    line: Sequence[Game] = ()
    result: float = 0


def simulate(
    root: Node,
    c: float,
    candidates: Candidates,
    rng: random.Random,
    evaluate: Evaluate | None = None,
) -> Iterator[Event]:
    """One simulation, pausing after each phase for anyone who watches."""
    node = select(root, c)
    yield Event("select", node)

    node = expand(node, candidates, rng)
    yield Event("expand", node)

    rollouts = Rollouts(rng)
    result = judge(node, evaluate or rollouts)
    line = rollouts.line or [node.game]
    yield Event("rollout", node, line, result)

    back_up(node, result)
    yield Event("back up", node, line, result)


def plant(game: Game, simulations: int, c: float, candidates: Candidates) -> Node:
    """The root of a new search, once its settings are seen to make sense."""
    if simulations < 1:
        raise ValueError(f"simulations must be at least 1, not {simulations}")
    if not 0 <= c < math.inf:
        raise ValueError(f"c must be finite and not negative, not {c}")
    if game.outcome() is not None:
        raise ValueError("the game is over: there is no move to search for")
    return Node(game, list(candidates(game)))


def mcts(
    game: Game,
    simulations: int = 1000,
    *,
    c: float = 1.4,
    candidates: Candidates = moves_of,
    evaluate: Evaluate | None = None,
    seed: int | None = None,
) -> Node:
    """Search from this position, and return the root of the tree.

    `c` weighs exploring against exploiting. `candidates` gives the moves that the
    tree may try from a position: by default, all the legal ones.

    `evaluate(game)` takes the place of a rollout. It returns `(priors, value)`: a dict
    from moves to probabilities, empty if it has no opinion, and Black's prospects from
    -1 to +1. The nodes keep the priors, though the UCB rule does not read them.

    >>> from golearn import Position
    >>> def count_stones(position):
    ...     return {}, (len(position.black) - len(position.white)) / 9
    >>> mcts(Position.empty(3), 10, evaluate=count_stones).visits
    10
    """
    root = plant(game, simulations, c, candidates)
    if evaluate is not None:
        judge(root, evaluate)  # for its priors: no simulation judges the root
    rng = random.Random(seed)
    for _ in progress(range(simulations), "simulations"):
        for _ in simulate(root, c, candidates, rng, evaluate):
            pass
    return root


def best_move(root: Node, by: Literal["visits", "mean"] = "visits") -> Move:
    """The root's most visited move, or the one with the best mean.

    >>> from golearn import Position
    >>> best_move(mcts(Position.empty(3), 500, seed=0))
    'B2'
    """
    if by not in ("visits", "mean"):
        raise ValueError(f"by must be 'visits' or 'mean', not {by!r}")
    return max(root.children, key=lambda n: (getattr(n, by), n.visits, n.mean)).move
