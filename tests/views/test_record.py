"""A record as a game to step through."""

import random
from dataclasses import replace

import pytest
from helpers import wild_game
from IPython.core.formatters import DisplayFormatter
from page import Page

from golearn import PASS, Position, read_games
from golearn.records import Note, Record, Variation
from golearn.views import GameBoard, kit

EMPTY = Position.empty(5)
GAME = Record.from_moves(EMPTY, "C3 A1 D4 B2")


def stones(position):
    return [position.colour_at(point) for point in position.board.points]


def after(moves):
    return stones(Record.from_moves(EMPTY, moves).final_position())


@pytest.mark.parametrize("seed", range(3))
def test_each_step_shows_the_records_position(seed):
    steps = list(wild_game(EMPTY, seed, 50))
    page = Page(GameBoard(Record.from_moves(EMPTY, [m for _, m, _ in steps])), False)
    assert len(page.line) == len(steps) + 1
    for number, (_, _, position) in enumerate(steps, start=1):
        assert page.go(number).startswith(f"Move {number}: ")
        assert page.stones() == stones(position)


def test_a_notebook_shows_players_comments_and_the_recorded_result(tmp_path):
    (tmp_path / "a.sgf").write_text(
        "(;SZ[5]PB[<i>Ann]BR[3k]HA[2]AB[bb][dd]RE[B+Resign]C[Before]"
        ";W[cc]C[<b>$1\nand $2]LB[aa:Q];B[];W[];AE[cc])"
    )
    [game] = read_games(tmp_path / "a.sgf")
    forms, _ = DisplayFormatter().format(game)
    assert "application/vnd.jupyter.widget-view+json" in forms
    assert forms["text/plain"] == repr(game)
    page = Page(game, kernel=False)
    assert "&lt;i&gt;Ann (Black, 3k) against White, handicap 2" in page.markup
    assert page.caption == "The record has 3 moves. White to play.\nBefore"
    assert page.go(1) == "Move 1: White plays C3.\n<b>$1\nand $2"
    assert ">Q<" in page.slots["@0"] and "<b>" not in page.markup
    assert page.go(3) == "Move 3: White passes. Result: Black wins by resignation."
    assert "white" not in page.stones()


def test_variations_lead_off_and_back():
    inner = Note("Or here.", variations=[Variation("E5")])
    lines = [Variation("C2 D2 D1", {2: inner}), Variation("pass")]
    page = Page(GameBoard(GAME.annotated({2: Note(variations=lines)})), kernel=False)
    page.go(2)
    assert page.pick("variation 0") == "Variation, move 2: White plays C2."
    assert page.go(page.line[1]) == "Variation, move 3: Black plays D2.\nOr here."
    assert len(page.line) == 3
    page.pick("variation 0")
    assert page.stones() == after("C3 C2 E5")
    page.pick("back")
    assert (page.frame, page.line) == (2, [0, 1, 2, 3, 4])
    assert page.pick("variation 1") == "Variation, move 2: White passes."


def test_playing_on_leaves_the_record_whole():
    game = GAME.annotated({2: Note(variations=[Variation("C2 D2")])})
    page, rng = Page(board := GameBoard(game)), random.Random(0)
    page.go(1)
    page.tap("E1 E2")
    assert page.stones() == stones(board.position) == after("C3 E1 E2")
    assert page.pick("back") == "Move 1: Black plays C3."
    for _ in range(200):
        buttons = [key for key in page.targets() if key[0] != "@"]
        page.pick(rng.choice(rng.choice([buttons, page.targets()])))
        page.go(rng.choice(page.line))
        assert page.stones() == stones(board.position)
    for number, position in enumerate(game.positions()):
        page.go(number)
        assert page.stones() == stones(position)


def test_a_panel_is_filled_for_each_move_and_can_link_to_another():
    def extend(number, frame):
        slots = {**frame.slots, "chance": f"{10 * number}%"}
        return replace(frame, slots=slots, links={**frame.links, "worst": 2})

    panel = [kit.slot("chance"), kit.button("worst", "Worst move")]
    page = Page(GameBoard(GAME, panel=panel, extend=extend))
    page.go(4)
    assert "40%" in page.markup
    page.tap("E1")
    page.pick("worst")
    assert "20%" in page.markup and page.stones() == after("C3 A1")


def test_an_empty_record_and_an_endless_one():
    assert "has 0 moves" in GameBoard(Record.from_moves(EMPTY)).caption
    endless = Record.from_moves(EMPTY, [PASS] * 1001)
    assert set(DisplayFormatter().format(endless)[0]) == {"text/plain", "image/svg+xml"}
    with pytest.raises(ValueError, match="over 1,000 moves"):
        GameBoard(endless)
    with pytest.raises(ValueError, match="has its own moves"):
        GameBoard(GAME, "E5")
