"""A chain's life or death, as a game that any search can play."""

from collections.abc import Iterable
from typing import NamedTuple

from golearn.life.benson import unconditionally_alive
from golearn.rules import BLACK, PASS, Position
from golearn.rules.game import Colour, Move, Point


class LifeOrDeath(NamedTuple):
    """Go inside a region. The attacker wins by capturing the target. The defender wins
    by passing Benson's test, or if both pass. Ko is left to the position's own rule, so
    neither side has threats."""

    position: Position
    target: Point
    defender: Colour
    region: tuple[Point, ...]

    @classmethod
    def posed(
        cls, position: Position, target: Point, region: Iterable[Point] | str
    ) -> "LifeOrDeath":
        """The fight for the chain on `target`, with moves allowed in `region`."""
        board = position.board
        points = tuple(board.ordered(board.select(region)))
        return cls(position, board.point(target), position.owner(target), points)

    @property
    def to_move(self) -> Colour:
        """Whose turn it is."""
        return self.position.to_move

    def legal_moves(self) -> list[Move]:
        """The legal moves in the region, and the pass."""
        return [move for move in (*self.region, PASS) if self.position.is_legal(move)]

    def play(self, move: Move) -> "LifeOrDeath":
        """The fight after this move."""
        return self._replace(position=self.position.play(move))

    def outcome(self) -> float | None:
        """None until the fight is over. Then +1 if Black won, and -1 if White did."""
        survival = 1 if self.defender == BLACK else -1
        if self.target not in self.position.stones(self.defender):
            return -survival
        if self.position.passes >= 2:
            return survival
        if self.target in unconditionally_alive(self.position, self.defender):
            return survival
        return None
