"""One compiled tree and its memory, carried from move to move."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from golearn.fast.board import POINTS
from golearn.fast.compiler import Array
from golearn.fast.loading import as_array, grid_points, numbers
from golearn.fast.policy import new_policy
from golearn.fast.priors import Table
from golearn.fast.tree import (
    NODE,
    ROOT,
    TREE,
    Nodes,
    copy_subtree,
    tree_expand,
    tree_search,
)
from golearn.rules import Position
from golearn.rules.game import Move, Point


class Settings(NamedTuple):
    """How one tree searches. `Engine` describes them."""

    c: float
    rave: bool
    tactics: bool
    patterns: bool
    priors: bool
    table: Table
    megabytes: float


class Searcher:
    """Holds what the kernels of `tree` work on, and sees that it is safe for them.

    Call `prepare`, then `grow` as often as there is time for, and then `add_up`.
    """

    def __init__(self) -> None:
        self.tree = np.zeros(1, TREE).view(np.recarray)[0]
        self.nodes = _lone_root()
        self.position: Position | None = None
        self.root: int | None = None  # the node for that position, if it has one

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy gets the nodes that are in use. `prepare` sets up all the rest."""
        in_use = self.tree.node_count or len(self.nodes)  # a copy is trimmed already
        nodes = self.nodes[:in_use]
        state = {"nodes": nodes, "position": self.position, "root": self.root}
        return Searcher, (), state

    @property
    def children(self) -> Nodes:
        """The root's."""
        root = self.nodes[self.root]
        return self.nodes[root.first_child : root.first_child + root.child_count]

    def line(self, point: int) -> list[int]:
        """This move from the root, and then the most visited at each node."""
        points = [point]
        children = self.children[self.children.move == point]
        while len(children):
            node = children[children.N.argmax()]
            children = self.nodes[node.first_child :][: node.child_count]
            children = children[children.N > 0]
            if len(children):
                points.append(int(children.move[children.N.argmax()]))
        return points

    def follow(self, position: Position) -> None:
        """Move the root to this position, if it is here or one move on."""
        before = self.position
        self.position = position
        if before is not None and self.root is not None and before != position:
            self.root = self._child_for(before, position)

    def _child_for(self, before: Position, after: Position) -> int | None:
        move = after.last_move
        if move is None or not before.is_legal(move) or before.play(move) != after:
            return None
        found = np.flatnonzero(self.children.move == numbers(after.board)[move])
        if len(found) == 0:
            return None
        return int(self.nodes[self.root].first_child) + int(found[0])

    def prepare(
        self, position: Position, boards: Array, settings: Settings, seed: Any
    ) -> None:
        """Make ready to search this position, which `load` has put on `boards`."""
        self.follow(position)
        self._move_to_new_array(settings.megabytes)
        self.boards = boards.copy()
        self.boards.passes = 0  # seek a good move, even where a pass would end the game
        self.points = grid_points(position.board)
        self.policy = new_policy(seed, settings.tactics, settings.patterns)
        self.table = settings.table
        self.simulations = 0
        self.tree.c = settings.c
        self.tree.rave = settings.rave
        self.tree.priors = settings.priors
        self.tree.komi = position.rules.komi
        self.tree.ownership = 0
        if self.nodes[ROOT].child_count == 0:
            board = self.boards[0]
            tree_expand(self.nodes, self.tree, ROOT, board, self.policy, self.table)
        self._obey_superko(position)

    def _move_to_new_array(self, megabytes: float) -> None:
        """Keep only what lies below the root. For a moment there are two arrays, so
        neither may have over half of the memory."""
        limit = int(megabytes * 1e6 / 2 / NODE.itemsize)
        self.limit = max(limit, POINTS)  # the root's children always fit
        old, root = self.nodes, self.root
        if root is None or len(old) > self.limit or old[root].child_count == 0:
            old, root = _lone_root(), ROOT
        self.nodes = np.empty(max(len(old), POINTS), NODE).view(np.recarray)
        self.tree.node_count = copy_subtree(old, root, self.nodes)
        self.root = ROOT

    def _make_room(self, simulations: int) -> None:
        """Each simulation expands one leaf at most. A browser pays for all the memory
        that is asked for, used or not, so the array grows only as it must."""
        used = int(self.tree.node_count)
        needed = min(used + simulations * (len(self.points) + 1), self.limit)
        if needed > len(self.nodes):
            size = min(max(needed, 2 * len(self.nodes)), self.limit)
            old, self.nodes = self.nodes, np.empty(size, NODE).view(np.recarray)
            self.nodes[:used] = old[:used]

    def _obey_superko(self, position: Position) -> None:
        """The compiled board knows only simple ko, so ask the real rules."""
        legal = as_array(position.board, position.legal_moves())
        kept = self.children[np.isin(self.children.move, legal)]
        self.nodes[ROOT].child_count = len(kept)
        self.children[:] = kept

    def grow(self, simulations: int) -> None:
        """Run this many simulations."""
        self._make_room(simulations)
        tree_search(
            self.nodes,
            self.tree,
            self.boards,
            self.policy,
            self.table,
            self.points,
            int(simulations),
        )
        self.simulations += simulations


def _lone_root() -> Nodes:
    return np.zeros(1, NODE).view(np.recarray)


def add_up(
    position: Position, searchers: Sequence[Searcher]
) -> tuple[dict[Move, int], dict[Move, int], dict[Point, float]]:
    """Over all these trees: N and W of each move that was tried, and each point's
    mean owner."""
    N = np.zeros(POINTS, dtype=np.int64)
    W = np.zeros(POINTS, dtype=np.int64)
    ownership = np.zeros(POINTS, dtype=np.float64)
    for searcher in searchers:
        children = searcher.children
        N[children.move] += children.N
        W[children.move] += children.W
        ownership += searcher.tree.ownership
    ownership /= sum(searcher.simulations for searcher in searchers)

    number = numbers(position.board)
    tried = [move for move in number if N[number[move]] > 0]
    return (
        {move: int(N[number[move]]) for move in tried},
        {move: int(W[number[move]]) for move in tried},
        {point: float(ownership[number[point]]) for point in position.board.points},
    )
