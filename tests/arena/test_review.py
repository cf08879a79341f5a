"""Reviews. No test depends on what the shipped net thinks."""

import json
import random
from dataclasses import dataclass, field, replace

import pytest
from helpers import draw, wild_game
from page import Page
from sgfmill import sgf, sgf_moves
from sgfmill.common import format_vertex

from companion.play import PlayRoom
from golearn import BLACK, Position, Rules, read_games
from golearn.arena import review_game
from golearn.cli import main
from golearn.records import Record, RecordWarning
from golearn.search import Analysis, Engine
from golearn.views import ReviewBoard, ReviewUploader

MARKUP = "</script><img src=x onerror=alert(1)>"
GAME = Record.from_moves(Position.empty(5), "C3 B2 D2 B4 D4 A1")


@dataclass
class Scripted:
    """An engine that reads Black's chance off the number of stones, give or take some
    noise. It likes E5, which always keeps the chance as it was."""

    chances: list
    noise: float = 0
    likes: dict = field(default_factory=dict)
    seen: list = field(default_factory=list)
    simulations: int = 0
    seconds: None = None
    resign: bool = True
    seed: int = 0

    def search(self, position):
        self.seen.append((position, self.simulations, self.seed))
        stones = (position.black | position.white) - {"E5"}
        chance = self.chances[len(stones)]
        chance += random.Random(self.seed).uniform(-self.noise, self.noise)
        mean = (2 * chance - 1) * (1 if position.to_move == BLACK else -1)
        move = "E1" if position.colour_at("E5") else self.likes.get(len(stones), "E5")
        return Analysis({move: 1}, {move: mean}, {"A5": 1.0, "A4": -1.0, "A3": 0.0})

    def choose(self, position, found):
        return next(iter(found.visits))

    def line(self, move):
        return [move, "pass", "A2"]


SWINGS = [0.5, 0.5, 0.8, 0.2, 0.25, 0.9, 0.9]  # the fifth move *gains*


def read(tmp_path, text):
    (tmp_path / "game.sgf").write_text(text)
    [game] = read_games(tmp_path / "game.sgf")
    return game


def test_a_loss_is_the_movers_own_and_the_worst_comes_first():
    review = review_game(GAME, Scripted(SWINGS))
    losses = [move.loss for move in review.moves]
    assert losses == pytest.approx([0, 0.3, 0.6, 0.05, 0, 0])
    assert [move.chance for move in review.moves] == pytest.approx(SWINGS[1:])
    named = [(m.number, m.colour, m.move, m.line) for m in review.mistakes]
    assert named == [(3, "black", "D2", ("E5", "E1")), (2, "white", "B2", ("E5", "E1"))]


def test_the_engines_own_move_is_never_a_mistake():
    review = review_game(GAME, Scripted(SWINGS, likes={2: "D2"}))
    assert [move.number for move in review.mistakes] == [2]
    assert (review.moves[2].best, review.moves[2].loss) == ("D2", 0)


def test_nor_is_one_that_it_chooses_only_on_a_closer_look():
    class Wavering(Scripted):
        def choose(self, position, found):
            looks = sum(seen == position for seen, *_ in self.seen)
            wavers = position.last_move == "B2" and looks == 3
            return "D2" if wavers else super().choose(position, found)

    review = review_game(GAME, Wavering(SWINGS))
    assert [move.number for move in review.mistakes] == [2]


def test_noise_is_seldom_named_but_a_real_loss_shows_through_it():
    def named(chances, seed):
        review = review_game(GAME, Scripted(chances, noise=0.15), seed=seed)
        return [move.number for move in review.mistakes]

    assert sum(bool(named([0.5] * 7, seed)) for seed in range(100)) <= 5
    assert sum(3 in named([0.8] * 3 + [0.2] * 4, seed) for seed in range(100)) >= 95


def test_a_long_game_keeps_to_the_budget_and_no_seed_is_used_twice():
    moves = [move for _, move, _ in wild_game(Position.empty(19), 0, 80)]
    engine = Scripted([0.2, 0.8, 0.8, 0.2] * 30)
    review = review_game(Record.from_moves(Position.empty(19), moves), engine, seed=0)
    _, simulations, seeds = zip(*engine.seen, strict=True)
    assert len(review.mistakes) == 6
    assert sum(simulations) == pytest.approx(300_000, rel=0.01)
    assert len(set(seeds)) == len(seeds)
    assert "very little. On 19x19" in review.caveats[-1]


