"""A net plays itself, and the games become examples of how to do better.

Search plays better than the net that guides it. What the search chose is therefore a
lesson for the policy, and how the game ended is one for the value and the ownership.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from golearn.fast.net.boards import Boards
from golearn.learning import batched, gumbel
from golearn.learning.examples import Examples
from golearn.learning.net import Net
from golearn.learning.planes import Array
from golearn.learning.recipe import Recipe
from golearn.rules import Position

MOVES_PER_POINT = 3  # then a game is counted as it stands, for a ko might never end
RANDOM_MOVES = 4  # at most, to open a game in a way that the net would not
DECIDED = 0.9  # an expected result beyond this leaves little to learn...
STILL_STUDIED = 0.25  # ...so only this share of the moves gets a full search...
QUICK_SIMULATIONS = 2  # ...and the others this one
LAMBDA = 0.92  # see `value_targets`


class Turn(NamedTuple):
    """One full search, in each of several games."""

    number: int  # of the move
    games: Array
    signs: Array  # +1 where Black was to move
    planes: Array
    policy: Array


def self_play(
    net: Net,
    recipe: Recipe,
    games: int = 32,
    *,
    seed: int | np.random.Generator | None = None,
    after_move: Callable[[], None] = lambda: None,
) -> Examples:
    """Play these games side by side. `after_move` may raise to abandon them."""
    rng = np.random.default_rng(seed)
    boards = openings(recipe, games, rng)
    turns = []
    forecasts = [np.zeros(games)]  # by move: each game's expected result, for Black
    while len(forecasts) <= MOVES_PER_POINT * recipe.size**2 and not boards.over.all():
        forecast = np.full(games, np.nan)
        is_close = abs(forecasts[-1]) < DECIDED
        is_studied = is_close | (rng.random(games) < STILL_STUDIED)
        going = ~boards.over
        for studied in (True, False):
            chosen = np.flatnonzero(going & (is_studied == studied))
            if len(chosen) == 0:
                continue
            now = boards[chosen]
            simulations = recipe.simulations if studied else QUICK_SIMULATIONS
            moves, policy, wins = search(net, now, simulations, recipe, rng)
            forecast[chosen] = wins * now.signs
            if studied:
                planes, _ = now.look()
                turns.append(Turn(len(forecasts), chosen, now.signs, planes, policy))
            boards.play(chosen, moves)
        forecasts.append(forecast)
        after_move()

    owners = boards.owners()
    results = np.sign(owners.sum(axis=1) - boards.komi)
    values = value_targets(np.array(forecasts), results)
    if not recipe.ownership:
        owners[:] = np.nan
    return Examples.join(lesson(turn, values, owners) for turn in turns)


def openings(recipe: Recipe, games: int, rng: np.random.Generator) -> Boards:
    """Half the games get an unusual komi, and half begin with a few random moves."""
    boards = Boards.of([Position.empty(recipe.size)])[np.zeros(games, dtype=np.intp)]
    offsets = np.round(rng.normal(0, recipe.size * 2 / 3, games))
    boards.komi = recipe.komi + offsets * (rng.random(games) < 0.5)

    lengths = rng.integers(1, RANDOM_MOVES + 1, games) * (rng.random(games) < 0.5)
    for number in range(RANDOM_MOVES):
        _, allowed = boards.look()
        luck = rng.random(allowed.shape) * allowed
        chosen = np.flatnonzero(lengths > number)
        boards.play(chosen, luck[chosen, :-1].argmax(axis=1))
    return boards


def search(
    net: Net, boards: Boards, simulations: int, recipe: Recipe, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """For each board: a move, a policy to learn, and the mover's expected result."""
    margin_weight = batched.MARGIN_WEIGHT if recipe.ownership else 0
    forest = batched.plant(net, boards, simulations, margin_weight=margin_weight)
    if recipe.gumbel:
        moves, policy = gumbel.improve(forest, simulations, rng)
    else:
        for _ in range(simulations):
            forest.simulate()
        policy = forest.tally()[0] / simulations
        moves = np.array([rng.choice(len(row), p=row) for row in policy])
    _, _, wins = forest.tally()
    return moves, policy, wins[np.arange(len(boards)), moves]


def value_targets(forecasts: Array, results: Array) -> Array:
    """What each position was worth, with hindsight: Sutton's TD(lambda).

    The result alone is a noisy teacher, since a late blunder rewrites the whole game.
    We blend it with what the searches expected over the next dozen moves or so.

    >>> value_targets(np.array([[0.0], [0.5], [np.nan]]), np.array([1.0])).round(2)
    array([[0.88],
           [0.96],
           [1.  ]])
    """
    targets = np.empty_like(forecasts)
    later = results
    for number in reversed(range(len(forecasts))):
        blend = (1 - LAMBDA) * forecasts[number] + LAMBDA * later
        later = np.where(np.isnan(blend), results, blend)  # NaN: it was already over
        targets[number] = later
    return targets


def lesson(turn: Turn, values: Array, owners: Array) -> Examples:
    """Add what happened later, as the mover sees it. Half precision saves memory."""
    value = values[turn.number, turn.games] * turn.signs
    ownership = owners[turn.games] * turn.signs[:, None]
    arrays = (turn.planes, turn.policy, value, ownership)
    return Examples(*(array.astype(np.float16) for array in arrays))
