"""A Go player, on the compiled tree. `conduct` tells it when to pass or resign."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from golearn.fast.loading import load, numbers
from golearn.fast.priors import prior_table
from golearn.fast.searcher import Searcher, Settings, add_up
from golearn.fast.warmup import warm_up
from golearn.progress import progress
from golearn.rules import GameOver, Position
from golearn.rules.game import RESIGN, Move, Point
from golearn.rules.scoring import by_area
from golearn.search import conduct, ending
from golearn.search.conduct import Analysis
from golearn.search.threads import check_threads, in_threads

DEFAULT_SIMULATIONS = 10_000
MAX_SIMULATIONS = 100_000_000
UCT_C = 0.7  # the weight of exploring without RAVE. With it, none is needed


@dataclass(eq=False)
class Engine:
    """Monte Carlo tree search on any grid. Call it with a position to get a move.

    It counts by area, never plays suicide, and obeys the position's ko rule at the
    root. It keeps the part of its tree that is still of use from one move to the next.
    Several threads may call it at once: one gets that tree, and the others start anew.

    Attributes:
        simulations: The most to add in one search: 10,000, unless there are `seconds`.
        seconds: The longest to search, compiling aside. Then `seed` fixes nothing.
        rave: Whether a move also gets credit when it is played later in a game.
        tactics: Whether playouts capture, escape from atari and shun self-atari.
        patterns: Whether playouts answer the last move as people do.
        priors: Whether the tree starts by favouring the moves that people play.
            Or priors of your own: a positive weight for each of the PLAQUETTES; or a
            column of them for each plaquette of the last move, and one more column
            for the points over four lines from it.
        c: The weight of exploring. By default, what suits the other settings.
        by: Whether to play the move with the most "visits" or the best "mean".
        resign: Whether a lost game is given up, with the move "resign".
        capture_dead: Whether to take dead stones off before passing.
        threads: How many trees to grow at once. Their counts are added.
        megabytes: The most memory for trees. A full tree stops growing.

    >>> Engine(2000, seed=0)(Position.empty(3))
    'B2'
    """

    simulations: int | None = None
    _: KW_ONLY
    seconds: float | None = None
    rave: bool = True
    tactics: bool = True
    patterns: bool = True
    priors: bool | ArrayLike = True
    c: float | None = None
    by: Literal["visits", "mean"] = "visits"
    resign: bool = True
    capture_dead: bool = False
    threads: int = 1
    megabytes: int = 400
    seed: int | None = None

    def __post_init__(self) -> None:
        self._check()
        prior_table(self.priors)
        self._rng = np.random.default_rng(self.seed)

    def _check(self) -> None:
        check_threads(self.threads)
        limits = {
            "simulations": (1, MAX_SIMULATIONS),
            "megabytes": (self.threads, 64_000),
            "seconds": (0, 3600),
            "c": (0, 1e6),
        }
        for name, (low, high) in limits.items():
            value = getattr(self, name)
            optional = value is None and name in ("simulations", "seconds", "c")
            if not optional and not (
                isinstance(value, Real) and low <= float(value) <= high
            ):
                raise ValueError(f"{name} must be {low} to {high:,.0f}, not {value!r}")
        if self.by not in ("visits", "mean"):
            raise ValueError(f"by must be 'visits' or 'mean', not {self.by!r}")

    def search(self, position: Position) -> Analysis:
        """Think about this position. A second call thinks on, in the same tree."""
        self._check()
        boards = load(position)
        if position.outcome() is not None:
            raise GameOver("the game is over: there is no move to search for")
        warm_up()
        started = time.monotonic()
        searchers = self._prepare(position, boards)
        rounds = self._rounds(len(position.board.points), len(searchers), started)
        for simulations in progress(rounds, "rounds"):
            _grow(searchers, simulations)
        found = _analysis(position, searchers)
        self._searchers = searchers
        return found

    def _take_searchers(self) -> list[Searcher]:
        """Take the trees out of the engine, in one step that no thread can divide.

        Kernels check nothing, so a tree must have one user at a time. Whoever takes
        the trees puts them back when they are whole again. An interrupt drops them.
        """
        searchers: list[Searcher] = vars(self).pop("_searchers", [])
        return searchers

    def _prepare(self, position: Position, boards: Any) -> list[Searcher]:
        """A tree for each thread, ready to grow."""
        threads = self.threads
        settings = self._settings(threads)
        searchers = self._take_searchers()
        if len(searchers) != threads or position.passes:
            searchers = [Searcher() for _ in range(threads)]
        for searcher in searchers:
            searcher.prepare(position, boards, settings, self._rng)
        return searchers

    def _settings(self, threads: int) -> Settings:
        """Each is read just once, since another thread may change it."""
        rave, priors, c = self.rave, self.priors, self.c
        if c is None:
            c = 0.0 if rave else UCT_C
        table = prior_table(priors)
        return Settings(
            c=c,
            rave=rave,
            tactics=self.tactics,
            patterns=self.patterns,
            priors=bool(len(table) or priors),
            table=table,
            megabytes=self.megabytes / threads,
        )

    def _rounds(self, points: int, threads: int, started: float) -> Iterator[int]:
        """The budget, in pieces short enough for a clock or an interrupt."""
        seconds = self.seconds
        timed = seconds is not None
        default = MAX_SIMULATIONS if timed else DEFAULT_SIMULATIONS
        budget = int(self.simulations or default)
        work = 100_000 if timed else 1_000_000  # for each thread in one piece
        cost = points + 50  # of one simulation, roughly
        piece = threads * (work // cost)
        for done in range(0, budget, piece):
            yield min(piece, budget - done)
            if seconds is not None and time.monotonic() >= started + seconds:
                return

    def __call__(self, position: Position) -> Move:
        """The move to play: a point, "pass" or "resign"."""
        move = self.choose(position, self.search(position))
        if move != RESIGN:
            searchers = self._take_searchers()
            for searcher in searchers:
                searcher.follow(position.play(move))
            self._searchers = searchers
        return move

    def __getstate__(self) -> dict[str, Any]:
        """What `copy` and `pickle` take. Two engines never share a tree."""
        searchers = self._take_searchers()
        state = vars(self) | {"_searchers": deepcopy(searchers)}
        self._searchers = searchers
        return state

    def line(self, move: Move) -> list[Move]:
        """The play that the last search expects, starting with one of its moves."""
        searchers = self._take_searchers()
        line = [move]
        if searchers and searchers[0].root is not None and searchers[0].position:
            number = numbers(searchers[0].position.board)
            named = {point: name for name, point in number.items()}
            line = [named[point] for point in searchers[0].line(number[move])]
        self._searchers = searchers
        return line

    def choose(self, position: Position, found: Analysis) -> Move:
        """The move that this analysis of this position calls for."""
        return conduct.choose(self, position, found, self.by, self._new_seed)

    # With `__call__`, these four make it a `golearn.arena.Player`.

    def new_game(self, seed: int) -> AbstractContextManager["Engine"]:
        """A copy for one game of a match, with its own seed and no tree yet."""
        warm_up()
        return nullcontext(replace(self, seed=seed))

    def genmove(
        self, position: Position, seconds: float | None = None, cleanup: bool = False
    ) -> Move:
        """The move to play over GTP, whose clock sets the engine's `seconds`."""
        engine = replace(self, capture_dead=True, resign=False) if cleanup else self
        engine.seconds = seconds
        return engine(by_area(position))

    def advise(self, position: Position) -> tuple[Move, Analysis]:
        """The move to play, and the search that calls for it."""
        found = self.search(position)
        return self.choose(position, found), found

    def dead_stones(self, position: Position) -> list[Point]:
        """The stones that the engine would lift at the end of the game."""
        return ending.dead_stones(position, seed=self._new_seed())

    def _new_seed(self) -> int:
        return int(self._rng.integers(1 << 62))


def _grow(searchers: list[Searcher], simulations: int) -> None:
    """Deal the simulations out among the trees, and run each on its own thread."""
    threads = len(searchers)

    def grow_one(index: int) -> None:
        share = len(range(index, simulations, threads))
        searchers[index].grow(share)

    list(in_threads(grow_one, range(threads), threads))


def _analysis(position: Position, searchers: list[Searcher]) -> Analysis:
    visits, totals, ownership = add_up(position, searchers)
    ranked = sorted(visits, key=lambda move: (-visits[move], -totals[move]))
    return Analysis(
        visits={move: visits[move] for move in ranked},
        means={move: totals[move] / visits[move] for move in ranked},
        ownership=ownership,
    )