@pytest.mark.parametrize(
    ("facts", "komi", "assumed"),
    [
        ("RU[Chinese]KM[7.5]", 7.5, ""),
        ("RU[Japanese]KM[6.5]", 7.5, ""),
        ("RU[Chinese]KM[0.5]HA[2]AB[aa][bb]", 2.5, ""),
        ("KM[7.5]", 7.5, "no rules, so it is counted as Chinese"),
        ("RU[Chinese]", 0, "no komi"),
    ],
)
def test_the_engine_counts_by_the_records_rules(tmp_path, facts, komi, assumed):
    engine = Scripted([0.5] * 9)
    moves = ";W[cc];B[dd]" if "HA" in facts else ";B[cc];W[dd]"
    review = review_game(read(tmp_path, f"(;SZ[5]{facts}{moves})"), engine)
    assert {(p.rules.scoring, p.rules.komi) for p, *_ in engine.seen} == {
        ("area", komi)
    }
    assert len(review.caveats) == 1 + bool(assumed)
    assert assumed in review.caveats[0]


def test_rollouts_name_the_move_that_lets_a_group_die():
    """Black wins by living at B1. After C1, White kills."""
    rows = ".O.OX.X/OOOOXX./.O.OX.X/OOOOXXX/OOOOOOX/XXXXOOX/...XOOX"
    start = draw(rows, rules=Rules(komi=-11.5))
    game = Record.from_moves(start, "C1 B1")
    review = review_game(game, Engine(), effort=0.1, seed=0)
    [mistake] = review.mistakes
    assert (mistake.number, mistake.best) == (1, "B1")
    assert mistake.loss > 0.7
    assert review.moves[-1].ownership["A2"] < -0.7


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (5, 3), (6, 6), (10, 3)])
def test_any_game_gets_a_sound_review_which_its_seed_repeats(size):
    start = Position.empty(*size, rules=Rules(komi=0.5))
    moves = [move for _, move, _ in wild_game(start, 1, 14)]
    game = Record.from_moves(start, [*moves, "pass", "pass"])
    review = review_game(game, effort=0.01, seed=3)
    assert review == review_game(game, effort=0.01, seed=3)
    for move, (before, _) in zip(review.moves, game.replay(), strict=True):
        assert 0 <= move.loss <= 1 and 0 <= move.chance <= 1
        assert before.is_legal(move.best)
        for step in move.line:
            before = before.play(step)
    assert Page(ReviewBoard(review)).go(1).startswith("Move 1")


def test_a_move_out_of_turn_is_its_players_and_warns_once(tmp_path):
    game = read(tmp_path, "(;SZ[5]KM[7.5];B[cc];B[dd];W[bb])")
    with pytest.warns(RecordWarning) as caught:
        review = review_game(game, Scripted([0.9, 0.9, 0.1, 0.1]))
        ReviewBoard(review).save(tmp_path / "out.sgf")
    assert len(caught) == 1
    assert [(move.number, move.colour) for move in review.mistakes] == [(2, "black")]


def test_the_board_leads_to_each_mistake_and_its_better_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = ReviewBoard(review_game(GAME, Scripted(SWINGS)))
    page = Page(board, kernel=False)
    assert "2 clear mistakes in 6 moves" in page.markup
    assert page.caption.startswith("Move 3: Black plays D2.\nA mistake.")
    said = page.pick("mistake 2")
    assert "White's winning chance is 20%, where E5 would have made it 50%" in said
    marks = [page.slots[f"@{index} is"] for index in (0, 5, 10, 4, 16)]
    assert marks == [
        "empty 1.0",
        "empty -1.0",
        "empty ",
        "empty triangle",
        "white cross",
    ]
    assert page.pick("variation 0") == "Variation, move 2: White plays E5."
    assert page.pick("back") == said
    assert "only its own moves" in page.tap("A5")
    page = Page(board)
    assert page.pick(".sgf") == "Saved as review-1.sgf."
    assert page.pick(".sgf") == "Saved as review-2.sgf."


def test_sgfmill_reads_the_annotated_game(tmp_path):
    game = replace(GAME, black="Ann] \\", white="本因坊")
    ReviewBoard(review_game(game, Scripted(SWINGS))).save(tmp_path / "out.sgf")
    theirs = sgf.Sgf_game.from_bytes((tmp_path / "out.sgf").read_bytes())
    assert [theirs.get_player_name(c) for c in "bw"] == [game.black, game.white]
    _, plays = sgf_moves.get_setup_and_moves(theirs)
    assert [format_vertex(point) for _, point in plays] == [m for _, m in game.moves]
    nodes = theirs.get_main_sequence()
    assert "Move 3, Black D2" in nodes[0].get("C")
    assert nodes[1].get("C") == "Black's winning chance: 50%."
    played, better = nodes[2]
    assert played.get("C").startswith("A mistake. Black's winning chance is 20%")
    assert (better.get_move(), better[0].get_move()) == (("b", (4, 4)), ("w", (0, 4)))
    assert (nodes[-1].get("TB"), nodes[-1].get("TW")) == ({(4, 0)}, {(3, 0)})


