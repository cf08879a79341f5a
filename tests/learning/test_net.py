"""The planes, the three forward passes, the gradients and the saved file."""

import json
import random
import zipfile
from dataclasses import replace

import jax
import networkx
import numpy as np
import pytest
from helpers import draw, wild_game

from golearn import BLACK, PASS, Board, Position, Rules
from golearn.fast.net.boards import Boards
from golearn.learning import PLANES, Examples, Net, learner, planes_of
from golearn.learning.batched import seen_through
from golearn.learning.layers import convolve, forward, random_weights
from golearn.learning.planes import turn, turn_back
from golearn.rules import opponent
from golearn.search.rollouts import is_own_eye

SIMPLE = Rules(ko="simple", komi=6.5)


def positions(columns, rows, seed, every=1):
    start = Position.empty(columns, rows, rules=SIMPLE)
    game = [after for _, _, after in wild_game(start, seed, 3 * columns * rows)]
    return [start, *game][::every]


def opinionated(blocks, seed):
    """Random weights with no zero among them, so that each one matters."""
    rng = np.random.default_rng(seed)
    weights = random_weights(blocks, seed)
    return {
        name: (array + rng.normal(0, 0.05, array.shape)).astype(np.float32)
        for name, array in weights.items()
    }


def test_the_planes_of_a_ko():
    position = draw(".XO./XO.O/.XO./....", rules=SIMPLE).play("C3")
    planes = planes_of(position)
    points = np.array(position.board.lines)

    def marked(name):
        return set(points[planes[:, :, PLANES.index(name)] == 1])

    assert marked("own stones") == {"C4", "D3", "C2"}
    assert marked("own, 1 liberty") == {"C4"}
    assert marked("enemy, 1 liberty") == marked("last move") == {"C3"}
    assert marked("enemy, 3 liberties") == {"A3", "B2"}
    assert marked("forbidden") == {"B3", "A4"}
    assert marked("passed") == set()
    assert planes[0, 0, PLANES.index("komi")] > 0  # White receives it


@pytest.mark.parametrize(("columns", "rows"), [(2, 2), (5, 5), (4, 7), (9, 9), (25, 2)])
def test_the_compiled_board_shows_the_same_planes_and_moves(columns, rows):
    game = positions(columns, rows, seed=columns)
    planes, allowed = Boards.of(game).look()
    points = [point for line in game[0].board.lines for point in line]
    for position, seen, may in zip(game, planes, allowed, strict=True):
        assert np.array_equal(seen, planes_of(position))
        wanted = [position.is_legal(p) and not is_own_eye(position, p) for p in points]
        assert may.tolist() == [*wanted, True]


def test_convolve_is_scipys_correlation():
    from scipy.signal import correlate

    rng = np.random.default_rng(0)
    x, weights = rng.normal(size=(1, 4, 6, 2)), rng.normal(size=(18, 3))
    padded = np.pad(x[0], [(1, 1), (1, 1), (0, 0)])
    for channel in range(3):
        theirs = correlate(padded, weights[:, channel].reshape(3, 3, 2), "valid")
        assert np.allclose(convolve(x, weights)[0, :, :, channel], theirs[:, :, 0])


@pytest.mark.parametrize(("columns", "rows"), [(9, 9), (3, 6), (25, 25), (2, 1)])
def test_numpy_compiled_and_jax_agree(columns, rows):
    weights = opinionated(2, seed=rows)
    planes = np.random.default_rng(rows).normal(size=(3, rows, columns, len(PLANES)))
    planes = (planes * (planes < 0.3)).astype(np.float32)  # zeros, and both signs
    wanted = forward(weights, planes)
    in_jax = jax.jit(lambda w, x: forward(w, x, learner.convolve))(weights, planes)
    for outputs in (Net(weights)(planes), in_jax):
        for found, expected in zip(outputs, wanted, strict=True):
            assert np.allclose(found, expected, atol=1e-4)
    assert wanted.logits.std() > 0.1


def test_gradients_agree_with_finite_differences():
    """JAX's gradient, against the slope of the loss as NumPy works it out."""
    rng = np.random.default_rng(0)
    weights = opinionated(1, seed=0)
    batch = {
        "planes": np.array([planes_of(p) for p in positions(3, 4, seed=0)[3:7]]),
        "policy": rng.dirichlet(np.ones(13), 4),
        "value": np.array([1, -1, 0.3, np.nan]),
        "ownership": rng.uniform(-1, 1, (4, 12)),
    }

    def loss(weights):
        logits, value, ownership = forward(weights, batch["planes"].astype(float))
        logs = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return (
            -(batch["policy"] * logs).sum() / 4
            + np.nansum((value - batch["value"]) ** 2) / 4
            + learner.OWNERSHIP_WEIGHT * ((ownership - batch["ownership"]) ** 2).mean()
        )

    gradient, _ = jax.jit(jax.grad(learner.loss, has_aux=True))(weights, batch)
    for name, array in weights.items():
        direction = rng.normal(size=array.shape)
        up, down = (
            loss(weights | {name: array + h * direction}) for h in (1e-7, -1e-7)
        )
        slope = float((np.array(gradient[name]) * direction).sum())
        assert slope == pytest.approx((up - down) / 2e-7, rel=2e-3), name


def turned_position(position, symmetry):
    names = turn(np.array(position.board.lines)[None], symmetry)[0]
    board = Board.grid(names.shape[1], names.shape[0])
    to = dict(zip(names.ravel(), np.ravel(board.lines).tolist(), strict=True))
    black, white = (frozenset(map(to.get, s)) for s in (position.black, position.white))
    moved = Position(board, black, white, position.to_move, position.rules)
    return moved, to


