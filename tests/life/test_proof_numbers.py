"""The readable proof-number search."""

import math
import random
from dataclasses import replace
from typing import NamedTuple

import pytest
from enclosures import random_enclosure
from helpers import draw

from golearn import BLACK, WHITE
from golearn.life import solve
from golearn.life.proof import LifeOrDeath, ProofNode, proof_steps, prove


class Tree(NamedTuple):
    """A game given as nested lists, whose leaves are Black's results."""

    branches: list | int
    to_move: str = BLACK

    def legal_moves(self):
        return range(len(self.branches))

    def play(self, move):
        return Tree(self.branches[move], WHITE if self.to_move == BLACK else BLACK)

    def outcome(self):
        return None if isinstance(self.branches, list) else self.branches


def random_tree(rng, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice([-1, 0, 1])
    return [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 3))]


def value(game):
    if game.outcome() is not None:
        return game.outcome()
    best = max if game.to_move == BLACK else min
    return best(value(game.play(move)) for move in game.legal_moves())


@pytest.mark.parametrize(("mover", "win"), [(BLACK, 1), (WHITE, -1)])
def test_it_agrees_with_minimax_and_a_draw_is_no_win(mover, win):
    games = [Tree(random_tree(random.Random(seed), 6), mover) for seed in range(200)]
    assert {value(game) for game in games} == {-1, 0, 1}
    for game in games:
        assert prove(game).won == (value(game) == win)


def test_the_events_of_a_search_worked_by_hand():
    root = ProofNode(Tree([[[1], [1], [1]], [[1], [-1, 1]]]), BLACK)
    leaves, numbers = [], []
    for phase, node in proof_steps(root):
        if phase == "select":
            leaves.append(node.game.branches)
        if phase == "update" and node is root:
            numbers.append((root.proof, root.disproof))
    # The first move needs three proofs, and the second only two.
    assert leaves[1:] == [[[1], [1], [1]], [[1], [-1, 1]], [1], [-1, 1]]
    assert numbers == [(1, 2), (1, 2), (2, 2), (1, 2), (0, math.inf)]


def test_the_budget_counts_expansions():
    game = Tree([[[1]]])
    assert [prove(game, budget).won for budget in (2, 3)] == [None, True]
    with pytest.raises(ValueError, match="at least 1"):
        prove(game, 0)


def test_on_go_it_agrees_with_the_solver():
    results = set()
    for seed in range(12):
        position, target = random_enclosure(seed, most_empty=4)
        found = solve(position, target, method="listing")
        for mover, answer in (
            (WHITE, found.attacker_first),
            (BLACK, found.defender_first),
        ):
            if answer.result in ("dead", "alive") and len(found.region) <= 5:
                start = replace(position, to_move=mover)
                root = prove(LifeOrDeath.posed(start, target, found.region))
                assert root.won == ((answer.result == "dead") == (mover == WHITE)), seed
                results.add(root.won)
    assert results == {True, False}


def test_two_passes_leave_the_target_standing():
    game = LifeOrDeath.posed(draw("OOOOO./XXXXO./...XO."), "A2", "A1 B1 C1")
    assert game.legal_moves() == ["A1", "B1", "C1", "pass"]
    assert game.play("pass").play("pass").outcome() == 1