def test_the_page_works_from_a_file_and_text_stays_text(browser, tmp_path):
    game = replace(GAME, source="<img src=x>.sgf", black=MARKUP, rules=MARKUP)
    ReviewBoard(review_game(game, Scripted(SWINGS))).save(tmp_path / "out.html")
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.set_offline(True)
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "out.html").as_uri())
        page.wait_for_selector(".gl-page")
        page.get_by_role("button", name="Move 2, White B2").click()
        assert "White plays B2" in page.locator(".gl-say").text_content()
        assert MARKUP in page.locator(".gl-task").first.text_content()
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [url for url in asked if not url.startswith(("file:", "blob:"))] == []


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "good": "(;SZ[5]KM[0.5];B[cc];W[aa];B[];W[bb])",
        "empty": "(;SZ[9])",
        "two": "(;SZ[5];B[cc])(;SZ[5];B[cc])",
        "long": f"(;SZ[5]{';B[];W[]' * 501})",
        "choked": "(;SZ[2]AB[aa]AW[ab][ba];B[])",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.sgf").write_text(text)
    return lambda line: (main(["review", *line.split()]), *capsys.readouterr())


def test_the_command(run, tmp_path):
    status, out, err = run("good.sgf --effort 0.01 --json --report r.html --sgf r.sgf")
    moves = json.loads(out)["moves"]
    played = [(move["number"], move["move"]) for move in moves]
    assert (status, played) == (0, [(1, "C3"), (2, "A5"), (3, "pass"), (4, "B4")])
    assert all(move["best"] and 0 <= move["loss"] <= 1 for move in moves)
    assert "counted as Japanese" in err
    assert "A review of good.sgf" in (tmp_path / "r.html").read_text("utf-8")
    assert len(next(read_games("r.sgf")).comments) == 5
    assert " in 4 moves." in run("good.sgf --effort 0.01")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("empty.sgf", "empty.sgf: it has no moves to review"),
        ("two.sgf", "two.sgf: holds 2 games"),
        ("long.sgf", "long.sgf: a review takes at most 1,000 moves"),
        ("choked.sgf", "choked.sgf: the position has a chain with no liberty"),
        ("absent.sgf", "absent.sgf: No such file"),
        ("good.sgf --effort nan", "effort must be 0.01 to 50"),
        ("good.sgf --sgf ./good.sgf", "that is the game itself"),
        ("good.sgf --report good.sgf", "must end in .html"),
        ("good.sgf --sgf no/where.sgf", "its folder does not exist"),
    ],
)
def test_the_command_refuses_in_one_line(run, line, cause):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_uploads():
    uploader = ReviewUploader(effort=0.01)

    def upload(name, data):
        uploader._upload._receive(None, {"start": 0}, [data])
        files = [{"name": name, "size": len(data)}]
        uploader._upload._receive(None, {"files": files}, [])
        return uploader._status.value

    assert "&lt;b&gt;.sgf: it has no moves to review" in upload("<b>.sgf", b"(;SZ[9])")
    assert "larger than the limit of 2 MB" in upload("a.sgf", b" " * 2_000_001)
    assert uploader.board is None
    twice = b"(;SZ[5];B[cc];B[bb])"
    assert "moves twice in a row" in upload("a.sgf", twice)
    first = uploader.board
    assert "Not reviewed: a.sgf" in upload("a.sgf", b"")
    assert uploader.children[-1] is first
    upload("a.sgf", twice)
    second = uploader.board
    upload("a.sgf", twice)
    assert len({id(first), id(second), id(uploader.board)}) == 3


def test_a_game_just_played_is_reviewed():
    room = PlayRoom()
    room.reviewer._effort = 0.01
    [button] = [
        child
        for child in room.children
        if getattr(child, "description", "") == "Review this game"
    ]
    button.click()
    assert "this game: it has no moves to review" in room.reviewer._status.value
    room.handicap.value = 2
    room.new_game()
    room.board.think(3)
    button.click()
    game = room.reviewer.board.review.game
    assert (len(game.moves), game.komi) == (4, 2.5)
    assert game.final_position().black == room.board.position.black
