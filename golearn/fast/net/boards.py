"""Many compiled boards of one shape, as the net sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from golearn.fast.board import BLACK, BOARD, EMPTY, PASS, POINTS, owner, play, score
from golearn.fast.compiler import Array, kernel
from golearn.fast.loading import as_array, load, numbers
from golearn.fast.net.planes import DEPTH, write_planes
from golearn.fast.policy import is_playable
from golearn.rules import Position


@dataclass
class Boards:
    """A move is an index here: the points in reading order, and last the pass."""

    boards: Array
    komi: Array
    points: Array  # each move's number on a compiled board
    shape: tuple[int, int]  # rows and columns

    @classmethod
    def of(cls, positions: Sequence[Position]) -> Self:
        grid = positions[0].board
        if any(position.board != grid for position in positions):
            raise ValueError("the positions must all be on boards of one shape")
        boards = np.zeros(len(positions), BOARD)
        for index, position in enumerate(positions):
            boards[index] = load(position)[0]
        komi = np.array([each.rules.komi for each in positions], dtype=np.float64)
        points = as_array(grid, list(numbers(grid)))
        return cls(boards, komi, points, (grid.rows, grid.columns))

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, chosen: Array) -> Self:
        """Copies of the boards with these indices."""
        return replace(self, boards=self.boards.take(chosen), komi=self.komi[chosen])

    @property
    def signs(self) -> Array:
        """+1 where Black is to move, and -1 where White is."""
        return np.where(self.boards["to_move"] == BLACK, 1.0, -1.0)

    @property
    def over(self) -> Array:
        return self.boards["passes"] >= 2

    def play(self, chosen: Array, moves: Array) -> None:
        """Play one legal move on each of the boards with these indices."""
        indices = np.arange(len(self), dtype=np.int64)[chosen]
        if len(indices) != len(moves):
            raise ValueError("each board needs one move")
        play_each(self.boards, indices, self.points[moves])

    def look(self) -> tuple[Array, Array]:
        """Each board's planes, and which moves a search may try there: the pass, and
        all that are legal and fill no eye of the mover's."""
        planes = np.empty((len(self), len(self.points) - 1, DEPTH), dtype=np.float32)
        allowed = np.empty((len(self), len(self.points)), dtype=np.bool_)
        liberties = np.empty(POINTS, dtype=np.int32)
        look_at_each(self.boards, self.points, self.komi, liberties, planes, allowed)
        return planes.reshape(len(self), *self.shape, DEPTH), allowed

    def owners(self) -> Array:
        """Each point's owner by area, with every stone alive: +1, -1 or 0."""
        owners = np.empty((len(self), len(self.points) - 1), dtype=np.float32)
        count_each(self.boards.copy(), self.points, owners)
        return owners


@kernel
def play_each(boards: Array, indices: Array, points: Array) -> None:
    for turn, index in enumerate(indices):
        play(boards[index], points[turn])


@kernel
def look_at_each(
    boards: Array,
    points: Array,
    komi: Array,
    liberties: Array,
    planes: Array,
    allowed: Array,
) -> None:
    for index in range(len(boards)):
        board = boards[index]
        write_planes(board, points[:-1], komi[index], liberties, planes[index])
        for move, point in enumerate(points):
            is_open = board.colour[point] == EMPTY and is_playable(board, point)
            allowed[index, move] = is_open or point == PASS


@kernel
def count_each(boards: Array, points: Array, owners: Array) -> None:
    for index in range(len(boards)):
        score(boards[index])
        for move, point in enumerate(points[:-1]):
            owners[index, move] = owner(boards[index], point)
