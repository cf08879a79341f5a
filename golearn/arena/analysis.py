"""Showing a search while it runs, as Leela Zero does for Sabaki and Lizzie."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

from golearn.arena.syntax import COLOURS, read_whole
from golearn.rules import Position
from golearn.rules.game import Colour, Move
from golearn.search import Analysis

MOST_MOVES = 20  # in one report
INTERVAL = 1.0  # seconds between reports, unless the command says
SLICE = 0.2  # seconds of search, between looks at the input


@runtime_checkable
class Analyst(Protocol):
    """What `Engine` and `NetEngine` have, beyond a `Player`'s methods."""

    seconds: float | None

    def search(self, position: Position) -> Analysis: ...

    def line(self, move: Move) -> list[Move]: ...

    def choose(self, position: Position, found: Analysis) -> Move: ...


class Input:
    """Lines of input, with a way to see whether the next one has come."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._reader: threading.Thread | None = None
        self._read: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while True:
            if self._reader is None:
                self._read_one()
            else:
                self._reader.join()
                self._reader = None
            if not self._read:
                return
            yield self._read.pop()

    def _read_one(self) -> None:
        line = next(self._lines, None)
        self._read = [] if line is None else [line]

    def comes_within(self, seconds: float) -> bool:
        """Wait for another line, or for the end of the input."""
        if self._reader is None:
            self._reader = threading.Thread(target=self._read_one, daemon=True)
            self._reader.start()
        self._reader.join(max(seconds, 0))
        return not self._reader.is_alive()


def read_request(words: Sequence[str]) -> tuple[Colour | None, float]:
    """The colour and the seconds of `[COLOUR] [[interval] HUNDREDTHS]`.

    >>> read_request(["w", "interval", "50"])
    ('white', 0.5)
    """
    colour = COLOURS.get(words[0].lower()) if words else None
    match words[1:] if colour else words:
        case []:
            return colour, INTERVAL
        case [hundredths] | ["interval", hundredths]:
            return colour, read_whole(hundredths) / 100
    raise ValueError("syntax error")


def report(analyst: Analyst, found: Analysis) -> str:
    """One line on the leading moves. A win rate is the mover's, out of 10,000."""
    entries = []
    for order, move in enumerate(list(found.visits)[:MOST_MOVES]):
        rate = round(10_000 * (1 + found.means[move]) / 2)
        line = " ".join(map(str, analyst.line(move)))
        entries.append(
            f"info move {move} visits {found.visits[move]} winrate {rate} "
            f"order {order} pv {line}"
        )
    return " ".join(entries)


def ponder(
    analyst: Any, position: Position, interval: float, commands: Input
) -> Iterator[str]:
    """Search, and report at intervals, until the next command."""
    step = min(max(interval, SLICE / 4), SLICE)
    thinker = replace(analyst, simulations=None, seconds=step)  # with its own tree
    due = -1.0
    while True:
        began = time.monotonic()
        found = thinker.search(position)
        if time.monotonic() >= due:
            yield report(thinker, found)
            due = began + step + interval
        # A full tree answers at once, and then there is nothing to do but wait.
        if commands.comes_within(began + step - time.monotonic()):
            return
