"""Counting a finished game: which stones are dead, and which are in seki?

Three judges have their say. Rollouts give a first opinion of every chain. Proof
overrules them wherever it can be had: by Benson's test, or by the solver in a small
enclosure. Last, a doubtful group with no two eyes, in the enemy's sphere, is dead.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from golearn.life import unconditionally_alive
from golearn.life.answers import Unsolved
from golearn.life.enclosure import enclose
from golearn.life.groups import Group, false_eyes, groups, in_seki
from golearn.life.solver import solve_by_listing
from golearn.life.walls import wall_chains
from golearn.rules import BLACK, WHITE, Position
from golearn.rules.game import Colour, Point, Points
from golearn.search.sampling import doomed, ownership

Fates = dict[Point, float]  # from +1 (always Black's) to -1, as `ownership` gives

BUDGET = 40_000  # positions for the solver in one enclosure: about nine empty points
# How firmly the rollouts must give stones to their owner, from -1 to +1, before...
BEYOND_DOUBT = 0.95  # ...the solver is not asked, if their group has two eyes
WON_BACK = 0.8  # ...their capture is taken for a sacrifice
SAFE_WITHOUT_EYES = 0.4  # ...a lack of eyes does not condemn them


class FinalStatus(NamedTuple):
    """The stones to lift, and those that live in seki."""

    dead: Points
    seki: Points


def final_status(
    position: Position, games: int = 1000, *, seed: int | None = 0
) -> FinalStatus:
    """Judge the stones of a finished game, with the help of this many rollouts."""
    fates = ownership(position, games, heavy=True, seed=seed)
    dead = frozenset(doomed(position, fates))
    living, dying = _proved(position, fates, dead)
    dead = (dead | dying) - living
    while weakest := _weakest_group(position, fates, dead, living):
        dead |= weakest.stones
    for colour, tally in position.count(dead).items():
        dead -= tally.territory & position.stones(colour)  # their captors are dead
    return FinalStatus(dead, in_seki(position, dead))


def final_score(position: Position, status: FinalStatus | None = None) -> float:
    """Black's margin under the position's rules, with dead stones and seki judged.

    Players often leave the last neutral points unfilled. Territory scoring then does
    not count a false eye that filling them would force its owner to fill too.
    """
    dead, seki = status or final_status(position)
    margin = position.score(dead, seki)
    if position.rules.scoring == "territory":
        for colour, tally in position.count(dead, seki).items():
            lost = len(false_eyes(position, tally.stones, tally.territory))
            margin += -lost if colour == BLACK else lost
    return margin


def dead_stones(
    position: Position, games: int = 1000, *, seed: int | None = None
) -> list[Point]:
    """Which stones to lift. It is a proposal: only small groups can be proved dead."""
    return position.board.ordered(final_status(position, games, seed=seed).dead)


def _hold(fates: Fates, points: Points, colour: Colour) -> float:
    """How firmly the rollouts give these points to this colour, from -1 to +1."""
    mean = fmean(fates[point] for point in points)
    return mean if colour == BLACK else -mean


def _proved(position: Position, fates: Fates, dead: Points) -> tuple[Points, Points]:
    """The stones that are proved to live, and to die.

    Large chains are judged first, for small ones inside them may be mere sacrifices.
    """
    living = unconditionally_alive(position, BLACK)
    living |= unconditionally_alive(position, WHITE)
    dying: Points = frozenset()
    for chain in sorted(_in_doubt(position, fates, dead), key=len, reverse=True):
        stone = position.board.ordered(chain)[0]
        enclosure = enclose(position, stone)
        wall = wall_chains(position, enclosure)
        if stone in living or any(part & dead - living for part in wall):
            continue
        try:
            solution = solve_by_listing(position, stone, enclosure, BUDGET)
        except Unsolved:
            continue
        attack, defence = solution.attacker_first, solution.defender_first
        if attack.result in ("alive", "seki"):
            living |= chain
            if defence.result == "seki":  # the stones that share it live too
                inside = (position.black | position.white) & set(solution.region)
                living |= inside - dying
        is_dead = defence.result == "dead" or defence.attacker_starts_ko
        if is_dead and _hold(fates, chain, position.owner(stone)) < WON_BACK:
            dying |= chain
    return living, dying


def _in_doubt(position: Position, fates: Fates, dead: Points) -> Iterator[Points]:
    """The chains that are worth the solver's time."""
    eyeless = [group.stones for group in groups(position, dead) if group.eyes < 2]
    for colour in (BLACK, WHITE):
        for chain in position.board.components(position.stones(colour)):
            shaky = _hold(fates, chain, colour) <= BEYOND_DOUBT
            if len(chain) >= 3 and (shaky or any(chain <= e for e in eyeless)):
                yield chain


def _weakest_group(
    position: Position, fates: Fates, dead: Points, living: Points
) -> Group | None:
    """Of the groups that the players must have thought dead, the plainest case."""

    def hold(group: Group) -> float:
        return _hold(fates, group.stones, group.colour)

    def is_hopeless(group: Group) -> bool:
        if group.eyes >= 2 or group.stones & living or hold(group) >= SAFE_WITHOUT_EYES:
            return False
        surroundings = group.room | position.board.border(group.room)
        return _hold(fates, surroundings, group.colour) < 0

    return min(filter(is_hopeless, groups(position, dead)), key=hold, default=None)
