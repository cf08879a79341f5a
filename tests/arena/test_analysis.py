"""lz-analyze and lz-genmove_analyze, as Sabaki and Lizzie send them."""

import queue
import re
import subprocess
import sys

import pytest

from golearn import Position
from golearn.arena import serve
from golearn.learning import Net, NetEngine
from golearn.search import Engine

ENTRY = re.compile(r"move (\w+) visits (\d+) winrate (\d+) order (\d+) pv ((?:\w+ ?)+)")
both = pytest.mark.parametrize("kind", [Engine, NetEngine])


def entries(line):
    assert line.startswith("info ")
    found = [ENTRY.fullmatch(part.strip()) for part in line.split("info ")[1:]]
    return [(m[1], int(m[2]), int(m[3]), int(m[4]), m[5].split()) for m in found]


@both
def test_analysis_goes_on_until_the_next_command(kind):
    commands = queue.Queue()
    for command in ("boardsize 5", "play b C3", "7 lz-analyze 1"):
        commands.put(command)
    answers = serve(kind(seed=0), iter(commands.get, None))
    assert [next(answers) for _ in range(3)] == ["= \n\n", "= \n\n", "=7\n"]

    reports = [entries(next(answers)) for _ in range(4)]
    totals = [sum(visits for _, visits, *_ in report) for report in reports]
    assert totals[-1] > totals[0]
    for order, (move, _, rate, rank, line) in enumerate(reports[-1]):
        assert (rank, line[0]) == (order, move) and 0 <= rate <= 10_000
        position = Position.empty(5).play("C3")
        for step in line[:4]:
            position = position.resume().play(step)  # which raises if it is illegal
    assert len(reports[-1][0][4]) > 1

    commands.put("showboard")
    commands.put(None)
    *rest, board = answers
    assert rest[-1] == "\n" and all(line.startswith("info") for line in rest[:-1])
    assert board == f"= \n{Position.empty(5).play('C3')}\n\n"


@both
@pytest.mark.parametrize(("colour", "is_winning"), [("B", True), ("W", False)])
def test_the_win_rate_is_the_movers(kind, colour, is_winning):
    walls = [f"play b C{row}" for row in range(1, 6)]
    script = ["boardsize 5", "komi 0.5", *walls, f"lz-analyze {colour} interval 10"]
    report = next(a for a in serve(kind(seed=0), script) if a.startswith("info"))
    assert (entries(report)[0][2] > 5000) == is_winning


@both
def test_genmove_analyze_plays_the_move_that_it_reports(kind):
    script = ["boardsize 5", "lz-genmove_analyze b 50", "play w C3"]
    _, start, report, play, end, refusal = serve(kind(1000, seed=0), script)
    assert (start, play, end) == ("=\n", "play C3\n", "\n")
    assert entries(report)[0][0] == "C3"
    assert refusal.startswith("? illegal")


def test_only_an_engine_offers_analysis_and_nonsense_is_refused():
    script = ["known_command lz-analyze", "list_commands", "lz-analyze soon"]
    known, listed, answer = serve(Engine(), script)
    assert (known, answer) == ("= true\n\n", "? syntax error\n\n")
    assert "\nlz-genmove_analyze\n" in listed
    known, listed, answer = serve(lambda position: "pass", script)
    assert (known, answer) == ("= false\n\n", "? unknown command\n\n")
    assert "lz-" not in listed


def test_the_command_analyses_with_a_saved_net_and_ends_on_a_signal(tmp_path):
    Net.random(1, seed=0).save(tmp_path / "net.npz")
    command = [sys.executable, "-m", "golearn", "gtp", "--net", tmp_path]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as program:
        print("lz-analyze 1", file=program.stdin, flush=True)
        assert program.stdout.readline() == "=\n"
        for _ in range(2):
            assert entries(program.stdout.readline())
        program.terminate()
        program.stdout.read()
        assert program.wait() == 143
        assert "Fatal" not in program.stderr.read()
