"""From a search to a move: when to play on, when to pass, and when to resign."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from golearn.rules import BLACK, PASS, Position
from golearn.rules.game import RESIGN, Move, Point
from golearn.search import sampling

RESIGN_MEAN = -0.9  # a mean result that means one win in twenty...
RESIGN_VISITS = 20  # ...and the visits that it takes to believe it
PASS_MARGIN = 0.1  # how much better than every stone a pass must look

# A point's fate runs from +1, always Black's, to -1.
SETTLED = 0.6  # a fate nearer to 0 than this is unclear
AGREEMENT = 0.4  # how near its fate must be to the count
CHECKING_PLAYOUTS = 300  # to see what the opponent could do after a pass


class Analysis(NamedTuple):
    """What a search found: each move's visits, and its mean result for the mover,
    the most visited first; and each point's fate, from +1 for Black to -1."""

    visits: dict[Move, int]
    means: dict[Move, float]
    ownership: dict[Point, float]


class Manners(Protocol):
    """The settings that every engine has."""

    resign: bool
    capture_dead: bool


def choose(
    manners: Manners,
    position: Position,
    found: Analysis,
    by: str,
    new_seed: Callable[[], int],
) -> Move:
    """The move with the most "visits" or the best "mean", unless it is time to stop."""
    means = found.means
    merit = found.visits if by == "visits" else means
    best = max(merit, key=merit.__getitem__)
    if is_finished(position, found.ownership, manners.capture_dead, new_seed):
        return PASS
    lost = means[best] < RESIGN_MEAN and found.visits[best] >= RESIGN_VISITS
    if manners.resign and lost:
        return RESIGN
    stones = [move for move in merit if move != PASS]
    if best == PASS and stones:  # finish the borders, unless that does harm
        stone = max(stones, key=merit.__getitem__)
        return stone if means[stone] > means[PASS] - PASS_MARGIN else PASS
    return best


def is_finished(
    position: Position,
    owned: dict[Point, float],
    capture_dead: bool,
    new_seed: Callable[[], int],
) -> bool:
    """Whether counting now would give every point to its likely owner, and
    would still do so if the opponent played on."""
    unclear = sum(abs(share) < SETTLED for share in owned.values())
    tolerated = len(owned) // 10 if position.passes else 0
    if unclear > tolerated:
        return False
    dead = sampling.doomed(position, owned)
    if capture_dead and set(dead) - position.stones(position.to_move):
        return False
    counted = sampling.owners(position, dead)
    lead = sum(counted.values()) - position.rules.komi
    winning = (lead > 0) == (position.to_move == BLACK)
    if unclear and not winning:
        return False

    def agrees(fates: dict[Point, float]) -> bool:
        return all(abs(fates[p] - counted[p]) < AGREEMENT for p in counted)

    seed = new_seed()
    if not agrees(owned):
        return False
    passed = position.play(PASS)
    fates = sampling.ownership(passed, CHECKING_PLAYOUTS, heavy=True, seed=seed)
    return agrees(fates)
