"""A fight for a problem to use, where each verdict is searched for when it is wanted.

It answers the same questions as `Fight`, which has listed every position beforehand.
"""

from dataclasses import replace

from golearn.fast.proof.bits import TARGET
from golearn.fast.proof.prover import State
from golearn.life.answers import Unsolved
from golearn.life.enclosure import enclose
from golearn.life.proof.printed import SIMPLE_KO, choose_area, over_budget
from golearn.life.proof.reading import Reading
from golearn.rules import BLACK, PASS, Position, opponent
from golearn.rules.game import Colour, Move, Point, Points

SHARE = 30  # a later verdict may take one part in this many of the budget


class SearchedFight:
    """A key is a state of the search. A verdict may be "unknown"."""

    def __init__(self, position: Position, target: Point, budget: int) -> None:
        area = choose_area(position, target, enclose(position, target))
        self._reading = reading = Reading(position, area, budget)
        self._start = Position(position.board, position.black, position.white)
        self._share = budget // SHARE
        self._tried: set[State] = set()
        self._successors: dict[State, dict[Move, State]] = {}
        self.defender = reading.defender
        self.inside = area.target | area.points
        self.exits = area.exits

        # The start must be settled with either side to move.
        for side in (position.to_move, opponent(position.to_move)):
            if reading.result(reading.state(position, side), budget) == "unknown":
                raise Unsolved(over_budget(budget))

    def key(self, position: Position) -> State:
        """The key of a position, with no ko ban."""
        return self._reading.state(position, position.to_move)

    def _state(self, key: State, to_move: Colour) -> State:
        return key._replace(attacking=to_move != self.defender)

    def is_captured(self, key: State) -> bool:
        """Whether the target has left the board."""
        return not key.defenders & TARGET

    def result(self, key: State, to_move: Colour) -> str:
        """The result of best play. Each position gets one try."""
        state = self._state(key, to_move)
        if state not in self._tried:
            self._tried.add(state)
            self._reading.budget = self._reading.spent + self._share
            self._reading.settle([state], self._share)
        return self._reading.known(state)

    def is_alive_already(self, key: State, to_move: Colour) -> bool:
        """Whether the target has two eyes, or has escaped."""
        return self._reading.best_move(self._state(key, to_move), "alive") is None

    def attacker_starts_ko(self, key: State, to_move: Colour) -> bool:
        """Whether it is proved to be a ko that only the attacker can ever start."""
        if self.result(key, to_move) != "ko":
            return False
        self._reading.budget = self._reading.spent + self._share
        return self._reading.attacker_starts_ko(self._state(key, to_move), self._share)

    def rests_on(self, key: State, to_move: Colour) -> list[Points]:
        """No verdict rests on a weak chain of the wall, for those are in play."""
        return []

    def successors(self, key: State, to_move: Colour) -> dict[Move, State]:
        """The key that each move leads to, the pass first. A move is left out if it
        would go differently on the whole board, as it may at the rim of the area."""
        state = self._state(key, to_move)
        if state not in self._successors:
            position = self._position(state, to_move)
            self._successors[state] = {
                move: after
                for move, after in self._reading.successors(state).items()
                if self._agrees(position, move, after)
            }
        return dict(self._successors[state])

    def _position(self, state: State, to_move: Colour) -> Position:
        own = self._start.stones(self.defender) - self.inside
        own |= self._reading.points(state.defenders)
        foes = self._start.stones(opponent(self.defender)) - self.inside
        foes |= self._reading.points(state.attackers)
        black, white = (own, foes) if self.defender == BLACK else (foes, own)
        return replace(
            self._start, black=black, white=white, to_move=to_move, rules=SIMPLE_KO
        )

    def _agrees(self, position: Position, move: Move, after: State) -> bool:
        if not position.is_legal(move):
            return False
        real = position.play(move)
        expected = self._position(after, real.to_move)
        return (real.black, real.white) == (expected.black, expected.white)

    def options(self, key: State, to_move: Colour) -> dict[Move, State]:
        """As `successors`, without the pass."""
        options = self.successors(key, to_move)
        del options[PASS]
        return options

    def _standing(self, key: State, to_move: Colour) -> tuple[str, bool]:
        return self.result(key, to_move), self.attacker_starts_ko(key, to_move)

    def answers(self, key: State, to_move: Colour) -> list[Move]:
        """The stones that are proved to keep all that best play would get."""
        best, options = self._standing(key, to_move), self.options(key, to_move)
        other = opponent(to_move)
        return [m for m in options if self._standing(options[m], other) == best]

    def threat(self, key: State, to_move: Colour) -> Move | None:
        """The try that holds out longest, if it would change the result if ignored."""
        line, other = self.line(key, to_move), opponent(to_move)
        if not line or line[0] == PASS:
            return None
        after = self.successors(key, to_move)[line[0]]
        ignored = self.successors(after, other)[PASS]
        result = self.result(key, to_move)
        if self.result(ignored, to_move) in (result, "unknown"):
            return None
        is_met = self.result(after, other) == result and self.answers(after, other)
        return line[0] if is_met else None

    def line(self, key: State, to_move: Colour) -> list[Move]:
        """Best play from here, until the result is plain."""
        result = self.result(key, to_move)
        if result == "unknown":
            return []
        line = self._reading.line(self._state(key, to_move), result)
        for length, move in enumerate(line):
            following = self.successors(key, to_move)
            if move not in following:
                return line[:length]
            key, to_move = following[move], opponent(to_move)
        return line
