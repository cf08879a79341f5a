"""The area of play round a group, and what counts as escape from it.

These are rules of thumb. A proof inside the area is exact, but it is worth only as
much as they are, so a solution states what they chose.
"""

from typing import NamedTuple

from golearn.life.enclosure import ENOUGH, Enclosure
from golearn.life.walls import wall_chains, weak_chains
from golearn.rules import Position, opponent
from golearn.rules.game import Point, Points

REACH = 3  # steps from the group: as far as a monkey jump
SHORT = 4  # a chain with no more liberties than this, in all, may be caught
POCKET = 8  # an empty patch this small is taken whole, or not at all
WIDE = 20  # an empty space larger than this is no group's eye space


class Area(NamedTuple):
    """Where a fight for one chain takes place.

    Attributes:
        target: The chain.
        points: The other points in play, with or without stones.
        wall: Those on which an attacking stone is safe.
        exits: Those on which a defending stone is safe. The target escapes by
            joining one.
    """

    target: Points
    points: Points
    wall: Points
    exits: Points


def is_sealed(position: Position, enclosure: Enclosure) -> bool:
    """Whether a sound wall parts the enclosure from an outside. A wall drawn with no
    liberty at all, as in a bare eye shape, needs no outside."""
    has_outside = bool(enclosure.outside.intersection(position.empty_points()))
    wall = [next(iter(chain)) for chain in wall_chains(position, enclosure)]
    is_frame = bool(wall) and not all(map(position.liberties, wall))
    return (has_outside or is_frame) and not weak_chains(position, enclosure)


def sealed_area(position: Position, enclosure: Enclosure) -> Area:
    """All that a wall encloses, on the same terms as when every position is listed."""
    board, inside = position.board, enclosure.points | enclosure.target
    friends = position.stones(position.owner(next(iter(enclosure.target))))
    wall = board.border(enclosure.outside - friends) & inside
    exits = board.border(enclosure.outside & friends) & inside
    return Area(enclosure.target, enclosure.points, wall, exits)


class Survey:
    """A position's chains and open ground, from which to mark out areas."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.board = board = position.board
        self.empty = frozenset(position.empty_points())
        self.chains = board.components(position.black) + board.components(
            position.white
        )
        self.liberties = {c: board.border(c) & self.empty for c in self.chains}
        self.ground = self._open_ground()

    def _open_ground(self) -> Points:
        """The wide spaces, as far as an empty square of 3x3 can be slid in them."""
        lines, covered = self.board.lines, set()
        for y in range(self.board.rows - 2 if lines else 0):
            for x in range(self.board.columns - 2):
                square = {p for line in lines[y : y + 3] for p in line[x : x + 3]}
                if square <= self.empty:
                    covered |= square
        spaces = self.board.components(covered)
        return frozenset().union(*(space for space in spaces if len(space) > WIDE))

    def is_free(self, chain: Points) -> bool:
        """Whether a chain has two ways into open ground, too many to block."""
        return len(self.liberties[chain] & self.ground) >= 2

    def group(self, chain: Points) -> Points:
        """A chain, and the friends near it that are shut in with it."""
        friends = self.position.stones(self.position.owner(next(iter(chain))))
        group = chain
        while True:
            inside = self._surroundings(group) - self.ground
            met = self._touching(inside, friends - group)
            joining = [friend for friend in met if not self.is_free(friend)]
            if not joining:
                return group
            group = group.union(*joining)

    def area(self, target: Point) -> Area:
        """The area round the chain on this point."""
        board, chain = self.board, self.position.chain(target)
        defender = self.position.owner(target)
        friends = self.position.stones(defender)
        foes = self.position.stones(opponent(defender))

        # A margin keeps the end of the area away from the fight.
        inside = self._spread(self._surroundings(self.group(chain)), 1)

        # An attacker who runs along the side of a free friend is not yet safe.
        for _ in range(2):
            beside_friends = board.border(friends - inside) & self.empty
            inside |= board.border(inside & self.empty) & beside_friends

        # A chain with all its liberties in play can be captured.
        for other in self._touching(inside, (friends | foes) - inside):
            if self.liberties[other] and self.liberties[other] <= inside:
                inside |= other

        # The defender escapes to a friend, or to the open, but not along the edge.
        outside = frozenset(board.points) - inside
        exits = set(board.border(outside & friends))
        for point in inside:
            neighbours = board.neighbours[point]
            ways = len(outside & self.empty.intersection(neighbours))
            is_open = ways >= 2 or (ways == 1 and point in self.ground)
            if is_open and len(neighbours) >= 4:
                exits.add(point)
        wall = board.border(outside - friends)
        return Area(chain, inside - chain, wall & inside, inside & exits)

    def _touching(self, points: Points, stones: Points) -> list[Points]:
        """The chains of these stones that touch these points."""
        touched = self.board.border(points) & stones
        return [chain for chain in self.chains if chain & touched]

    def _surroundings(self, group: Points) -> Points:
        """A group, what it can reach, and the weak chains that it might capture."""
        foes = self.position.stones(opponent(self.position.owner(next(iter(group)))))
        near = self._spread(group, REACH)
        return near | self._spread(self._weak(foes, near) - near, 1)

    def _spread(self, points: Points, steps: int) -> Points:
        """Add the empty points a few steps away, stopping at open ground."""
        for _ in range(steps):
            points |= self.board.border(points - self.ground) & self.empty
        for patch in self.board.components(self.empty - self.ground - points):
            border = self.board.border(patch)
            if len(patch) <= POCKET and border & points and not border & self.ground:
                points |= patch
        return points

    def _weak(self, foes: Points, near: Points) -> Points:
        """The attacking chains that have few liberties elsewhere, and those liberties.
        Taking in one chain's may leave another with too few."""
        weak: Points = frozenset()
        friends_beyond = frozenset(self.board.points) - self.empty - foes - near
        while True:
            inside = near | weak
            for chain in self._touching(near, foes):
                liberties = self.liberties[chain]
                enough = ENOUGH if len(liberties) <= SHORT else ENOUGH - 1
                is_cut_off = self.board.border(chain) & friends_beyond
                if is_cut_off and not self.is_free(chain):  # so it is in a race
                    enough = SHORT + 1
                if liberties and len(liberties - inside) < enough:
                    weak |= chain | liberties
            if weak <= inside:
                return weak
