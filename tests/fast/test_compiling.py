"""Compiling happens once, before any clock starts, and needs no cache."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

from golearn.fast.warmup import MESSAGE

HASTY = {"NUMBA_OPT": "0"}  # for code that is compiled only to be thrown away
SESSION = """
import pickle
import numpy as np
from numba.core import event
from golearn import Position, Rules
from golearn.search import Engine, dead_stones, flat_monte_carlo, ownership, playouts
from golearn.fast.warmup import warm_up

warm_up()
frozen = np.ones(1107, dtype=np.float32)
frozen.flags.writeable = False
engines = [
    Engine(200, resign=False, seed=0),
    Engine(np.int32(200), rave=False, c=1, threads=2, resign=False, seed=0),
    Engine(200, priors=frozen, resign=False, seed=0),
    Engine(200, priors=np.ones((1107, 1108), dtype=int), resign=False, seed=0),
]
# numba takes this lock whenever a function gains a signature, from the cache or not.
with event.install_recorder("numba:compiler_lock") as recorder:
    for engine in engines:
        position = Position.empty(4, rules=Rules.tromp_taylor(1))
        while position.outcome() is None:
            position = position.play(engine(position))
        engine.dead_stones(position)
        pickle.loads(pickle.dumps(engine))(Position.empty(3))
    dead_stones(position, 10)
    ownership(position, np.int16(10))
    playouts(position, 10, heavy=True, threads=2)
    flat_monte_carlo(Position.empty(3), np.int32(20))
print(len(recorder.buffer))
"""
TIMED = """
import time
from numba.core import event
from golearn import Position
from golearn.search import Engine

class Clock(event.Listener):
    "A look at it takes a second, and any work by numba an hour."
    now = 0
    def __call__(self):
        self.now += 1
        return self.now
    def on_start(self, _):
        self.now += 3600
    def on_end(self, _):
        pass

time.monotonic = clock = Clock()
with event.install_listener("numba:compiler_lock", clock):
    for _ in range(2):
        print(sum(Engine(seconds=5).search(Position.empty(9)).visits.values()))
assert clock.now > 3600
"""
EVERYTHING = """
import gc, runpy
import numpy as np
from numba import types
from numba.core import event
from numba.core.dispatcher import Dispatcher

runpy.run_module("golearn.fast.warmup", run_name="__main__")
from golearn import Position, read_games
from golearn.network import build_network, prediction, rates

def is_plain(kind):
    if isinstance(kind, types.Array):
        return kind.layout == "C"
    return isinstance(kind, types.Record) or kind in (types.int64, types.float64)

for found in gc.get_objects():
    if isinstance(found, Dispatcher) and found.stats.cache_path:
        print(found.__name__)
        [signature] = found.nopython_signatures
        assert all(map(is_plain, signature.args)), found
        assert signature.return_type in (types.none, types.int64), found
with event.install_recorder("numba:compiler_lock") as recorder:
    games = list(read_games("games.sgf"))
    network = build_network(games, np.int16(3), shuffle=True)
    tables = prediction.predictors(network, rates.measure_rates(games))
    tables["odd"] = np.ones((1108, 1107), dtype=np.float32).T
    prediction.score(games, tables)
    for table in tables.values():
        prediction.chances(Position.empty(9), "E5", table)
assert not recorder.buffer
"""
UNTHREADED = """
import threading
from golearn import Position
from golearn.search import Engine, dead_stones, flat_monte_carlo, playouts

threading.Thread.start = None
position = Position.empty(3)
Engine(100)(position)
playouts(position, 30_000)
flat_monte_carlo(position)
dead_stones(position)
"""


def python(code, folder=None, **environment):
    command, environment = [sys.executable, "-c", code], os.environ | environment
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_with_nowhere_to_write_it_compiles_once_and_says_so(tmp_path):
    """A file where a folder should be stops even root, as permissions would not."""
    caches = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(ROOT / "golearn", tmp_path / "golearn", ignore=caches)
    for module in list(package.rglob("__init__.py")):
        (module.parent / "__pycache__").touch()
    (tmp_path / "home").touch()
    homes = ["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"]
    nowhere = dict.fromkeys(homes, str(tmp_path / "home"))
    done = python(SESSION, tmp_path, **nowhere, **HASTY)
    assert done.stderr == f"{MESSAGE}\n"
    assert done.stdout == "0\n"
    assert not list(tmp_path.rglob("*.nb[ic]"))


def test_from_the_cache_it_loads_once_and_says_nothing():
    python("from golearn.fast.warmup import warm_up; warm_up()")
    done = python(SESSION)
    assert (done.stdout, done.stderr) == ("0\n", "")


def test_a_full_disk_only_loses_the_cache(tmp_path):
    pytest.importorskip("resource")
    code = """
import resource
from golearn import Position
from golearn.fast import loading

resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
loading.load(Position.empty(2))
"""
    python(code, NUMBA_CACHE_DIR=str(tmp_path), **HASTY)
    assert not list(tmp_path.rglob("*.nbc"))


def test_the_first_timed_search_is_as_long_as_the_second():
    first, second = python(TIMED).stdout.split()
    assert first == second


def test_the_command_that_binder_runs_gives_each_kernel_its_one_signature(tmp_path):
    (tmp_path / "games.sgf").write_text("(;SZ[9];B[cc];W[cd])(;AB[dd];W[de];B[])")
    lines = python(EVERYTHING, tmp_path, PYTHONPATH=str(ROOT)).stdout.splitlines()
    sources = (file.read_text("utf-8") for file in ROOT.glob("golearn/**/*.py"))
    assert len(lines) == sum(source.count("@kernel\n") for source in sources)
    assert len(set(lines)) == len(lines)
    assert "-m golearn.fast.warmup" in (ROOT / "postBuild").read_text()


def test_the_page_has_a_stand_in_for_each_module_that_imports_numba():
    importing = re.compile(r"(?m)^\s*(from|import) numba\b")
    files = ROOT.glob("golearn/**/*.py")
    found = [file for file in files if importing.search(file.read_text("utf-8"))]
    assert sorted(file.name for file in found) == ["compiler.py", "lanes.py"]
    for file in found:
        assert (ROOT / "book/_live/python" / file.relative_to(ROOT)).exists()


def test_one_thread_means_no_new_thread():
    python(UNTHREADED)


def test_the_shipped_rates_need_no_compiler():
    code = "import sys, golearn.network as n; n.load_rates(); print(*sys.modules)"
    assert "numba" not in python(code).stdout.split()
