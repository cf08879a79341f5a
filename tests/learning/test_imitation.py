"""Examples from records, windows of them, and the score of a net's guesses."""

import numpy as np
import pytest
from helpers import wild_game

from golearn import PASS, Position, Rules
from golearn.learning import PLANES, Examples, Net, planes_of
from golearn.learning.imitation import examples_of, guesses, windows_of
from golearn.network.prediction import SIZE, score
from golearn.records import Record, read_games

FORBIDDEN = PLANES.index("forbidden")


def random_record(columns, rows, seed):
    start = Position.empty(columns, rows, rules=Rules(ko="simple", komi=6.5))
    game = wild_game(start, seed, 2 * columns * rows)
    return Record.from_moves(start, [after.last_move for _, _, after in game])


def parsed(tmp_path, text):
    (tmp_path / "game.sgf").write_text(text)
    return next(read_games(tmp_path / "game.sgf"))


@pytest.mark.parametrize("seed", range(4))
def test_each_example_is_a_position_and_the_move_played_in_it(seed):
    game = random_record(5, 7, seed)
    examples = examples_of(game)
    moves = [*(point for line in game.board.lines for point in line), PASS]
    assert len(examples) == len(game.moves)
    for row, (before, after) in enumerate(game.replay()):
        assert np.allclose(examples.planes[row], planes_of(before))
        assert examples.policy[row].tolist() == [m == after.last_move for m in moves]
    assert np.isnan(examples.value).all() and np.isnan(examples.ownership).all()


def test_the_value_is_the_movers_and_a_handicap_is_on_the_board(tmp_path):
    game = parsed(tmp_path, "(;SZ[5]HA[2]AB[bb][dd]RE[W+R];W[cc];B[cb];W[])")
    examples = examples_of(game)
    assert examples.value.tolist() == [1, -1, 1]
    assert examples.planes[0, :, :, PLANES.index("enemy stones")].sum() == 2


@pytest.mark.parametrize(
    "fault", [";B[dd]", ";W[ba]", ";W[aa]", ";AB[ee];W[dd]"], ids=str
)
def test_examples_stop_at_the_first_fault(tmp_path, fault):
    game = parsed(tmp_path, f"(;SZ[5];B[ba];W[cc];B[ab]{fault};B[de])")
    assert len(examples_of(game)) == 3


def test_a_game_with_no_moves_gives_nothing():
    nothing = examples_of(Record.from_moves(Position.empty(5)))
    assert len(windows_of(nothing, 3, np.random.default_rng(0))) == 0
    assert guesses(Net.random(1, seed=0), nothing) == (0, 0, 0)


def numbered(count, rng):
    """Boards of 7 by 9 whose first plane numbers the points, with random moves."""
    planes = np.zeros((count, 7, 9, len(PLANES)), np.float32)
    planes[..., 0] = np.arange(63).reshape(7, 9)
    moves = rng.integers(64, size=count)
    planes[..., 1] = moves[:, None, None]
    return Examples(planes, np.eye(64)[moves], np.ones(count), np.ones((count, 63)))


def test_a_window_holds_its_move_and_forbids_only_its_cut_sides():
    rng = np.random.default_rng(0)
    windows = windows_of(numbered(2000, rng), 5, rng)
    points = windows.planes[..., 0].astype(int)
    played = points.reshape(-1, 25)[windows.policy[:, :-1] == 1]
    assert (played == windows.planes[:, 0, 0, 1]).all()
    assert set(played) == set(range(63))
    for square, planes in zip(points, windows.planes, strict=True):
        top, left = divmod(square[0, 0], 9)
        assert (square == np.arange(63).reshape(7, 9)[top:, left:][:5, :5]).all()
        cut = np.zeros((5, 5), bool)
        cut[0] |= top > 0
        cut[-1] |= top < 2
        cut[:, 0] |= left > 0
        cut[:, -1] |= left < 4
        assert (planes[..., FORBIDDEN] == cut).all()
    assert np.isnan(windows.value).all() and np.isnan(windows.ownership).all()


def test_moves_that_are_equally_likely_stay_so_in_a_window():
    rng = np.random.default_rng(0)
    windows = windows_of(numbered(20_000, rng), 5, rng)
    corner = windows[windows.planes[:, 0, 0, 0] == 0]
    counts = corner.policy[:, :-1].sum(axis=0).reshape(5, 5)[:4, :4]
    chi_squared = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
    assert chi_squared < 37.7  # one chance in a thousand, with 15 degrees of freedom


@pytest.mark.parametrize("size", [2, 8])
def test_a_window_must_fit(size):
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match="size must be 3 to 7"):
        windows_of(numbered(1, rng), size, rng)


def test_a_net_with_no_opinion_scores_as_the_uniform_table_does():
    weights = dict(Net.random(1, seed=0).weights)
    weights["policy"] = np.zeros_like(weights["policy"])
    games = [random_record(7, 7, seed) for seed in range(3)]
    expected = score(games, {"uniform": np.ones((SIZE, SIZE + 1))})["uniform"]
    found = [guesses(Net(weights), examples_of(game)) for game in games]
    assert np.allclose(found, expected)


def test_guesses_agree_with_the_nets_opinions():
    net = Net.random(1, seed=1)
    start = Position.empty(5)
    for first in ("A1", "C3", "D2"):
        policy = net.opinion(start).policy
        chance = policy[first] / (1 - policy[PASS])
        found = guesses(net, examples_of(Record.from_moves(start, [first, PASS])))
        assert found.moves == 1
        assert found.bits == pytest.approx(-np.log2(chance), abs=1e-4)
    after = start.play("B2").play("D3")
    best, second = [move for move in net.opinion(after).policy if move != PASS][:2]
    for move, right in ((best, 1), (second, 0)):
        examples = examples_of(Record.from_moves(start, ["B2", "D3", move]))
        assert guesses(net, examples[np.array([2])]).right == right
