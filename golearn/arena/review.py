"""Reviewing a game: who was ahead after each move, and which moves cost most.

A quick search of every position gives the winning chances, and a move that lowers its
player's chance is a suspect. But a search is noisy, and the largest of many drops is
partly luck. So each of the main suspects gets a closer look: fresh searches after the
move, and after the engine's own choice. Only a gap well beyond their spread counts.
"""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from statistics import fmean, variance
from typing import NamedTuple

from golearn.learning import NetEngine
from golearn.progress import progress
from golearn.records import Record
from golearn.records.record import rules_of
from golearn.rules import BLACK, PASS, Position, Rules
from golearn.rules.game import Colour, Move, Point
from golearn.rules.scoring import by_area
from golearn.search import Engine

NET_SIZE = 9  # the longest side on which the net is used
NET_SIMULATIONS = 30_000  # in a whole review, however long the game
ROLLOUT_SIMULATIONS = 300_000
LEAST_SIMULATIONS = 8  # in one search
QUICK_SHARE = 0.4  # of the simulations. The rest go to the suspects
MIN_EFFORT, MAX_EFFORT = 0.01, 50
MAX_MOVES = 1000

SUSPECTS = 6
SEEDS = 3  # how often a closer look repeats each search
SUSPICIOUS = 0.03  # a smaller drop is not worth a closer look
LEAST_MISTAKE = 0.1  # seeds share the engine's blind spots, so agreeing is not enough
CLEARANCE = 2  # a mistake's loss is more than this many spreads
LINE_LENGTH = 6


@dataclass(frozen=True)
class MoveReview:
    """What a review makes of one move. Chances run from 0 to 1.

    Attributes:
        number: The move's number, from 1.
        colour: Who played it.
        move: What was played.
        best: What the engine would have played.
        loss: The mover's drop in winning chance. It is 0 for the engine's own choice.
        chance: Black's winning chance after the move.
        ownership: Each point's fate after the move, from +1 for Black to -1.
        spread: The standard deviation of the loss from seed to seed, or None if only
            the quick search measured it.
        line: With a spread, the play that the engine expects, starting with `best`.
    """

    number: int
    colour: Colour
    move: Move
    best: Move
    loss: float
    chance: float
    ownership: dict[Point, float]
    spread: float | None = None
    line: tuple[Move, ...] = ()

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is large, and stands clear of the search's noise."""
        if self.spread is None:
            return False
        return self.loss >= LEAST_MISTAKE and self.loss > CLEARANCE * self.spread


@dataclass(frozen=True, repr=False)
class Review:
    """A reviewed game. `golearn.views.ReviewBoard` shows it, and saves it.

    Attributes:
        game: The record.
        first_chance: Black's winning chance before the first move.
        moves: One for each move, in order.
        caveats: Sentences on what was assumed, and how far to trust the engine.
    """

    game: Record
    first_chance: float
    moves: list[MoveReview]
    caveats: list[str]

    @property
    def mistakes(self) -> list[MoveReview]:
        """The moves that clearly cost their player, the worst first."""
        named = [move for move in self.moves if move.is_mistake]
        return sorted(named, key=lambda move: -move.loss)

    def __repr__(self) -> str:
        numbers = [move.number for move in self.mistakes]
        return f"<Review of {len(self.moves)} moves, with mistakes at {numbers}>"


def review_game(
    game: Record,
    engine: Engine | NetEngine | None = None,
    *,
    effort: float = 1,
    seed: int | None = None,
) -> Review:
    """Judge every move of a game, under its own rules and komi.

    By default the `engine` is the net on boards up to 9x9, and rollouts on larger
    ones. Its own budget and seed are ignored. `effort` multiplies the simulations:
    30,000 in all for a net, and 300,000 for rollouts.
    """
    _check(game, effort)
    engine = engine or _engine_for(game)
    rules, assumed = _rules(game)
    turns = [
        (_under(rules, before), _under(rules, after)) for before, after in game.replay()
    ]
    positions = list(dict.fromkeys(chain(*turns)))

    # Share out the simulations. A closer look searches three positions with each seed.
    total = NET_SIMULATIONS if isinstance(engine, NetEngine) else ROLLOUT_SIMULATIONS
    deep = effort * total * (1 - QUICK_SHARE) / (SUSPECTS * SEEDS * 3)
    quick = min(effort * total * QUICK_SHARE / len(positions), deep)
    rng = random.Random(seed)
    glance = _Judge(engine, quick, rng)
    study = _Judge(engine, deep, rng)

    # The quick pass.
    try:
        opinions = {p: glance(p) for p in progress(positions, "positions")}
    except ValueError as error:  # stones were set up as no game could leave them
        raise ValueError(f"{game.source}: {error}") from None
    moves = []
    for number, (before, after) in enumerate(turns, start=1):
        play = before.to_move, after.last_move
        moves.append(_first_look(number, *play, opinions[before], opinions[after]))

    # A closer look at the largest drops.
    drops = [move for move in moves if move.loss >= SUSPICIOUS]
    suspects = sorted(drops, key=lambda move: -move.loss)[:SUSPECTS]
    for suspect in progress(suspects, "closer looks"):
        index = suspect.number - 1
        moves[index] = _closer_look(suspect, *turns[index], study)

    caveats = [*assumed, _trust(game, engine)]
    return Review(game, opinions[positions[0]].chance, moves, caveats)


