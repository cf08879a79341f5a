"""Self-play, the loop, its folder, and `golearn train`."""

import shutil
import signal
import subprocess
import sys
import threading
from itertools import count, islice

import numpy as np
import pytest

from golearn import Position, Rules
from golearn.cli import main
from golearn.learning import PLANES, Net, Recipe, duel, self_play, train, training
from golearn.learning.learner import Learner

TINY = Recipe(size=3, komi=0.5, blocks=1)
COMMAND = ["train", "--size", "3", "--komi", "0.5", "--blocks", "1", "--threads", "1"]


def same(one, other):
    return all(np.array_equal(one.weights[k], other.weights[k]) for k in one.weights)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, list(islice(train(folder, TINY), 7))


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "run")


@pytest.fixture
def minute_a_generation(monkeypatch):
    lap = {"seconds": 60, "cpu_seconds": 60}
    monkeypatch.setattr(training._Clock, "lap", lambda _: lap)


@pytest.mark.parametrize("gumbel", [True, False])
def test_examples_are_from_the_movers_side(gumbel):
    recipe = Recipe(size=5, komi=0.5, simulations=8, gumbel=gumbel)
    examples = self_play(Net.shipped(), recipe, 16, seed=0)
    planes = examples.planes.reshape(len(examples), 25, -1).astype(float)
    own, enemy, forbidden, komi = (
        planes[:, :, PLANES.index(name)]
        for name in ("own stones", "enemy stones", "forbidden", "komi")
    )
    assert np.allclose(examples.policy.sum(axis=1), 1, atol=0.01)
    assert not (examples.policy[:, :-1] * (own + enemy + forbidden)).any()
    margins = examples.ownership.sum(axis=1) + komi[:, 0] * 25 / 10
    assert np.mean(np.sign(examples.value) == np.sign(margins)) > 0.9
    assert (examples.value > 0.5).any() and (examples.value < -0.5).any()
    assert (examples.ownership * (own - enemy)).mean() > 0.05  # most stones live


def test_what_nobody_knows_teaches_nothing():
    net = Net.random(1, seed=0)
    recipe = Recipe(size=3, komi=0.5, blocks=1, ownership=False)
    batch = self_play(net, recipe, seed=0)[np.arange(64)]
    learner = Learner(net)
    losses = [learner.step(batch) for _ in range(20)]
    assert losses[-1].policy < losses[0].policy and losses[-1].value < losses[0].value
    assert losses[-1].ownership == 0
    assert np.array_equal(learner.net.weights["ownership"], net.weights["ownership"])


def test_it_learns_the_smallest_board(finished):
    folder, nets = finished
    start = Position.empty(3, rules=Rules(komi=0.5))
    opinion = nets[-1].opinion(start)
    assert next(iter(opinion.policy)) == "B2" and opinion.value > 0
    untrained = Net.load(folder / "generations" / "0000.npz")
    margins = duel(nets[-1], untrained, start, simulations=2, seed=0)
    assert margins.shape == (2, 32) and (margins > 0).mean() > 0.7


def test_the_folder_keeps_the_latest_and_a_thinning_past(finished):
    folder, nets = finished
    assert same(Net.load(folder), nets[-1])
    kept = sorted(int(path.stem) for path in folder.glob("generations/*"))
    recent = sorted(int(path.stem) for path in folder.glob("examples/*"))
    assert (kept, recent) == ([0, 1, 2, 3, 4, 6], [5, 6, 7])
    curve = Net.load(folder).history["curve"]
    assert [row["games"] for row in curve] == list(range(0, 8 * 64, 64))
    assert curve[6]["rival"] == 4 and "rival" not in curve[7]


def test_the_seed_decides_all_on_one_thread_or_two(finished, tmp_path):
    first = finished[1][0]
    assert same(next(train(tmp_path / "a", TINY, threads=2)), first)
    assert not same(next(train(tmp_path / "b", TINY, seed=1)), first)


def test_it_goes_on_where_it_stopped(finished, folder):
    before = finished[1][-1].history["curve"]
    after = next(train(folder, TINY)).history["curve"]
    assert after[:-1] == before and after[-1]["games"] == 8 * 64
    assert after[-1]["policy"] < before[1]["policy"]  # so not from nothing


