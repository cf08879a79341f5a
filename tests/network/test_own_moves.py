"""One player's moves, and the report on them."""

import json
import re
import shlex
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from helpers import ROOT, wild_game

from golearn import PASS, Position, read_games
from golearn.cli import main
from golearn.network import (
    PLAQUETTES,
    build_network,
    bulk,
    load_network,
    plaquette,
    read_network,
    save_network,
)
from golearn.network.links import links, stones_played
from golearn.records import RecordError, to_sgf
from golearn.records.files import find_files
from golearn.views import ReportUploader, show_report

ZOE = "Zoë <b>O'Neil"
PAIRINGS = [(ZOE, "Bob"), ("Cy", ZOE), ("Bob", "ZOE\u0308  <b>o'neil"), (ZOE, "")]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_BYTES", 500)
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "games").mkdir()
    for seed, (black, white) in enumerate(PAIRINGS):
        moves = [PASS, "D4", *(m for _, m, _ in wild_game(start(), seed, 70))]
        data = to_sgf(Position.empty(7), moves, PB=black, PW=white)
        (folder / f"{seed}.sgf").write_bytes(data)
    return folder


def start():
    return Position.empty(7).play(PASS).play("D4")


def text(html):
    return unescape(re.sub("<[^>]*>", "", html))


def run(capsys, *arguments):
    status = main(["network", *arguments])
    return status, *capsys.readouterr()


def upload(uploader, files):
    uploader._upload.value = [{"name": n, "content": data} for n, data in files.items()]
    return text(uploader._report.value)


def test_only_the_players_moves_and_answers_are_counted(folder):
    played, weights = np.zeros(len(PLAQUETTES)), np.zeros([len(PLAQUETTES)] * 2)
    games = list(read_games(folder))
    for game, side in zip(games, ["black", "white", "white", "black"], strict=True):
        stones = stones_played(game)
        colours = [colour for colour, move in game.moves if move != PASS]
        own = [s for s, colour in zip(stones, colours, strict=True) if colour == side]
        for stone in own:
            played[stone.vertex] += 1
        for move, answer in links(stones):
            weights[answer.vertex, move.vertex] += any(answer is s for s in own)
    name = ZOE.upper()
    for network in (
        build_network(games, player=name),
        read_network(folder, player=name),
    ):
        assert (network.games, network.players) == (4, (ZOE,))
        assert np.array_equal(network.played, played)
        assert np.array_equal(network.weights, weights)


def test_the_two_players_of_a_game_add_up_to_it(folder):
    games = list(read_games(folder / "0.sgf"))
    whole = build_network(games)
    parts = build_network(games, player=ZOE) + build_network(games, player="bob")
    for name in ("played", "captures", "ko_captures", "weights"):
        assert np.array_equal(getattr(parts, name), getattr(whole, name))
    alone = build_network([replace(games[0], white=ZOE)], player=ZOE)
    assert (alone.games, alone.moves) == (1, whole.moves)


def test_a_saved_network_remembers_whose_it_is(folder, capsys):
    assert run(capsys, "games", "--player=bob", "--save=bob.npz")[0] == 0
    assert load_network("bob.npz").players == ("Bob",)
    status, out, _ = run(capsys, "bob.npz", "games", "--player=BOB", "--json")
    assert (status, json.loads(out)["games"]) == (0, 4)
    status, _, err = run(capsys, "bob.npz", "--player=Cy")
    assert status == 1 and "cannot be split by player" in err
    old = load_network(ROOT / "tests/releases/0.1.0/network.npz")
    assert old.players == (None,)
    bob = read_network(folder, distance=old.distance, player="Bob")
    save_network(old + bob, "mixed.npz")
    report = text(show_report(load_network("mixed.npz")).markup)
    assert "counts the moves of both sides and Bob" in report


def test_a_name_in_every_game_is_offered_as_it_must_be_typed(folder, capsys):
    _, _, err = run(capsys, "games", "--json")
    [flag] = re.findall("in every game: (.*) counts", err)
    assert shlex.split(flag) == [f"--player={ZOE}"]
    _, out, err = run(capsys, "games", "--player=Cy", "--json")
    assert json.loads(out)["games"] == 1
    assert "left out 3 of the 4 games" in err and "every game" not in err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Bobb", "named 'Bobb'; did you mean 'Bob'?"),
        ("neil", f"did you mean {ZOE!r}?"),
        ("Wu", f"the commonest names are {ZOE!r}, 'Bob', 'Cy'"),
        ("", "named ''; the commonest"),
    ],
)
def test_an_unknown_player(folder, capsys, name, words):
    status, out, err = run(capsys, "games", f"--player={name}", "--report=a.html")
    assert (status, out, err.count("\n")) == (1, "", 1) and words in err
    assert not (folder.parent / "a.html").exists()
    with pytest.raises(RecordError, match=re.escape(words)):
        build_network(read_games(folder), player=name)