class _Opinion(NamedTuple):
    """What one search makes of a position."""

    chance: float  # Black's
    choice: Move
    line: list[Move]
    ownership: dict[Point, float]


@dataclass
class _Judge:
    """Searches a position afresh each time: with a new tree, and a new seed."""

    engine: Engine | NetEngine
    simulations: float
    rng: random.Random

    def __call__(self, position: Position) -> _Opinion:
        engine = replace(
            self.engine,
            simulations=max(round(self.simulations), LEAST_SIMULATIONS),
            seconds=None,
            resign=False,
            seed=self.rng.getrandbits(32),
        )
        # Forget any passes, or the engine would count dead stones as alive.
        position = by_area(position.resume())
        found = engine.search(position)
        favourite = next(iter(found.visits))
        movers_chance = (1 + found.means[favourite]) / 2
        return _Opinion(
            chance=chance_for(position.to_move, movers_chance),
            choice=engine.choose(position, found),
            line=engine.line(favourite),
            ownership=found.ownership,
        )


def chance_for(colour: Colour, chance: float) -> float:
    """Turn Black's winning chance into this colour's, or back again."""
    return chance if colour == BLACK else 1 - chance


def _loss(colour: Colour, could_be: float, became: float) -> float:
    """What this colour lost between two of Black's chances. A gain is only noise."""
    return max(chance_for(colour, could_be) - chance_for(colour, became), 0.0)


def _first_look(
    number: int, colour: Colour, move: Move, before: _Opinion, after: _Opinion
) -> MoveReview:
    best = before.choice
    loss = 0.0 if move == best else _loss(colour, before.chance, after.chance)
    return MoveReview(number, colour, move, best, loss, after.chance, after.ownership)


def _closer_look(
    suspect: MoveReview, before: Position, after: Position, judge: _Judge
) -> MoveReview:
    # The seeds vote for the best move. One vote is enough to clear the suspect.
    votes = Counter(judge(before).choice for _ in range(SEEDS))
    if suspect.move in votes:
        return replace(suspect, best=suspect.move, loss=0.0)
    [(best, _)] = votes.most_common(1)

    # Search after both moves alike, so that neither is seen further than the other.
    with_best = [judge(before.play(best)) for _ in range(SEEDS)]
    as_played = [judge(after) for _ in range(SEEDS)]
    could_be = [opinion.chance for opinion in with_best]
    became = [opinion.chance for opinion in as_played]

    sequel = takewhile(lambda move: move != PASS, with_best[0].line)
    return replace(
        suspect,
        best=best,
        loss=_loss(suspect.colour, fmean(could_be), fmean(became)),
        chance=fmean(became),
        ownership=as_played[0].ownership,
        spread=math.sqrt(variance(could_be) + variance(became)),
        line=(best, *sequel)[:LINE_LENGTH],
    )


def _check(game: Record, effort: float) -> None:
    if not isinstance(game, Record):
        raise TypeError(f"expected a Record, as read_games gives, not {game!r:.40}")
    if not MIN_EFFORT <= effort <= MAX_EFFORT:
        raise ValueError(f"effort must be {MIN_EFFORT} to {MAX_EFFORT}, not {effort!r}")
    if not game.moves:
        raise ValueError(f"{game.source}: it has no moves to review")
    if len(game.moves) > MAX_MOVES:
        raise ValueError(f"{game.source}: a review takes at most {MAX_MOVES:,} moves")


def _engine_for(game: Record) -> Engine | NetEngine:
    if max(game.board.columns, game.board.rows) <= NET_SIZE:
        return NetEngine()
    return Engine(megabytes=50)  # a phone has little memory


def _rules(game: Record) -> tuple[Rules, list[str]]:
    """The rules that the game is counted by, and what had to be assumed."""
    assumed = []
    name, stated = rules_of(game)
    if stated:
        assumed.append(f"The record states {stated}, so it is counted as {name}.")
    if game.komi is None:
        assumed.append("The record states no komi, so none is counted.")
    return Rules.named(name, game.komi or 0, game.handicap), assumed


def _under(rules: Rules, position: Position) -> Position:
    """The position, counted by these rules. It keeps the simple ko of a replay."""
    counted = replace(position.rules, komi=rules.komi, scoring=rules.scoring)
    return replace(position, rules=counted).resume()


def _trust(game: Record, engine: Engine | NetEngine) -> str:
    judge = "a small net" if isinstance(engine, NetEngine) else "random playouts"
    columns, rows = game.board.columns, game.board.rows
    if max(columns, rows) <= NET_SIZE:
        return (
            f"The chances come from a search with {judge}, which can misread a fight. "
            "Once a game looks decided, it sees no more mistakes."
        )
    return (
        f"Trust this review very little. On {columns}x{rows} a search with {judge} is "
        "weak: it can miss a real mistake, and blame a good move. Take a move "
        "that it names only as a place to look."
    )