def test_the_eight_symmetries_differ_and_can_be_undone():
    grid = np.arange(9).reshape(1, 3, 3)
    assert len({turn(grid, symmetry).tobytes() for symmetry in range(8)}) == 8
    oblong = np.arange(6).reshape(1, 2, 3)
    for symmetry in range(8):
        assert np.array_equal(turn_back(turn(oblong, symmetry), symmetry), oblong)


@pytest.mark.parametrize("symmetry", range(8))
def test_a_turned_example_is_the_example_of_the_turned_position(symmetry):
    def example(position, move):
        moves = [*np.ravel(position.board.lines), PASS]
        policy = [[0.75 * (m == move) + 0.25 * (m == PASS) for m in moves]]
        owned = [[float(point in position.black) for point in moves[:-1]]]
        arrays = (planes_of(position)[None], policy, [0.5], owned)
        return Examples(*map(np.array, arrays))

    position = draw("XO.../.X..O/..XO.", rules=SIMPLE)
    moved, to = turned_position(position, symmetry)
    found = example(position, "E1").turned(symmetry).arrays()
    for name, wanted in example(moved, to["E1"]).arrays().items():
        assert np.array_equal(found[name], wanted), name

    net = Net(opinionated(1, seed=0))
    logits, _, ownership = seen_through(symmetry, net, planes_of(position)[None])
    there = net(planes_of(moved)[None])
    order = list(np.ravel(moved.board.lines))
    places = [order.index(to[point]) for point in np.ravel(position.board.lines)]
    assert np.allclose(logits[0], there.logits[0, [*places, -1]])
    assert np.allclose(ownership[0], there.ownership[0, places])


def test_swapping_the_colours_turns_value_and_ownership_round():
    net = Net(opinionated(2, seed=1))
    for before in positions(5, 5, seed=3, every=6):
        position = Position(before.board, before.black, before.white, before.to_move)
        rules = replace(position.rules, komi=-position.rules.komi)
        swapped = Position(
            before.board, before.white, before.black, opponent(before.to_move), rules
        )
        ours, theirs = net.opinion(position), net.opinion(swapped)
        assert ours.policy == theirs.policy
        assert ours.value == -theirs.value != 0
        assert ours.ownership == {p: -share for p, share in theirs.ownership.items()}


@pytest.mark.parametrize("to_move", ["black", "white"])
def test_the_shipped_net_sees_who_has_won(to_move):
    rows = "/".join(["..X..XO.."] * 4 + ["XXXXXXOOO"] + ["..X..XO.."] * 4)
    opinion = Net.shipped().opinion(draw(rows, to_move))
    assert opinion.value > 0.5
    assert opinion.ownership["A9"] > 0.5 > -0.5 > opinion.ownership["J1"]


def test_an_opinion_names_only_moves_that_may_be_played():
    position = draw(".X./XXO/.O.", BLACK)
    policy = Net.random(1, seed=0).opinion(position).policy
    assert set(policy) == {"C3", "A1", "C1", PASS} & set(position.legal_moves())
    assert list(policy.values()) == sorted(policy.values(), reverse=True)
    with pytest.raises(ValueError, match="grids only"):
        Net.random(1).opinion(Position.empty(Board.from_graph(networkx.path_graph(3))))


def test_a_saved_net_comes_back_whole(tmp_path):
    net = Net(opinionated(3, seed=0), {"note": "é"})
    net.save(tmp_path / "a.npz")
    back = Net.load(tmp_path / "a.npz")
    assert back.history == net.history
    assert all(np.array_equal(back.weights[k], v) for k, v in net.weights.items())
    assert [path.name for path in tmp_path.iterdir()] == ["a.npz"]


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    path, net = tmp_path / "net.npz", Net.random(1, seed=0)
    net.save(path)
    whole, rng = path.read_bytes(), random.Random(0)
    refused = 0
    for _ in range(40):
        at = rng.randrange(len(whole))
        path.write_bytes(
            whole[:at] + rng.choice([b"", b"\xff\0\xff" + whole[at + 3 :]])
        )
        try:
            back = Net.load(tmp_path)
        except ValueError as error:
            refused += 1
            assert str(path) in str(error)
        else:
            assert all(
                np.array_equal(back.weights[k], net.weights[k]) for k in net.weights
            )
    assert refused > 30


@pytest.mark.parametrize(
    ("header", "arrays", "cause"),
    [
        ({"format": 2}, {}, "needs a newer golearn"),
        ({"kind": "examples"}, {}, "it holds 'examples'"),
        ({}, {"stem": np.zeros((3, 3))}, "stem should have shape"),
        ({}, {"value": np.full(64, np.nan)}, "finite"),
        ({}, {"extra": np.zeros(1)}, "unknown: extra"),
        ({}, {"value": np.array([print])}, "damaged"),  # pickled
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, header, arrays, cause):
    header = json.dumps({"format": 1, "kind": "net", "about": {}} | header)
    np.savez(tmp_path / "net.npz", header=header, **random_weights(1, 0) | arrays)
    with pytest.raises(ValueError, match=cause):
        Net.load(tmp_path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "net.npz", "w", zipfile.ZIP_DEFLATED, True, 1) as z:
        z.writestr("stem.npy", bytes(51_000_000))
    with pytest.raises(ValueError, match="too large"):
        Net.load(tmp_path)
