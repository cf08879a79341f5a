"""`search.puct` again, on many trees at once.

A simulation is split in two. `descend` walks down every tree and stops at a leaf. The
caller has all those leaves judged in one batch, and `back_up` counts the verdicts.

A tree's nodes are numbered in the order of their making, so the root is 0. A value
here is always for the player who is to move at its node.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from golearn.fast.board import play
from golearn.fast.compiler import Array, inline, kernel
from golearn.fast.net.boards import Boards

ROOT = 0
UNTRIED = 0  # as a child: the root is nobody's
ANY_MOVE = -1

Tree = Any  # an array of NODE
NODE = np.dtype(
    [("total", "f8"), ("wins", "f8"), ("visits", "i4"), ("parent", "i4")], align=True
)


class Verdicts(NamedTuple):
    """A row for each board, from the side of the player to move."""

    priors: Array  # for each move: 0 if it may not be tried
    values: Array  # what the search tries to raise, from -1 to +1
    wins: Array  # the expected result, from -1 (a loss) to +1. It steers nothing
    ownership: Array


Judge = Callable[[Boards], Verdicts]


class Forest:
    """A tree for each of these boards, with room at first for so many simulations."""

    def __init__(
        self, roots: Boards, judge: Judge, simulations: int, c: float, reduction: float
    ) -> None:
        self.roots = roots
        self.judge = judge
        self.rule = (float(c), float(reduction))
        self.simulations = 0
        shape = (len(roots), simulations + 1)
        self.nodes = np.zeros(shape, NODE)
        self.priors = np.zeros((*shape, len(roots.points)), dtype=np.float32)
        self.children = np.zeros(self.priors.shape, dtype=np.int32)
        self._leaves = roots[np.arange(len(roots))]
        self._ends = np.full(len(roots), ROOT, dtype=np.int32)
        self.at_root = self._back_up()

    def simulate(self, first_moves: Array | int = ANY_MOVE) -> Verdicts:
        """One simulation in each tree, which starts with the given move if there is
        one. It returns what the judge said of the leaves."""
        if self.simulations + 1 == self.nodes.shape[1]:
            self._double()
        self.simulations += 1
        self._ends[:] = first_moves  # `descend` reads each, and then overwrites it
        if not ANY_MOVE <= self._ends.min() <= self._ends.max() < self.priors.shape[2]:
            raise ValueError("a first move is not on the board")
        trees = (self.nodes, self.priors, self.children)
        boards = (self.roots.boards, self._leaves.boards, self.roots.points)
        descend(*trees, *boards, *self.rule, self.simulations, self._ends)
        return self._back_up()

    def _double(self) -> None:
        def doubled(array: Array) -> Array:
            return np.concatenate([array, np.zeros_like(array)], axis=1)

        arrays = (self.nodes, self.priors, self.children)
        self.nodes, self.priors, self.children = map(doubled, arrays)

    def _back_up(self) -> Verdicts:
        verdicts = self.judge(self._leaves)
        self.priors[np.arange(len(self.roots)), self._ends] = verdicts.priors
        results = np.empty((2, len(self.roots)), dtype=np.float64)
        results[:] = verdicts.values, verdicts.wins
        back_up_each(self.nodes, self._ends, results)
        return verdicts

    @property
    def leaf_signs(self) -> Array:
        """+1 where Black was to move at the last leaf, and -1 where White was."""
        return self._leaves.signs

    def tally(self) -> tuple[Array, Array, Array]:
        """For each tree and each move from its root: its visits, and the means of
        the values and of the wins for the player who makes it."""
        children = self.children[:, ROOT]
        tried = children != UNTRIED
        below = np.take_along_axis(self.nodes, children, axis=1)
        visits = below["visits"]
        return (
            visits * tried,
            -below["total"] / visits * tried,
            -below["wins"] / visits * tried,
        )

    def line(self, tree: int, first_move: int) -> list[int]:
        """This move, and then the most visited at each node."""
        moves = [first_move]
        node = self.children[tree, ROOT, first_move]
        while node != UNTRIED and (below := self.children[tree, node]).any():
            visits = self.nodes["visits"][tree, below] * (below != UNTRIED)
            moves.append(int(visits.argmax()))
            node = below[moves[-1]]
        return moves


@kernel
def descend(
    nodes: Array,
    priors: Array,
    children: Array,
    roots: Array,
    leaves: Array,
    points: Array,
    c: float,
    reduction: float,
    new_node: int,
    ends: Array,
) -> None:
    """Leave each tree's leaf in `ends`, and its position in `leaves`."""
    for index in range(len(roots)):
        tree = nodes[index]
        leaves[index] = roots[index]
        board = leaves[index]
        node = ROOT
        while node != new_node and board.passes < 2:
            move = ends[index] if node == ROOT else ANY_MOVE
            below = children[index, node]
            if move == ANY_MOVE:
                move = best_move(tree, node, priors[index, node], below, c, reduction)
            play(board, points[move])
            if below[move] == UNTRIED:
                below[move] = new_node
                tree[new_node].parent = node
            node = below[move]
        ends[index] = node


@inline
def best_move(
    tree: Tree, node: int, priors: Array, children: Array, c: float, reduction: float
) -> int:
    """The move with the highest Q + U. `search.priors.scores` explains them."""
    exploring = c * math.sqrt(tree[node].visits)
    q_of_untried = tree[node].total / tree[node].visits - reduction
    best = len(priors) - 1  # the pass, which is always legal
    best_score = -math.inf
    for move in range(len(priors)):
        if priors[move] == 0:
            continue
        if children[move] == UNTRIED:
            score = q_of_untried + exploring * priors[move]
        else:
            child = tree[children[move]]
            q = -child.total / child.visits
            score = q + exploring * priors[move] / (1 + child.visits)
        if score > best_score:
            best = move
            best_score = score
    return best


@kernel
def back_up_each(nodes: Array, ends: Array, results: Array) -> None:
    for index in range(len(ends)):
        tree = nodes[index]
        node = ends[index]
        sign = 1
        while True:
            tree[node].visits += 1
            tree[node].total += sign * results[0, index]
            tree[node].wins += sign * results[1, index]
            if node == ROOT:
                break
            node = tree[node].parent
            sign = -sign
