"""Where each plaquette was played, so that a report can point to it."""

from collections import Counter
from typing import NamedTuple

from golearn.records import Record
from golearn.records.census import colours_of
from golearn.rules import BLACK, PASS, WHITE

EXAMPLES = 3  # places kept for each plaquette, each in another game


class Place(NamedTuple):
    game: Record
    number: int  # of the move, from 1 and with passes, as a viewer counts


class Sightings:
    """For each vertex, in how many `games` it was played, and its first `places`."""

    def __init__(self) -> None:
        self.games = Counter[int]()
        self.places: dict[int, list[Place]] = {}

    def add(self, game: Record, player: str | None) -> None:
        """Note the first time in this game that the player made each shape."""
        from golearn.network.replay import stones_array  # numba is slow to import

        sides = (BLACK, WHITE) if player is None else colours_of(game, player)
        plays = [(n, play) for n, play in enumerate(game.moves, 1) if play.move != PASS]
        _, _, vertices, _, _ = stones_array(game).T
        first: dict[int, int] = {}
        for (number, play), vertex in zip(plays, vertices.tolist(), strict=True):
            if play.colour in sides:
                first.setdefault(vertex, number)
        self.games.update(first.keys())
        for vertex, number in first.items():
            self._keep(vertex, [Place(game, number)])

    def update(self, later: "Sightings") -> None:
        """Add what was seen in later games."""
        self.games += later.games
        for vertex, places in later.places.items():
            self._keep(vertex, places)

    def _keep(self, vertex: int, places: list[Place]) -> None:
        kept = self.places.setdefault(vertex, [])
        kept += places[: EXAMPLES - len(kept)]
