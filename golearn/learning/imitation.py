"""Learning to imitate: examples from game records, and how well a net guesses them."""

from typing import NamedTuple

import numpy as np

from golearn.fast.net.boards import Boards
from golearn.learning.examples import Examples
from golearn.learning.net import Net, softmax
from golearn.learning.planes import PLANES, Array
from golearn.records.record import Play, Record, opening
from golearn.rules import PASS, opponent

__all__ = ["Guesses", "examples_of", "guesses"]

OWN = PLANES.index("own stones")
ENEMY = PLANES.index("enemy stones")
FORBIDDEN = PLANES.index("forbidden")


def examples_of(game: Record) -> Examples:
    """An example for each move, whose policy is to play that move for certain.

    The value is NaN if the record names no winner. Ownership is always NaN, because
    records do not say which stones were dead. The examples stop short of any move
    that is illegal or out of turn, and of stones that are set up during play.

    >>> from golearn import Position
    >>> examples_of(Record.from_moves(Position.empty(2), "A2 B1")).policy.tolist()
    [[1.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0, 0.0]]
    """
    start, steps = opening(game)
    moves = [*(point for line in game.board.lines for point in line), PASS]
    index_of = {move: index for index, move in enumerate(moves)}
    boards = Boards.of([start])
    only = np.array([0])  # the index of the one board

    planes = np.empty((len(steps), *boards.shape, len(PLANES)), dtype=np.float32)
    policy = np.zeros((len(steps), len(moves)), dtype=np.float32)
    value = np.full(len(steps), np.nan, dtype=np.float32)
    mover = start.to_move
    count = 0
    for step in steps:
        if not isinstance(step, Play) or step.colour != mover:
            break
        planes[count] = boards.look()[0][0]
        move = index_of[step.move]
        if step.move != PASS and not is_legal(planes[count]).flat[move]:
            break
        policy[count, move] = 1
        if game.winner:
            value[count] = 1 if game.winner == mover else -1
        boards.play(only, np.array([move]))
        mover = opponent(mover)
        count += 1

    ownership = np.full((count, len(moves) - 1), np.nan, dtype=np.float32)
    return Examples(planes[:count], policy[:count], value[:count], ownership)


def is_legal(planes: Array) -> Array:
    """Which points may be played, by the planes of one board or of many."""
    return planes[..., OWN] + planes[..., ENEMY] + planes[..., FORBIDDEN] == 0


def windows_of(examples: Examples, size: int, rng: np.random.Generator) -> Examples:
    """Cut a square at random from each position, and keep those that hold the move.

    A net learns shapes as well from a window as from a whole board, at a fraction of
    the cost. The window is placed without a look at the move, so that each point in
    it is as likely, against the others, as it was on the whole board.
    """
    count, rows, columns, _ = examples.planes.shape
    if not 3 <= size <= min(rows, columns):
        raise ValueError(f"size must be 3 to {min(rows, columns)}, not {size!r}")

    def place(lines: int) -> tuple[Array, Array]:
        """The lines in each window, and which of them lie along a cut."""
        # A window that sticks out is pushed back in, so the edges get their share.
        first = rng.integers(-(size // 2), lines - size // 2, count)
        inside = first.clip(0, lines - size)[:, None] + np.arange(size)
        is_outermost = np.isin(np.arange(size), [0, size - 1])
        return inside, is_outermost & (inside > 0) & (inside < lines - 1)

    down, cut_row = place(rows)
    across, cut_column = place(columns)
    window = np.arange(count)[:, None, None], down[:, :, None], across[:, None, :]
    on_cut = cut_row[:, :, None] | cut_column[:, None, :]

    # Forbid the points along a cut, or the net would take it for the board's edge.
    planes = examples.planes[window]
    planes[on_cut, FORBIDDEN] = 1
    played = examples.policy[:, :-1].reshape(count, rows, columns)[window] * ~on_cut
    policy = np.pad(played.reshape(count, size * size), [(0, 0), (0, 1)])  # no pass

    unknown = np.full((count, size * size), np.nan, dtype=np.float32)
    return Examples(planes, policy, unknown[:, 0], unknown)[policy.any(axis=1)]


class Guesses(NamedTuple):
    """Totals over the moves of some examples, passes aside."""

    moves: int
    right: float  # how many were the net's first guess; a tie is shared
    bits: float  # of surprise at them all


def guesses(net: Net, examples: Examples) -> Guesses:
    """Score a net's policy as `network.prediction` scores a table: it chooses among
    all the legal points, and may not pass."""
    examples = examples[examples.policy[:, -1] == 0]
    if not len(examples):
        return Guesses(0, 0.0, 0.0)
    legal = is_legal(examples.planes).reshape(len(examples), -1)
    logits = net(examples.planes).logits[:, :-1]
    chances = softmax(logits.astype(np.float64), legal)

    played = examples.policy[:, :-1] == 1
    favourites = chances == chances.max(axis=1, keepdims=True)
    right = favourites[played] / favourites.sum(axis=1)
    bits = -np.log2(chances[played])
    return Guesses(len(examples), float(right.sum()), float(bits.sum()))
