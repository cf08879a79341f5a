"""Counting a whole collection, in batches that can go to other cores or machines."""

import os
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from golearn.network.counts import SIZE, Counts, Network, build_network, check_settings
from golearn.network.links import LinkRule
from golearn.network.sightings import Sightings
from golearn.progress import progress
from golearn.records import Record, RecordError, RecordWarning
from golearn.records.census import Census, Entry, Roster, colours_of, entry
from golearn.records.files import File, Found, OnSkip, find_files, parse_all, sift

BATCH_BYTES, MAX_JOBS = 2**20, 1024
NO_LINKS = np.zeros(0, dtype=np.int64)
Select = Callable[[Record], bool]
Batch = list[File | RecordError]


class Survey(NamedTuple):
    """A collection's network, with what else a report on it needs to know."""

    network: Network
    roster: Roster  # of all the games selected, with or without the player
    census: Census  # of the games counted
    sightings: Sightings

    @classmethod
    def of(cls, network: Network) -> Self:
        """For counts whose games are not at hand."""
        return cls(network, Roster(), Census(), Sightings())

    def regulars(self) -> list[str]:
        """The names that are in every game, if both sides' moves were counted."""
        all_seen = self.roster.games == self.network.games
        both_sides = self.network.players == (None,)
        return self.roster.regulars() if all_seen and both_sides else []


class Task(NamedTuple):
    """What to count."""

    distance: int = 4
    link: LinkRule = "first"
    select: Select | None = None
    player: str | None = None
    places: bool = False  # whether to note where each plaquette was played


class Part(NamedTuple):
    """What one batch held. Sending a whole matrix is slow, so the network's `weights`
    has only the `cells` that are listed."""

    network: Network | None  # None if no file could be read
    cells: Counts
    pairings: list[tuple[str | None, str | None]]
    entries: list[Entry]
    sightings: Sightings
    errors: list[RecordError]
    remarks: list[str]


def read_network(
    *paths: str | os.PathLike[str],
    distance: int = 4,
    link: LinkRule = "first",
    jobs: int = 1,
    select: Select | None = None,
    on_skip: OnSkip | None = None,
    player: str | None = None,
) -> Network:
    """As `build_network(read_games(*paths))`, shared among `jobs` processes by joblib.

    Only games for which `select` is true are counted. Files are read here and sent to
    the workers, who need no access to them. The counts do not depend on `jobs`.
    A RecordWarning says if games repeat, or if their boards differ in size.
    """
    task = Task(distance, link, select, player)
    return survey(find_files(*paths), task, jobs, on_skip).network


def survey(
    files: Found,
    task: Task,
    jobs: int = 1,
    on_skip: OnSkip | None = None,
) -> Survey:
    """Read the games once, and add up what each batch of them held."""
    check_settings(task.distance, task.link)
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise ValueError(f"jobs must be 1 to {MAX_JOBS}, not {jobs!r}")
    batches = _batches(files)
    if jobs == 1:
        parts = (_count(batch, task) for batch in batches)
    else:
        from joblib import Parallel, delayed

        calls = (delayed(_count)(batch, task) for batch in batches)
        parts = Parallel(jobs, return_as="generator", batch_size=1)(calls)

    weights = np.zeros((SIZE, SIZE), dtype=np.int64)
    roster, census, sightings = Roster(), Census(), Sightings()

    def outcomes() -> Iterator[Network | RecordError]:
        for part in progress(parts, "MB"):
            if part.network:
                weights.flat[part.cells] += part.network.weights
                yield replace(part.network, weights=NO_LINKS)
            for black, white in part.pairings:
                roster.add(black, white)
            census.add(part.entries)
            sightings.update(part.sightings)
            yield from part.errors
            for remark in part.remarks:
                warnings.warn(remark, RecordWarning, stacklevel=3)

    networks: Iterator[Network] = sift(outcomes(), on_skip)
    total = replace(sum(networks, next(networks)), weights=weights)
    if task.player is not None and roster.games:
        total = replace(total, players=(roster.find(task.player),))
    for remark in census.remarks():
        warnings.warn(remark, RecordWarning, stacklevel=3)
    return Survey(total, roster, census, sightings)


def _batches(files: Iterator[File | RecordError]) -> Iterator[Batch]:
    while True:
        batch, size = Batch(), 0
        for file in islice(files, 2000):
            batch.append(file)
            size += 0 if isinstance(file, RecordError) else len(file.data)
            if size >= BATCH_BYTES:
                break
        if not batch:
            return
        yield batch


def _count(batch: Batch, task: Task) -> Part:
    errors, games, read = [], [], False
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RecordWarning)
        for game in parse_all(batch):
            try:
                if isinstance(game, RecordError):
                    raise game
                read = True
                if task.select is None or task.select(game):
                    if min(game.board.columns, game.board.rows) < 2:
                        raise RecordError(f"{game.source}: the board is one line wide")
                    games.append(game)
            except RecordError as error:
                errors.append(error)
        pairings = [(game.black, game.white) for game in games]
        if task.player is not None:
            games = [game for game in games if colours_of(game, task.player)]
        network = build_network(games, task.distance, task.link, player=task.player)
    remarks = [str(w.message) for w in caught if w.category is RecordWarning]
    sightings = Sightings()
    if task.places:
        with warnings.catch_warnings(action="ignore"):  # each was noted just now
            for game in games:
                sightings.add(game, task.player)
    cells = np.flatnonzero(network.weights)
    packed = replace(network, weights=network.weights.flat[cells]) if read else None
    entries = [entry(game) for game in games]
    return Part(packed, cells, pairings, entries, sightings, errors, remarks)
