"""The widgets of "Learning from examples"."""

import re

import numpy as np
import pytest
from helpers import draw
from page import Page

from golearn import Board, Position
from golearn.learning import Net
from golearn.views import ConvolutionStepper, GradientStepper, NetExplorer

NET = Net.random(1, seed=0)
CORNER = draw("OX.../...../..X../...../.....")
TWO = [[2, 1], [0, -1]], [1, -1]


def said(widget):
    return [frame.say.replace("\N{MINUS SIGN}", "-") for frame in widget._film.values()]


def test_the_first_two_steps_are_those_worked_by_hand():
    start, slopes, first, more_slopes, second = said(GradientStepper(*TWO, steps=2))
    assert start.endswith("The loss is 1.")
    assert slopes.endswith("(-2, -2).")
    assert first.endswith("from 1 to 0.4, with weights (0.2, 0.2).")
    assert more_slopes.endswith("(-0.8, -1.2).")
    assert second.endswith("with weights (0.28, 0.32).")


@pytest.mark.parametrize("seed", range(3))
def test_descent_ends_at_the_least_squares_weights(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(8, 2)), rng.choice([-1, 1], 8)
    last = said(GradientStepper(x, y, [0.2], steps=100))[-1]
    weights = re.search(r"weights \((.*), (.*)\)", last).groups()
    assert np.allclose(np.float64(weights), np.linalg.lstsq(x, y)[0], atol=0.01)


def test_a_run_that_blows_up_says_so_and_stops():
    captions = said(GradientStepper(*TWO, [50], steps=100))
    assert len(captions) < 5
    assert captions[-1].endswith("They have left the map.")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: GradientStepper([[1, 2, 3]], [1]), "two features"),
        (lambda: GradientStepper([[1, 2], [2, 4]], [1, -1]), "a multiple"),
        (lambda: GradientStepper(*TWO, [np.nan]), "finite"),
        (lambda: GradientStepper(*TWO, steps=101), "1 to 100"),
        (lambda: ConvolutionStepper(CORNER, [1, 2, 3]), "three rows"),
        (lambda: ConvolutionStepper(Position.empty(19), np.eye(3)), "81 points"),
        (lambda: NetExplorer(Position.empty(Board.cube(2)), NET), "grids only"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_the_filters_sums_are_scipys():
    from scipy.signal import correlate2d

    weights = np.arange(9).reshape(3, 3) - 3
    stones = [[-1, 1, 0, 0], [0, 1, -1, 0], [1, 0, 0, -1]]
    captions = said(ConvolutionStepper(draw("OX../.XO./X..O"), weights))
    sums = [int(re.search(r"add up to (-?\d+)", say)[1]) for say in captions]
    assert sums == correlate2d(stones, weights, "same").ravel().tolist()


def test_any_board_can_be_set_up_and_undone():
    explorer = NetExplorer(CORNER, NET)
    page = Page(explorer)
    assert page.tap("A4").startswith("Black plays A4 and captures 1 stone. White to")
    page.pick("tool white")
    assert page.tap("A5") == "Not allowed. The chain at A5 would have no liberty."
    page.tap("C3 E1")
    page.pick("tool erase")
    page.tap("B5")
    page.pick("turn")
    position = explorer.position
    assert (position.black, position.white) == ({"A4"}, {"C3", "E1"})
    assert (position.to_move, position.last_move) == ("black", None)

    page.pick("clear")
    assert not any(page.stones())
    page.pick("undo")
    assert explorer.position == position
    for _ in range(5):
        page.pick("undo")
    assert explorer.position == CORNER
    assert "undo" not in page.targets()


def test_the_recording_has_both_views_for_both_sides():
    page = Page(NetExplorer(CORNER, NET), kernel=False)
    assert page.pick("turn").startswith("White to play. The policy")
    assert page.pick("view ownership").startswith("White to play. A larger square")
    assert page.tap("E1").startswith("Without Python")


def test_a_net_that_was_taught_no_value_shows_none():
    policy_only = Net({**NET.weights, "value": np.zeros_like(NET.weights["value"])})
    page = Page(NetExplorer(CORNER, policy_only))
    assert "value" not in page.caption
    assert "view ownership" not in page.targets()
