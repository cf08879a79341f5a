import random
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from golearn import Position
from golearn.arena import gtp
from golearn.arena.clock import Clock
from golearn.arena.gtp import COMMANDS, serve
from golearn.search import Engine


def talk(script, player=None):
    answers = []
    for piece in serve(player or Engine(200, seed=0), script.split(";")):
        if answers and not answers[-1].endswith("\n\n"):  # an analysis comes in lines
            answers[-1] += piece
        else:
            answers.append(piece)
    assert all(a.endswith("\n\n") and "\n\n" not in a[:-1] for a in answers)
    return [answer.strip() for answer in answers]


def numbered(name):
    """The answers to the numbered commands of a script. None may be refused."""
    script = (Path(__file__).parent / "gtp" / f"{name}.gtp").read_text()
    answers = talk(script.replace("\n", ";"))
    assert all(answer[0] == "=" for answer in answers)
    return [answer[3:] for answer in answers if answer[1:2].isdigit()]


class Spy(Engine):
    """It passes, and notes the komi and the time that it was given."""

    def __call__(self, position):
        self.komi = position.rules.komi
        return "pass"


def test_the_required_commands_and_the_form_of_a_line():
    required = "protocol_version name version known_command list_commands quit "
    required += "boardsize clear_board komi play genmove"
    assert set(required.split()) <= set(talk("list_commands")[0][2:].split())
    script = (
        "7 protocol_version # why not;;  \t;\tknown_command\tundo\r;8 dance;quit;name"
    )
    assert talk(script) == ["=7 2", "= true", "?8 unknown command", "="]


