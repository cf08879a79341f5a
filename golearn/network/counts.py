"""The network that a set of games adds up to."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from golearn.network.links import LinkRule
from golearn.network.plaquettes import PLAQUETTES
from golearn.records import Record
from golearn.records.census import Roster, colours_of
from golearn.rules import PASS

Counts = NDArray[np.int64]
SIZE = len(PLAQUETTES)


@dataclass(frozen=True, eq=False)
class Network:
    """Counts of moves and of links, with vertices in the order of PLAQUETTES.

    Attributes:
        games: How many games were counted.
        played: How often each plaquette was played.
        captures: How many of those moves captured.
        ko_captures: How many of those captures took a ko.
        weights: `weights[i, j]` is the number of links from j to i.
        distance: How far apart two linked moves could be.
        link: The link rule, "first" or "next".
        origin: Where the games came from, in words.
        players: Whose moves were counted. None among them stands for both sides.
    """

    games: int
    played: Counts = field(repr=False)
    captures: Counts = field(repr=False)
    ko_captures: Counts = field(repr=False)
    weights: Counts = field(repr=False)
    distance: int = 4
    link: LinkRule = "first"
    origin: str = ""
    players: tuple[str | None, ...] = (None,)

    @property
    def moves(self) -> int:
        """The number of stones played."""
        return int(self.played.sum())

    @property
    def links(self) -> int:
        """The number of links, repeats included."""
        return int(self.weights.sum())

    def __add__(self, other: "Network") -> "Network":
        """The network of both sets of games."""
        if not isinstance(other, Network):
            return NotImplemented
        mine, theirs = (f"distance {n.distance}, link {n.link}" for n in (self, other))
        if mine != theirs:
            raise ValueError(f"a network with {mine} cannot join one with {theirs}")
        counts = "games", "played", "captures", "ko_captures", "weights"
        sums = {name: getattr(self, name) + getattr(other, name) for name in counts}
        origin = "; ".join(dict.fromkeys(filter(None, (self.origin, other.origin))))
        players = tuple(dict.fromkeys(self.players + other.players))
        return replace(self, origin=origin, players=players, **sums)

    def to_networkx(self) -> Any:
        """A DiGraph on the plaquettes. Nodes have "played", and edges "weight"."""
        import networkx as nx

        graph = nx.from_numpy_array(self.weights.T, create_using=nx.DiGraph)
        nx.set_node_attributes(graph, dict(enumerate(self.played.tolist())), "played")
        return nx.relabel_nodes(graph, dict(enumerate(PLAQUETTES)))


def build_network(
    games: Iterable[Record],
    distance: int = 4,
    link: LinkRule = "first",
    *,
    shuffle: bool = False,
    seed: int | None = None,
    player: str | None = None,
) -> Network:
    """Count the moves and links of these games.

    With `shuffle`, each game's moves keep their places and plaquettes but are linked
    in a random order: a control that has the same vocabulary and no grammar.

    With `player`, only the games and moves of that name count, in any case of letters.
    So do only the links that end in such a move: they show how the player answers.
    """
    from golearn.network.replay import answers, stones_array  # numba is slow to import

    check_settings(distance, link)
    rng, count, roster = random.Random(seed), 0, Roster()
    tallies = np.zeros((3, SIZE), dtype=np.int64)
    weights = np.zeros((SIZE, SIZE), dtype=np.int64)
    for game in games:
        if not isinstance(game, Record):
            raise TypeError(f"expected games from read_games, not {game!r}")
        roster.add(game.black, game.white)
        if player is not None and not colours_of(game, player):
            continue
        count += 1
        stones = stones_array(game)
        own = np.ones(len(stones), dtype=np.bool_)
        if player is not None:
            own = played_by(game, player)
        if shuffle:
            rng.shuffle(order := list(range(len(stones))))
            stones, own = stones[order], own[order]
        _, _, vertex, captures, takes_ko = stones.T
        for tally, counted in zip(tallies, (1, captures, takes_ko), strict=True):
            np.add.at(tally, vertex, (own * counted).astype(np.int64))
        answer = answers(stones, distance, link)
        cells = SIZE * vertex[answer] + vertex
        np.add.at(weights.reshape(-1), cells[(answer >= 0) & own[answer]], 1)
    if player is not None and roster.games:
        player = roster.find(player)
    played, captures, ko_captures = tallies
    network = Network(
        count, played, captures, ko_captures, weights, int(distance), link
    )
    return replace(network, players=(player,))


def played_by(game: Record, player: str) -> NDArray[np.bool_]:
    """For each stone played in the game, whether it is this player's."""
    sides = colours_of(game, player)
    own = [colour in sides for colour, move in game.moves if move != PASS]
    return np.array(own, dtype=np.bool_)


def check_settings(distance: int, link: LinkRule) -> None:
    if not isinstance(distance, Integral) or distance < 0:
        raise ValueError(f"distance must be a whole number, 0 or more: {distance!r}")
    if link not in get_args(LinkRule):
        raise ValueError(f"link must be 'first' or 'next', not {link!r}")