def test_it_goes_on_from_a_net_alone(finished, tmp_path):
    shutil.copy(finished[0] / "net.npz", tmp_path)
    assert len(next(train(tmp_path, TINY)).history["curve"]) == 9


def test_a_larger_board_starts_small(tmp_path, monkeypatch):
    monkeypatch.setattr("golearn.learning.recipe.FIRST_SIZE", 3)
    monkeypatch.setattr("golearn.learning.recipe.GENERATIONS_PER_SIZE", 1)
    recipe = Recipe(size=4, blocks=1, simulations=2)
    next(train(tmp_path, recipe))
    curve = next(train(tmp_path, recipe)).history["curve"]
    assert [row["size"] for row in curve[1:]] == [3, 4]
    assert [path.name for path in tmp_path.glob("examples/*")] == ["0002.npz"]


def test_an_interrupt_stops_every_thread_and_loses_nothing(folder, monkeypatch):
    saved, calls = (folder / "net.npz").read_bytes(), count()

    def endless(*_, after_move, **__):
        if next(calls) == 1:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        while True:
            after_move()

    monkeypatch.setattr(training, "self_play", endless)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert main([*COMMAND, "--threads", "2", "--out", str(folder)]) == 130
    finally:
        signal.signal(signal.SIGINT, usual)
    assert (folder / "net.npz").read_bytes() == saved


def test_the_command_keeps_to_its_minutes_over_two_runs(
    tmp_path, capsys, minute_a_generation
):
    for minutes, generations in [("2.5", ["1", "2"]), ("3", ["3"]), ("3", [])]:
        assert main([*COMMAND, "--minutes", minutes, "--out", str(tmp_path)]) == 0
        out, err = capsys.readouterr()
        assert [line.split()[0] for line in out.splitlines()[1:]] == generations
        assert "more --minutes" in err
    assert "games played" in (tmp_path / "curve.html").read_text("utf-8")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:1000])


@pytest.mark.parametrize(
    ("harm", "flags", "cause"),
    [
        (None, ["--size", "4"], "that run has size 3, not 4"),
        (None, ["--seed", "5"], "that run has seed 0, not 5"),
        (None, ["--blocks", "2"], "that run has blocks 1, not 2"),
        (None, ["--size", "40"], "size must be 3 to 19"),
        (None, ["--minutes", "nan"], "minutes must be more than 0"),
        (None, ["--seed", "-1"], "seed must be"),
        (None, ["--threads", "0"], "threads must be"),
        (None, ["--komi", "nan"], "komi must be"),
        (lambda f: cut_short(f / "net.npz"), [], "copy one from generations/"),
        (lambda f: (f / "net.npz").unlink(), [], "net.npz is missing"),
        (lambda f: cut_short(f / "examples/0007.npz"), [], "Delete it to go on"),
        (lambda f: Net.random(1).save(f / "net.npz"), [], "not made by self-play"),
    ],
)
def test_a_damaged_or_mismatched_run_is_refused_untouched(
    folder, capsys, harm, flags, cause
):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*.npz")}

    if harm:
        harm(folder)
    before = contents()
    assert main([*COMMAND, "--out", str(folder), *flags]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert contents() == before


def test_without_jax_a_net_plays_and_train_names_what_to_install(tmp_path):
    script = """
import sys
sys.modules["jax"] = sys.modules["optax"] = None
from golearn import Position
from golearn.cli import main
from golearn.learning import NetEngine
print(*NetEngine(100, seed=0).search(Position.empty(5)).visits)
sys.exit(main(["train", "--out", sys.argv[1]]))
"""
    command = [sys.executable, "-c", script, tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()[0]) == (1, "C3")
    assert 'pip install ".[learning]"' in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_shipped_net_is_small_and_can_be_trained_on():
    from golearn.learning.net import SHIPPED

    assert (SHIPPED / "self-play.npz").stat().st_size < 1_000_000
    history = Net.shipped().history
    assert Recipe(**history["recipe"]) == Recipe(size=9)
    assert history["curve"][-1]["cpu_seconds"] < 10 * 3600