@pytest.mark.parametrize(
    ("script", "last"),
    [
        ("boardsize 26", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("boardsize 9:26", "? unacceptable size"),
        ("boardsize 9:9:9", "? syntax error"),
        ("boardsize 9 13;play b J13", "="),
        ("boardsize 9:13;clear_board;play b K1", "? illegal move"),
        ("rectangular_boardsize 3 1;komi 0;genmove b", "= B1"),
        ("known_command kgs-genmove_cleanup", "= true"),
        ("kgs-rules new_zealand;kgs-game_over", "="),
        ("kgs-time_settings byoyomi 60", "? syntax error"),
        ("boardsize 3;place_free_handicap 9", "? invalid number of stones"),
        ("loadsgf ~nobody/x", "? cannot load file"),
        ("loadsgf ~no-such-user/x", "? cannot load file"),
        ("loadsgf -", "? cannot load file"),
        ("loadsgf " + "x" * 300, "? cannot load file"),
        ("komi nan", "? syntax error"),
        ("play b", "? syntax error"),
        ("play red A1", "? syntax error"),
        ("boardsize 5;play b F1", "? illegal move"),
        ("play b A1;play W a1", "? illegal move"),
        ("play b A2;play b B1;play w A1", "? illegal move"),
        (
            "play b A2;play w B2;play w C1;play b B1;play w A1;play b B1",
            "? illegal move",
        ),
        ("undo", "? cannot undo"),
        ("play b A1;undo;play w A1", "="),
        ("play b pass;play w PASS;play b A1", "="),
        ("fixed_handicap 1", "? invalid number of stones"),
        ("play b A1;fixed_handicap 2", "? board not empty"),
        ("set_free_handicap A1 A1", "? bad vertex list"),
        ("set_free_handicap A1 B7;play w B7", "? illegal move"),
        ("boardsize 3;place_free_handicap 2", "= A2 C2"),
        ("boardsize 3;komi 0.5;genmove b", "= B2"),
        ("boardsize 3;reg_genmove b;undo", "? cannot undo"),
        ("loadsgf nowhere.sgf", "? cannot load file"),
        ("run name", "? unknown command"),
    ],
)
def test_answers(script, last):
    assert talk(script)[-1] == last


def test_handicap_scores_and_dead_stones_agree_with_gnu_go(gnugo):
    walls = [f"play b D{n};play w E{n}" for n in range(1, 8)]
    script = ";".join(["boardsize 7;komi 2.5", *walls, "play w A7;play b A6;play b G1"])
    script += ";play w F1;play w F2;play w F5;play b B3"
    other = gnugo("--chinese-rules")
    for command in script.split(";"):
        other.ask(command)
    for question in ("final_score", "final_status_list dead"):
        ours = talk(f"{script};{question}")[-1]
        assert set(ours[2:].split()) == set(other.ask(question).split())
    other.ask("boardsize 19")
    ours = talk("fixed_handicap 7")[0][2:]
    assert set(ours.split()) == set(other.ask("fixed_handicap 7").split())


def test_loadsgf(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[3]KM[2];B[bb];W[aa])")
    answers = talk(f"loadsgf {tmp_path}/a.sgf 2;play w A3;undo;final_score")
    assert answers == ["=", "=", "=", "= B+7"]


def test_rectangles_and_suicide():
    assert numbered("rect") == ["", "", ""]
    assert numbered("suicide") == [""]
    script = "boardsize 4 2;play b A1;play w A2;play w B2;play w C1;play b B1;showboard"
    assert "X" not in talk(script)[-1]


def test_a_free_handicap_has_as_many_stones_as_asked():
    counts = [len(set(answer.split())) for answer in numbered("free-handicap")]
    assert counts == [12, 5, 5, 3, 2]
    rng = random.Random(0)
    for _ in range(40):
        columns, rows = rng.randint(1, 12), rng.randint(3, 12)
        stones = rng.randrange(2, columns * rows)
        answer = talk(f"boardsize {columns} {rows};place_free_handicap {stones}")[-1]
        assert len(set(answer[2:].split())) == stones
    spread = talk("place_free_handicap 17")[0][2:].split()
    assert not [p for p in spread if p[0] in "ABST" or int(p[1:]) in (1, 2, 18, 19)]


def test_area_rules_give_white_a_point_a_handicap_stone(gnugo):
    other = gnugo("--chinese-rules")
    script = (Path(__file__).parent / "gtp" / "handicap-score.gtp").read_text()
    theirs = [other.ask(line.removeprefix("1 ")) for line in script.splitlines()]
    assert numbered("handicap-score") == theirs[-1:] == ["W+1.5"]


def test_prisoners_count_under_japanese_rules(gnugo):
    walls = [f"play b D{n};play w E{n}" for n in range(1, 8)]
    script = ";".join(["boardsize 7;komi 2.5", *walls, "play w A7;play b A6;play b B7"])
    script += ";play b G1;play w F1;play w F2;play w F5;play b B3;play w A1;play b A2"
    script += ";play w pass;play b C5"  # a stone in its own territory
    other = gnugo("--japanese-rules")
    for command in script.split(";"):
        other.ask(command)
    ours = talk(f"kgs-rules japanese;{script};final_score")[-1]
    assert ours == f"= {other.ask('final_score')}" != talk(f"{script};final_score")[-1]


@pytest.mark.parametrize(
    ("session", "record", "score"),
    [
        ("chinese", "RU[Japanese]", "W+0.5"),
        ("japanese", "RU[Chinese]", "W+1.5"),
        ("japanese", "RU[AGA]", "W+0.5"),
        ("japanese", "RU[NZ]", "B+0.5"),
        ("chinese", "RU[our club's]", "W+1.5"),
        ("japanese", "", "W+0.5"),
    ],
)
def test_a_record_is_counted_under_its_own_rules(tmp_path, session, record, score):
    moves = "W[db];B[bc];W[dc];B[ba];W[dd];B[be];W[da];B[ca];W[de];B[cb];W[cd];B[cc]"
    game = f"(;SZ[5]{record}HA[2]KM[0.5]AB[bb][bd];{moves};W[ce];B[];W[])"
    (tmp_path / "a.sgf").write_text(game)
    script = f"kgs-rules {session};loadsgf {tmp_path}/a.sgf;final_score"
    assert talk(script)[-1] == f"= {score}"


@pytest.mark.parametrize(
    ("script", "komi"),
    [
        ("fixed_handicap 4", 4.5),
        ("fixed_handicap 4;clear_board", 0.5),
        ("kgs-rules aga;boardsize 9;place_free_handicap 4", 3.5),
        ("kgs-rules new_zealand;set_free_handicap A1 B2", 0.5),
        ("kgs-rules nonsense;set_free_handicap A1 B2", 2.5),
        ("kgs-rules japanese;play b D4;play b Q16;play b D16", 3.5),
        ("kgs-rules japanese;play b A2;play w A1;play b B1", 1.5),
    ],
)
def test_the_engine_plays_to_the_komi_that_will_decide_the_game(script, komi):
    talk(f"komi 0.5;{script};genmove w", spy := Spy())
    assert spy.komi == komi


def test_statuses_come_one_chain_a_line():
    walls = [f"play b C{n};play w D{n}" for n in range(1, 7)]
    script = ";".join(["boardsize 6", *walls, "final_status_list alive"])
    assert talk(script)[-1] == "= C6 C5 C4 C3 C2 C1\nD6 D5 D4 D3 D2 D1"


@pytest.mark.parametrize("player", [Engine(200, seed=0), lambda _: "pass"])
def test_a_cleanup_passes_only_once_the_dead_are_captured(player):
    walls = [f"play b D{n};play w E{n}" for n in range(1, 8)]
    script = ";".join(["boardsize 7;komi 0.5", *walls, "play w A7;play b B3;play w F4"])
    script += ";play b pass;play w pass" + ";kgs-genmove_cleanup b;play w pass" * 12
    answers = talk(f"{script};showboard", player)
    before_passing = answers[: answers.index("= pass")]
    assert {"= A6", "= B7"} <= set(before_passing)
    assert answers[-1].count("O") == 8


@pytest.mark.parametrize(
    ("script", "seconds"),
    [
        ("time_settings 60 0 0;kgs-time_settings none", None),
        ("kgs-time_settings absolute 145", 145 / 14.5),
        ("kgs-time_settings byoyomi 0 10 5", 10),
        ("kgs-time_settings byoyomi 60 10 5;time_left b 8 5", 8),
        ("kgs-time_settings byoyomi 60 10 5;time_left b 0 0", 10),
        ("kgs-time_settings byoyomi 29 10 0", 29 / 14.5),
        ("kgs-time_settings canadian 60 10 5;time_left b 8 4", 2),
        ("kgs-time_settings canadian -5 2.5 1", 2.5),
    ],
)
def test_each_time_system_gives_a_move_its_share(script, seconds):
    answers = talk(f"boardsize 3;{script};genmove b", spy := Spy())
    assert all(answer[0] == "=" for answer in answers)
    assert spy.seconds == (seconds and pytest.approx(0.8 * seconds - 0.05))


def test_compiling_is_over_before_a_clock_can_start(monkeypatch):
    now, spy = [0], Spy()
    monkeypatch.setattr(gtp, "time", SimpleNamespace(monotonic=lambda: now[-1]))
    monkeypatch.setattr(gtp, "warm_up", lambda: now.append(100))
    script = ["name", "boardsize 3", "time_settings 29 0 0", "genmove b", "genmove b"]
    assert [now[-1] for _ in serve(spy, script)] == [0, 100, 100, 100, 100]
    assert spy.seconds == pytest.approx(0.8 * 2 - 0.05)


def test_no_line_stops_the_engine():
    rng = random.Random(0)
    words = [
        "b",
        "w",
        "A1",
        "B2",
        "pass",
        "2",
        "3",
        "0",
        "-1",
        "1e999",
        "dead",
        "é",
        "\0",
    ]
    commands = [name for name in COMMANDS if name != "quit"]
    lines = [
        " ".join([rng.choice(commands), *rng.choices(words, k=rng.randrange(4))])
        for _ in range(3000)
    ]
    answers = talk(";".join(["boardsize 3", *lines]), Engine(20, seed=0))
    assert len(answers) == 3001
    assert {answer[0] for answer in answers} == {"=", "?"}


@pytest.mark.parametrize("settings", [(60, 0, 0), (0, 10, 5), (20, 10, 5)])
def test_the_clock_never_runs_out(settings):
    clock, position = Clock(*settings), Position.empty(9)
    for _ in range(200):
        seconds = clock.allowance(position)
        left, due = clock.left["black"]
        assert seconds < left or (settings[2] and not due)
        clock.spend("black", seconds)
    assert Clock().allowance(position) is None


def test_the_command():
    command = [sys.executable, "-m", "golearn", "gtp", "--simulations=300", "--seed=0"]
    script = b"\xff\xfe\nboardsize 3\r\nkomi 0\ntime_settings 60 0 0\n1 genmove b\n"
    output = subprocess.run(command, input=script, capture_output=True, check=True)
    assert output.stdout == b"? unknown command\n\n= \n\n= \n\n= \n\n=1 B2\n\n"
