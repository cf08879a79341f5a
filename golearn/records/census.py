"""Who plays in a collection, and what would spoil its statistics: repeated games, and
mixed boards."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from golearn.records.errors import RecordError
from golearn.records.record import Play, Record
from golearn.rules import BLACK, WHITE
from golearn.rules.game import Colour

SUGGESTIONS, MAX_NAME = 5, 60


class Entry(NamedTuple):
    """Enough of a game to know it again, and little enough to send to a process."""

    source: str
    size: str
    digest: bytes | None  # none without moves, when a repeat adds nothing


def entry(game: Record) -> Entry:
    """Copies of a game have one digest, however each was saved or commented."""
    size = f"{game.board.columns}x{game.board.rows}"
    moves: list[Any] = [step.move for step in game._steps if type(step) is Play]
    text = f"{size} {game.black!r} {game.white!r} {game.year} {' '.join(moves)}"
    digest = hashlib.sha256(text.encode()).digest()[:12]
    return Entry(game.source, size, digest if moves else None)


class Census:
    """A running count of board sizes, and of games that were met before."""

    def __init__(self) -> None:
        self.sizes = Counter[str]()
        self.first_seen: dict[bytes, str] = {}
        self.repeats = 0
        self.example = ""

    def add(self, entries: Iterable[Entry]) -> None:
        for source, size, digest in entries:
            self.sizes[size] += 1
            if digest in self.first_seen:
                self.repeats += 1
                self.example = f"{source} repeats {self.first_seen[digest]}"
            elif digest:
                self.first_seen[digest] = source

    def remarks(self) -> Iterator[str]:
        if self.repeats:
            share = f"{self.repeats:,} of the {self.sizes.total():,} games"
            yield f"repeats are counted again: {share} ({self.example})"
        if len(self.sizes) > 1:
            counts = [
                f"{count:,} on {size}" for size, count in self.sizes.most_common()
            ]
            yield f"boards of several sizes are counted together: {', '.join(counts)}"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Names are the same whatever their case, spacing or form in Unicode."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def colours_of(game: Record, player: str) -> list[Colour]:
    """The sides that this player took in the game: none, one, or even both."""
    names: dict[Colour, str | None] = {BLACK: game.black, WHITE: game.white}
    key = name_key(player)
    return [colour for colour, name in names.items() if name and name_key(name) == key]


class Roster:
    """Who plays in a collection, and in how many of its `games`."""

    def __init__(self) -> None:
        self.games = 0
        self.appearances = Counter[str]()  # by each name as it was first spelled
        self._spellings: dict[str, str] = {}

    def add(self, black: str | None, white: str | None) -> None:
        self.games += 1
        names = [name for name in (black, white) if name]
        for name in names:
            self._spellings.setdefault(name_key(name), name)
        self.appearances.update(dict.fromkeys(map(self.find, names), 1))

    def regulars(self) -> list[str]:
        """The names that are in every game."""
        return [name for name, count in self.appearances.items() if count == self.games]

    def find(self, player: str) -> str:
        """The name as the records spell it. If none has it, the error lists theirs."""
        key = name_key(player)
        if key in self._spellings:
            return self._spellings[key]
        fault = f"no game has a player named {player!r}"
        if not self.appearances:
            raise RecordError(f"{fault}: these records name no players")
        # Those that hold the name or look like it, or failing that the commonest.
        alike = [other for other in self._spellings if key and key in other]
        alike += get_close_matches(key, self._spellings)
        names = [self._spellings[other] for other in dict.fromkeys(alike)]
        advice = "did you mean" if names else "the commonest names are"
        names = names or [name for name, _ in self.appearances.most_common()]
        listed = ", ".join(repr(name[:MAX_NAME]) for name in names[:SUGGESTIONS])
        raise RecordError(f"{fault}; {advice} {listed}{'?' if alike else ''}")
