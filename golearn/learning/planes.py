"""How a position is shown to the net: as a stack of small pictures, its *planes*.

They are drawn from the side of the player to move, so one net serves both colours.
"""

from typing import Any

import numpy as np

from golearn.rules import BLACK, Position, opponent

Array = Any  # of NumPy's, or of JAX's

PLANES = (
    "own stones",
    "own, 1 liberty",
    "own, 2 liberties",
    "own, 3 liberties",
    "enemy stones",
    "enemy, 1 liberty",
    "enemy, 2 liberties",
    "enemy, 3 liberties",
    "last move",
    "forbidden",
    "board",
    "komi",
    "passed",
)
KOMI_SCALE = 10  # komi per point is small: this brings it near 1 on 9x9


def planes_of(position: Position) -> Array:
    """An array with a row and a column for each of the board's, and 13 numbers deep.

    >>> planes = planes_of(Position.empty(3).play("A3"))
    >>> planes[:, :, PLANES.index("enemy, 2 liberties")]
    array([[1., 0., 0.],
           [0., 0., 0.],
           [0., 0., 0.]], dtype=float32)
    """
    board = position.board
    if not board.lines:
        raise ValueError("planes are for grids only")
    points = [point for line in board.lines for point in line]

    planes: list[list[float]] = []
    for colour in (position.to_move, opponent(position.to_move)):
        liberties = {p: len(position.liberties(p)) for p in position.stones(colour)}
        planes.append([point in liberties for point in points])
        for count in (1, 2, 3):
            planes.append([liberties.get(point) == count for point in points])

    forbidden = set(position.empty_points()) - set(position.legal_moves())
    planes.append([point == position.last_move for point in points])
    planes.append([point in forbidden for point in points])

    # The last three are the same everywhere. Beyond the edge, the net sees zeros.
    komi = -position.rules.komi if position.to_move == BLACK else position.rules.komi
    for number in (1, KOMI_SCALE * komi / len(points), position.passes > 0):
        planes.append([number] * len(points))

    by_point = np.array(planes, dtype=np.float32).T
    return by_point.reshape(board.rows, board.columns, len(PLANES))


def turn(grids: Array, symmetry: int) -> Array:
    """A batch of grids, seen through one of the square's eight symmetries, 0 to 7.

    >>> turn(np.array([[[1, 2], [3, 4]]]), 1)[0].tolist()
    [[2, 4], [1, 3]]
    """
    mirrored, quarter_turns = divmod(symmetry, 4)
    if mirrored:
        grids = grids.swapaxes(1, 2)
    return np.rot90(grids, quarter_turns, axes=(1, 2))


def turn_back(grids: Array, symmetry: int) -> Array:
    """Undo `turn`."""
    mirrored, quarter_turns = divmod(symmetry, 4)
    grids = np.rot90(grids, -quarter_turns, axes=(1, 2))
    return grids.swapaxes(1, 2) if mirrored else grids
