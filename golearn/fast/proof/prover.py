"""One fight's memory, and the questions that Python may ask of it."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from golearn.fast.compiler import when_compiling
from golearn.fast.proof.bits import GRAPH, MAX_POINTS, TARGET
from golearn.fast.proof.guesses import HISTORY
from golearn.fast.proof.lessons import SHELF, SHELVES
from golearn.fast.proof.nodes import (
    DEAD,
    INFINITY,
    NO_CYCLE,
    NODE,
    PASS,
    Node,
    list_moves,
)
from golearn.fast.proof.search import CLOCK, FRAME, MAX_DEPTH, UNEXPANDED, search
from golearn.fast.proof.table import WAYS, copy_entries
from golearn.progress import status_line

MESSAGE = "golearn: compiling the solver, which can take a quarter of a minute"
SMALLEST_TABLE = 1 << 12  # entries; it doubles as it fills
LARGEST_TABLE = 1 << 21  # about 120 MB
SLICE = 20_000  # nodes between chances to be interrupted


class State(NamedTuple):
    """A position: two sets of points, whose turn it is, and the point of a ko ban."""

    defenders: int
    attackers: int
    attacking: bool
    ban: int = PASS


class Proof(NamedTuple):
    """The answer to a question, and the move that wins or else holds out longest."""

    mover_wins: bool
    move: int
    is_plain: bool  # whether it needed no search


class Prover:
    """Searches on one graph. `neighbours` has a set for each point, the target first.

    All that it proves is kept, so a search that ran out of nodes can be asked again.
    """

    def __init__(self, neighbours: Sequence[int], wall: int, exits: int) -> None:
        if len(neighbours) > MAX_POINTS:
            raise ValueError(f"the search takes at most {MAX_POINTS} points")
        self._graph = graph = np.zeros(1, GRAPH).view(np.recarray)[0]
        graph.points = (1 << len(neighbours)) - 1
        graph.wall = wall
        graph.exits = exits
        values = np.arange(256, dtype=np.int64)
        for point, touching in enumerate(neighbours):
            byte, bit = divmod(point, 8)
            graph.neighbours[byte, values >> bit & 1 == 1] |= touching
        self._clock = np.zeros(1, CLOCK).view(np.recarray)[0]
        self._frames = np.zeros(MAX_DEPTH + 1, FRAME)
        self._nodes = np.zeros((MAX_DEPTH + 1, MAX_POINTS), NODE)
        self._table = np.zeros(SMALLEST_TABLE, NODE)
        self._history = np.zeros(HISTORY, np.int32)
        self._lessons = np.zeros(SHELVES, SHELF)
        self._roots: dict[tuple[State, int], int] = {}

    @property
    def expanded(self) -> int:
        """The nodes that all its searches have expanded."""
        return int(self._clock.expanded)

    @property
    def score(self) -> tuple[int, int]:
        """The nodes that have been solved for the attacker, and for the defender."""
        return int(self._clock.kills), int(self._clock.saves)

    def successors(self, state: State) -> dict[int, State]:
        """What each move leads to, the pass first. A ko is not taken back."""
        self._plant(state, DEAD)
        total = list_moves(self._graph, self._nodes)
        children = self._nodes[1, :total]
        states = children[list(State._fields)].tolist()
        moves = children["move"].tolist()
        return {move: State(*after) for move, after in zip(moves, states, strict=True)}

    def prove(self, state: State, question: int, nodes: int) -> Proof | None:
        """The answer, or None if this many nodes are not enough."""
        if not state.defenders & TARGET:
            return Proof(state.attacking, PASS, is_plain=True)
        root, clock = self._plant(state, question), self._clock
        end = self.expanded + nodes
        while 0 <= clock.depth < MAX_DEPTH and self.expanded < end:
            self._make_room()
            pause = min(end, self.expanded + min(len(self._table) // 8, SLICE))
            memory = self._table, self._lessons, self._history
            search(self._graph, clock, self._frames, self._nodes, *memory, pause)
        if clock.depth >= 0:
            return None
        mover_wins = bool(root["proof"] == 0)
        return Proof(mover_wins, int(root["best"]), bool(root["is_plain"]))

    def _plant(self, state: State, question: int) -> Node:
        """Start a new path."""
        self._nodes[0, 0] = np.zeros((), NODE)
        root = self._nodes[0, 0]
        for name, value in state._asdict().items():
            root[name] = value
        root["question"] = question
        root["cycle"] = NO_CYCLE
        number = self._roots.setdefault((state, question), len(self._roots))
        root["path"] = number << 8  # clear of the moves that are stirred into it
        frame = self._frames[0]
        frame["children"] = UNEXPANDED
        frame["proof_limit"] = frame["disproof_limit"] = INFINITY
        self._clock.depth = 0
        return root

    def _make_room(self) -> None:
        if len(self._table) < min(3 * self._clock.discovered, LARGEST_TABLE):
            larger = np.zeros(2 * len(self._table), NODE)
            copy_entries(self._table, larger)
            self._table = larger


def call_proof_kernels() -> None:
    """Call each of the search's kernels, on a board of two points."""
    prover = Prover([0b10, 0b01], wall=0, exits=0)
    start = State(defenders=TARGET, attackers=0, attacking=True)
    prover.successors(start)
    prover.prove(start, DEAD, 1)
    copy_entries(np.zeros(WAYS, NODE), np.zeros(WAYS, NODE))


@cache
def compile_once() -> None:
    """Have the kernels ready, and say so if that means a wait."""
    with status_line() as line:
        announce = partial(print, MESSAGE, file=line, flush=True)
        with when_compiling(announce):
            call_proof_kernels()
