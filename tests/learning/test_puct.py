"""PUCT by hand, the batched search against it, and Gumbel's rule."""

import math

import numpy as np
import pytest
from helpers import draw, wild_game

from golearn import BLACK, PASS, Position, Rules
from golearn.fast.loading import numbers
from golearn.fast.net.boards import Boards
from golearn.fast.net.forest import Forest, Verdicts
from golearn.learning import Net, batched, gumbel
from golearn.search import best_move, puct
from golearn.search.priors import scores

SIMPLE = Rules(ko="simple", komi=0.5)


@pytest.mark.parametrize(("to_move", "sign"), [("black", 1), ("white", -1)])
def test_three_simulations_by_hand(to_move, sign):
    """The priors favour A1, but it turns out badly for whoever plays it."""

    def evaluate(position):
        value = {None: 0.1, "A1": -0.8, "B2": 0.4}.get(position.last_move, 0.6)
        if position.last_move is None:
            return {"A1": 0.7, "B2": 0.3}, sign * value
        return {"C3": 1.0}, sign * value

    root = puct(draw(".../.../...", to_move), 3, evaluate=evaluate, c=1)
    table = scores(root, c=1)
    assert table["A1"] == pytest.approx((0.7, 1, -0.8, 0.7 * math.sqrt(4) / 2))
    assert table["B2"] == pytest.approx((0.3, 2, 0.5, 0.3 * math.sqrt(4) / 3))


def test_with_rollouts_for_a_judge_it_finds_the_centre():
    assert best_move(puct(Position.empty(3, rules=SIMPLE), 400, seed=0)) == "B2"


@pytest.mark.parametrize(("columns", "rows"), [(3, 3), (4, 3), (6, 6)])
def test_the_batched_search_grows_the_readable_tree(columns, rows):
    net = Net.shipped()
    start = Position.empty(columns, rows, rules=SIMPLE)
    game = [after for _, _, after in wild_game(start, rows, 2 * columns * rows)]
    roots = game[1 :: len(game) // 4]
    roots.append(roots[-1].resume().play(PASS))  # so that games end in the tree
    forest = batched.plant(net, Boards.of(roots), 8, margin_weight=0)
    for _ in range(60):  # past the room that it was given
        forest.simulate()
    visits, means, wins = forest.tally()
    moves = list(numbers(start.board))
    for index, position in enumerate(roots):
        root = puct(position, 60, evaluate=net.evaluate)
        found = {moves[m]: int(n) for m, n in enumerate(visits[index]) if n}
        assert found == {child.move: child.visits for child in root.children}
        for child in root.children:
            place = index, moves.index(child.move)
            assert means[place] == pytest.approx(child.mean, abs=1e-4)
            assert wins[place] == pytest.approx(child.mean, abs=1e-4)


@pytest.mark.parametrize(("to_move", "sign"), [("black", 1), ("white", -1)])
def test_a_finished_game_is_counted_and_not_guessed(to_move, sign):
    over = draw("..XO/..XO/XXXO/OOO.", to_move, rules=SIMPLE).play(PASS).play(PASS)
    verdicts = batched.judge(Net.random(1, seed=0), Boards.of([over]), 0.3, None)
    assert verdicts.wins[0] == sign
    assert verdicts.ownership.sum() - sign * 0.5 == sign * over.outcome()
    assert 0.7 < sign * verdicts.values[0] < 0.8  # a narrow win


def bandit(priors, values, trees):
    """Trees on 3x3 in which all that follows a first move has that move's value."""
    first = {}

    def judge(boards):
        stones = boards.boards["colour"][:, boards.points[:-1]]
        if not stones.any() and not boards.boards["passes"].any():
            rows = np.tile(np.float32(priors), (trees, 1))
            return Verdicts(rows, np.zeros(trees), np.zeros(trees), None)
        worth = np.array(values)[first["moves"]] * boards.signs
        only_stones = np.column_stack([stones == 0, np.zeros(trees)])
        return Verdicts(only_stones / 9, worth, worth, None)

    class Watched(Forest):
        def simulate(self, first_moves):
            first["moves"] = first_moves
            return super().simulate(first_moves)

    roots = Boards.of([Position.empty(3)])[np.zeros(trees, dtype=int)]
    return Watched(roots, judge, 24, 1.5, 0.2)


def test_gumbels_rule_draws_from_the_policy_when_all_moves_are_alike():
    priors = [0.5, 0.3, 0.2] + [0] * 7
    forest = bandit(priors, [0] * 10, trees=1000)
    moves, policy = gumbel.improve(forest, 4, np.random.default_rng(0))
    assert np.bincount(moves) / 1000 == pytest.approx(priors[:3], abs=0.05)
    assert np.allclose(policy, priors)


@pytest.mark.parametrize("seed", range(5))
def test_gumbels_rule_improves_on_the_policy(seed):
    rng = np.random.default_rng(seed)
    priors = np.append(rng.dirichlet(np.ones(9)), 0)
    values = np.append(rng.uniform(-0.5, 0.5, 9), 0)
    forest = bandit(priors, values, trees=100)
    moves, policy = gumbel.improve(forest, 24, rng)
    assert forest.simulations == 24
    assert values[moves].mean() > priors @ values + 0.1
    assert (policy @ values > priors @ values).all()
    assert values[moves].mean() == pytest.approx((policy @ values).mean(), abs=0.03)


def test_no_budget_is_overspent():
    for simulations in range(2, 300):
        spent = sum(count * visits for count, visits in gumbel.rounds(simulations))
        assert simulations - 1 <= spent <= simulations


def test_a_line_follows_the_most_visited_moves():
    net, start = Net.shipped(), Position.empty(5, rules=SIMPLE)
    forest = batched.plant(net, Boards.of([start]), 80, margin_weight=0)
    for _ in range(80):
        forest.simulate()
    node, moves = puct(start, 80, evaluate=net.evaluate), list(numbers(start.board))
    line = forest.line(0, moves.index(best_move(node)))
    assert len(line) > 2 and start.to_move == BLACK
    for index in line:
        most = max(child.visits for child in node.children)
        [node] = [child for child in node.children if child.move == moves[index]]
        assert node.visits == most
    assert not node.children
