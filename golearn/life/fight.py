"""A solved fight: the result of every position in it, and the best move from each."""

from typing import get_args

import numpy as np

from golearn.life.backwards import Side, explore
from golearn.life.enclosure import Enclosure
from golearn.life.masks import CAPTURED, Masks
from golearn.life.races import Races, Result, Verdict
from golearn.life.walls import weak_chains
from golearn.rules import PASS, Position, opponent
from golearn.rules.game import Colour, Move, Points


class Fight:
    """Everything that can follow a position inside its enclosure, solved.

    Verdicts take the wall to be safe. Where it has weak chains the fight is solved
    again, as if the defender lived by exposing one: see `rests_on`.
    """

    def __init__(self, position: Position, enclosure: Enclosure, budget: int) -> None:
        self.masks = masks = Masks(position, enclosure)
        self.defender = masks.defender
        self.inside = enclosure.target | enclosure.points
        self.exits: Points = frozenset()  # no friend outside is thought of as one
        self.keys = explore(masks, masks.key(position), budget)
        self._attacker = Side.of(masks, self.keys, attacking=True)
        self._defender = Side.of(masks, self.keys, attacking=False)
        self._races = Races(self._attacker, self._defender)
        self._weak = weak_chains(position, enclosure)
        self._successors: dict[tuple[int, Colour], dict[Move, int]] = {}
        self._doubts: dict[tuple[Points, ...], Races] = {}

    def _place(self, key: int, to_move: Colour) -> tuple[int, bool]:
        """Where the races keep this position, and whether the attacker moves."""
        return int(np.searchsorted(self.keys, key)), to_move != self.defender

    def key(self, position: Position) -> int:
        """The key of a position, with no ko ban."""
        return self.masks.key(position)

    def is_captured(self, key: int) -> bool:
        """Whether the target has left the board."""
        return key == CAPTURED

    def result(self, key: int, to_move: Colour) -> str:
        """The result of best play."""
        return self.verdict(key, to_move).result

    def is_alive_already(self, key: int, to_move: Colour) -> bool:
        """Whether a target that lives needs no more moves for its two eyes."""
        return self.verdict(key, to_move).depth == 0

    def verdict(self, key: int, to_move: Colour) -> Verdict:
        """The result of best play from the position with this key."""
        return self._races.verdict(*self._place(key, to_move))

    def attacker_starts_ko(self, key: int, to_move: Colour) -> bool:
        """Whether this is a ko that only the attacker can ever start."""
        return self._races.attacker_starts_ko(*self._place(key, to_move))

    def rests_on(self, key: int, to_move: Colour) -> list[Points]:
        """The weak chains of the wall whose fall would change this verdict."""

        def matter(*chains: Points) -> bool:
            doubted = self._doubting(chains).verdict(*self._place(key, to_move))
            return doubted.result != self.verdict(key, to_move).result

        if not self._weak or not matter(*self._weak):
            return []
        return [chain for chain in self._weak if matter(chain)] or self._weak

    def _doubting(self, chains: tuple[Points, ...]) -> Races:
        if chains not in self._doubts:
            weak = frozenset().union(*self._weak)
            exposed = [self.masks.exposed(self.keys, c, weak) for c in chains]
            breaches = np.any(exposed, axis=0)
            self._doubts[chains] = Races(self._attacker, self._defender, breaches)
        return self._doubts[chains]

    def successors(self, key: int, to_move: Colour) -> dict[Move, int]:
        """The key that each move leads to, the pass first. A ko is not taken back."""
        if (key, to_move) not in self._successors:
            keys = np.array([key], dtype=np.int64)
            self._successors[key, to_move] = {
                move.point: int(move.keys[0])
                for move in self.masks.moves(keys, to_move != self.defender)
                if move.keys.size and not move.retakes[0]
            }
        return dict(self._successors[key, to_move])

    def options(self, key: int, to_move: Colour) -> dict[Move, int]:
        """As `successors`, without the pass."""
        options = self.successors(key, to_move)
        del options[PASS]
        return options

    def _rank(self, key: int, to_move: Colour) -> tuple[int, bool]:
        """Higher is better for the defender, who prefers a ko that he can start."""
        result = self.verdict(key, to_move).result
        return get_args(Result).index(result), not self.attacker_starts_ko(key, to_move)

    def best_move(self, key: int, to_move: Colour, hurry: bool = False) -> Move:
        """The move with the best verdict, or PASS if no stone does better. The winner
        is quick, and the loser slow. In a `hurry`, the attacker puts off no ko."""
        successors, other = self.successors(key, to_move), opponent(to_move)

        def merit(move: Move) -> tuple[int, bool, int]:
            result, depth = self.verdict(successors[move], other)
            rank, can_start = self._rank(successors[move], other)
            return rank, can_start or hurry, -depth if result == "alive" else depth

        choose = max if to_move == self.defender else min
        return choose(successors, key=merit)

    def answers(self, key: int, to_move: Colour) -> list[Move]:
        """The stones that keep all that best play would get."""
        best, options = self._rank(key, to_move), self.options(key, to_move)
        return [m for m in options if self._rank(options[m], opponent(to_move)) == best]

    def threat(self, key: int, to_move: Colour) -> Move | None:
        """The most testing try: a stone that gives nothing away, would change the
        result if ignored, and has the fewest answers. None if there is no such try."""
        now, other = self._rank(key, to_move), opponent(to_move)
        tries = {}
        for move, after in self.options(key, to_move).items():
            ignored = self.successors(after, other)[PASS]
            if self._rank(after, other) == now != self._rank(ignored, to_move) and (
                answers := self.answers(after, other)
            ):
                tries[move] = len(answers), -self.verdict(after, other).depth
        return min(tries, key=tries.__getitem__, default=None)

    def line(self, key: int, to_move: Colour) -> list[Move]:
        """Best play from here until the result is plain: to the capture if dead, to
        two eyes if alive, to the taking of the ko, or until a seki needs no move."""
        result = self.verdict(key, to_move).result
        line: list[Move] = []
        seen = set()
        while (key, to_move) not in seen and not self._is_plain(key, to_move, result):
            seen.add((key, to_move))
            move = self.best_move(key, to_move, hurry=bool(line))
            line.append(move)
            key = self.successors(key, to_move)[move]
            to_move = opponent(to_move)
        return line

    def _is_plain(self, key: int, to_move: Colour, result: Result) -> bool:
        if result == "dead":
            return key == CAPTURED
        if result == "alive":
            return self.verdict(key, self.defender).depth == 0
        if result == "ko":  # a ko ban is in force exactly when a pass changes the key
            return self.successors(key, to_move)[PASS] != key
        return self.best_move(key, to_move) == PASS