def test_an_empty_record(folder, capsys):
    (folder / "new.sgf").write_text("(;SZ[19])")
    _, _, err = run(capsys, "games/new.sgf", "--report=a.html")
    assert "games/new.sgf: no moves, so nothing to measure" in err
    assert "nothing to compare" in (folder.parent / "a.html").read_text("utf-8")
    assert "name no players" in run(capsys, "games/new.sgf", "--player=Bob")[2]
    assert "a.sgf: the file is empty" in upload(ReportUploader(), {"a.sgf": b""})
    assert "nothing to compare" in upload(ReportUploader(), {"a.sgf": b"(;SZ[19])"})
    empty_zip = b"PK\5\6" + bytes(18)
    assert "no SGF files in it" in upload(ReportUploader(), {"a.zip": empty_zip})


def test_every_place_holds_its_shape(folder):
    task = bulk.Task(player=ZOE, places=True)
    network, _, _, sightings = bulk.survey(find_files(folder), task)
    assert sorted(sightings.places) == np.flatnonzero(network.played).tolist()
    positions = {game.source: game.positions() for game in read_games(folder)}
    for vertex, places in sightings.places.items():
        assert len({game.source for game, _ in places}) == min(
            sightings.games[vertex], 3
        )
        for game, number in places:
            before = positions[game.source][number - 1]
            assert plaquette(before, game.moves[number - 1].move) == PLAQUETTES[vertex]


def test_a_report_points_to_a_habit_of_the_player_and_not_of_the_opponent(
    folder, capsys
):
    (habit := folder.parent / "habit").mkdir()
    for n, far in enumerate(["K10", "K11", "K12", "K13"]):
        moves = f"A1 {far} A19 D4 T1 D16 T19 Q4".split()
        data = to_sgf(Position.empty(19), moves, PB=ZOE, PW="Bob")
        (habit / f"{n}.sgf").write_bytes(data)
    run(capsys, "habit", "--player=Bob", "--report=bob.html")
    assert "in the corner" not in (folder.parent / "bob.html").read_text("utf-8")
    run(capsys, "habit", f"--player={ZOE}", "--report=zoe.html")
    html = (folder.parent / "zoe.html").read_text("utf-8")
    report = text(html)
    assert f"only the moves of {ZOE}: 4 games, with 16 moves" in report
    assert "It is a move in the corner with no stone around it: 16 times" in report
    assert "It comes up in 4 of 4 games" in report
    assert "2.sgf, move 1: Black plays A1." in report
    assert html.count('class="gl-board"') == 3 and "<b>" not in html


def test_the_uploader_offers_the_players(folder):
    uploader = ReportUploader()
    report = upload(
        uploader, {p.name: p.read_bytes() for p in sorted(folder.iterdir())}
    )
    assert "the moves of both sides" in report and f"{ZOE} is in every game" in report
    assert "not 19x19 in 4 games" in report
    _, menu, _ = uploader.children
    assert [name for _, name in menu.options] == [None, ZOE, "Bob", "Cy"]
    menu.index = 2
    assert "only the moves of Bob: 2 games" in text(uploader._report.value)
    assert uploader.network.moves == read_network(folder, player="Bob").moves
    upload(uploader, {"a.sgf": b"?"})
    assert menu not in uploader.children and uploader.network is None


def test_an_oversized_upload_is_refused_before_it_is_sent(browser):
    page = browser.new_page()
    script = """async (source) => {
        const file = new Blob([source], { type: "text/javascript" });
        const module = await import(URL.createObjectURL(file));
        window.sent = 0;
        const model = { get: () => 1, send: () => window.sent++ };
        module.default.render({ model, el: document.body });
    }"""
    page.evaluate(script, ReportUploader()._upload._esm)
    file = {"name": "a.zip", "mimeType": "application/zip", "buffer": bytes(1_000_001)}
    page.set_input_files("input", file)
    page.get_by_text("Not uploaded: that is 2 MB, and the limit is 1 MB").wait_for()
    assert page.evaluate("window.sent") == 0
    page.close()
