"""`learning.planes.planes_of` again, for a compiled board."""

from golearn.fast.board import (
    BLACK,
    EMPTY,
    FastBoard,
    is_legal,
    is_stone,
    sides,
)
from golearn.fast.compiler import Array, inline

# Where each plane is. A side has four: its stones, then those with 1, 2, 3 liberties.
OWN, ENEMY, LAST_MOVE, FORBIDDEN, BOARD, KOMI, PASSED = 0, 4, 8, 9, 10, 11, 12
DEPTH = 13
FEW_LIBERTIES = 3
KOMI_SCALE = 10  # komi per point is small: this brings it near 1 on 9x9


@inline
def write_planes(
    board: FastBoard, points: Array, komi: float, liberties: Array, planes: Array
) -> None:
    """Fill a row of `planes` for each of the points. `liberties` is scratch space."""
    count_liberties(board, liberties)
    komi_for_mover = -komi if board.to_move == BLACK else komi
    for index, point in enumerate(points):
        row = planes[index]
        row[:] = 0
        if board.colour[point] == EMPTY:
            row[FORBIDDEN] = not is_legal(board, point)
        else:
            side = OWN if board.colour[point] == board.to_move else ENEMY
            row[side] = 1
            count = liberties[board.head[point]]
            if count <= FEW_LIBERTIES:
                row[side + count] = 1
        row[LAST_MOVE] = point == board.last_move
        row[BOARD] = 1
        row[KOMI] = KOMI_SCALE * komi_for_mover / len(points)
        row[PASSED] = board.passes > 0


@inline
def count_liberties(board: FastBoard, liberties: Array) -> None:
    """Count each chain's true liberties, under its head."""
    liberties[:] = 0
    for place in range(board.empty_count):
        around = sides(board.empties[place])
        for index in range(4):
            head = board.head[around[index]]
            is_new = is_stone(board, around[index])
            for earlier in range(index):  # a chain may touch this point twice
                is_new &= board.head[around[earlier]] != head
            liberties[head] += is_new
