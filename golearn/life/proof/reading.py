"""A fight that is read out on demand, by proof-number search, within a budget."""

from collections.abc import Iterator

from golearn.fast.proof.nodes import ALIVE, AT_RISK, DEAD, SETTLES
from golearn.fast.proof.prover import Proof, Prover, State, compile_once
from golearn.life.proof.area import Area
from golearn.progress import progress
from golearn.rules import PASS, Position, opponent
from golearn.rules.game import Colour, Move, Points

FIRST_SHARE = 500  # nodes; questions take turns, with twice as many in each round
LINE_SHARE = 20_000  # nodes for one move of a line, which the table mostly knows

# For each result, the questions whose proofs give the attacker's and defender's moves.
GUIDES = {
    "dead": (DEAD, DEAD),
    "ko": (AT_RISK, DEAD),
    "seki": (ALIVE, AT_RISK),
    "alive": (ALIVE, ALIVE),
}


class Reading:
    """The results of positions in one area. A search for a result is told how many
    nodes it may expand, and `budget` is for all such searches together."""

    def __init__(self, position: Position, area: Area, budget: int) -> None:
        compile_once()
        board = position.board
        self.area = area
        self.budget = budget
        self.defender = position.owner(next(iter(area.target)))
        self._moves: list[Move] = [PASS, *board.ordered(area.points)]
        self._bits = {point: 1 << n for n, point in enumerate(self._moves) if n}
        self._bits |= dict.fromkeys(area.target, 1)
        places = [area.target, *(frozenset({point}) for point in self._moves[1:])]
        neighbours = [self._mask(board.border(place)) for place in places]
        self._prover = Prover(neighbours, self._mask(area.wall), self._mask(area.exits))
        self._proofs: dict[tuple[State, int], Proof] = {}

    def _mask(self, points: Points) -> int:
        return sum({self._bits.get(point, 0) for point in points})

    def points(self, mask: int) -> Points:
        """The points of one of a state's sets."""
        return frozenset(point for point, bit in self._bits.items() if bit & mask)

    @property
    def spent(self) -> int:
        """The nodes expanded so far."""
        return self._prover.expanded

    @property
    def left(self) -> int:
        """The nodes that may still be expanded."""
        return max(self.budget - self.spent, 0)

    def state(self, position: Position, to_move: Colour) -> State:
        """A position as the search knows it, with no ko ban."""
        defenders = self._mask(position.stones(self.defender))
        attackers = self._mask(position.stones(opponent(self.defender)))
        return State(defenders, attackers, to_move != self.defender)

    def successors(self, state: State) -> dict[Move, State]:
        """What each move leads to, the pass first. A ko is not taken back."""
        following = self._prover.successors(state)
        return {self._moves[move]: after for move, after in following.items()}

    def _ask(self, state: State, question: int, nodes: int) -> Proof | None:
        if (state, question) not in self._proofs:
            proof = self._prover.prove(state, question, nodes)
            if proof is None:
                return None
            self._proofs[state, question] = proof
        return self._proofs[state, question]

    def _attacker_wins(self, state: State, question: int) -> bool | None:
        """What is known already."""
        proof = self._proofs.get((state, question))
        return None if proof is None else proof.mover_wins == state.attacking

    def _next_questions(self, state: State) -> list[int]:
        """What to ask next. The first is the mover's best hope, unless the search has
        found that the defender wins most lines."""
        if self.known(state) != "unknown":
            return []
        kills, saves = self._prover.score
        if state.attacking and saves <= 2 * kills:
            questions = [DEAD, AT_RISK, ALIVE]
        else:
            questions = [ALIVE, DEAD, AT_RISK]
        unasked = [q for q in questions if self._attacker_wins(state, q) is None]
        if len(unasked) == len(questions):  # kos and sekis are rare
            unasked.remove(AT_RISK)
        return unasked

    def known(self, state: State) -> str:
        """The result, as far as the search has gone."""
        captures = self._attacker_wins(state, DEAD)
        captures_with_threats = self._attacker_wins(state, AT_RISK)
        denies_two_eyes = self._attacker_wins(state, ALIVE)
        if captures:
            return "dead"
        if captures is False and captures_with_threats:
            return "ko"
        if captures_with_threats is False and denies_two_eyes:
            return "seki"
        return "alive" if denies_two_eyes is False else "unknown"

    def settle(self, states: list[State], nodes: int) -> None:
        """Seek the results of these states. The easy ones come out first."""
        for state, question, share in progress(self._turns(states, nodes), "searches"):
            self._ask(state, question, share)

    def _turns(
        self, states: list[State], nodes: int
    ) -> Iterator[tuple[State, int, int]]:
        """Each open question in turn, with its share of the nodes."""
        end = self.spent + min(nodes, self.left)
        share = FIRST_SHARE
        while True:
            before = self.spent
            for state in states:
                for rank, question in enumerate(self._next_questions(state)):
                    if self.known(state) == "unknown":
                        allowed = share // 8 if rank else share
                        yield state, question, min(allowed, end - self.spent)
            if self.spent == before:
                return
            share *= 2

    def result(self, state: State, nodes: int) -> str:
        """One of "dead", "ko", "seki", "alive" and "unknown"."""
        self.settle([state], nodes)
        return self.known(state)

    def attacker_starts_ko(self, state: State, nodes: int) -> bool:
        """Whether it is proved to be a ko that only the attacker can ever start."""
        if self.known(state) != "ko":
            return False
        self._ask(state, SETTLES, min(nodes, self.left))
        return bool(self._attacker_wins(state, SETTLES))

    def best_move(self, state: State, result: str) -> Move | None:
        """A move that keeps this result, or for the loser one that holds out long.
        None if the result is plain, or the move cannot be found."""
        proof = self._ask(state, GUIDES[result][not state.attacking], LINE_SHARE)
        return None if proof is None or proof.is_plain else self._moves[proof.move]

    def line(self, state: State, result: str) -> list[Move]:
        """Best play until the result is plain: to two eyes or an exit, to no room for
        two eyes, to the taking of the ko, or until a seki needs no move."""
        line: list[Move] = []
        seen = set()
        while state not in seen and not (result == "ko" and state.ban):
            seen.add(state)
            following = self.successors(state)
            if result == "seki" and self.result(following[PASS], LINE_SHARE) == "seki":
                break
            move = self.best_move(state, result)
            if move not in following:
                break
            line.append(move)
            state = following[move]
        return line
