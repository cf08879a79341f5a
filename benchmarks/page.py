"""What Python in the page costs a reader: python benchmarks/page.py, after make book"""

import argparse
import io
import shutil
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from itertools import pairwise
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from readers import Reader, serving  # noqa: E402

SEARCH = """from golearn import Position
from golearn.search import Engine
print(Engine(30_000, seed={seed}).search(Position.empty(9)).visits)"""


def processes() -> list[psutil.Process]:
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "chrom" in child.name()]


def cpu() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes())


def thread_cpu() -> Counter[int]:
    threads = (thread for process in processes() for thread in process.threads())
    return Counter({t.id: t.user_time + t.system_time for t in threads})


def settle() -> None:
    """Wait until the browser has finished opening its window and the page."""
    while True:
        used = cpu()
        time.sleep(2)
        if cpu() - used < 0.05:
            return


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def first_answer(reader: Reader) -> tuple[float, float]:
    """Megabytes and seconds of CPU, for the exercise of chapter 1."""
    reader.open("01-stones")
    settle()
    sent, used = reader.server.sent, cpu()
    cell = reader.cell("def in_atari")
    reader.write(
        cell,
        next(
            c["source"] for c in reader.facts["cells"] if "def in_atari" in c["source"]
        ),
    )
    assert "Your turn" in reader.run(cell).text_content()
    return (reader.server.sent - sent) / 1e6, cpu() - used


def speed(reader: Reader, rounds: int) -> list[float]:
    """Simulations a second of CPU as a share of the native rate, with equal visits."""
    reader.open("welcome")
    cell, shares = reader.cell("Position.empty(9)"), []
    for seed in range(rounds + 1):
        source = SEARCH.format(seed=seed)
        reader.write(cell, source)
        before = thread_cpu()
        page_visits = reader.run(cell).text_content()
        page_time = max((thread_cpu() - before).values())  # Python's is the busiest
        began = time.process_time()
        with redirect_stdout(io.StringIO()) as printed:
            exec(source, {})
        shares.append((time.process_time() - began) / page_time)
        assert page_visits == printed.getvalue()
    return shares[1:]  # the first round warms both up


def engine_moves(reader: Reader, strength: str, moves: int) -> Iterator[None]:
    """Let the Play page's engine take both sides, and pause after each move."""
    page = reader.open("play")
    page.get_by_label("Strength").select_option(strength)
    page.get_by_role("button", name="New game").click()
    say = page.locator(".gl-live-outputs .gl-say")
    for _ in range(moves):
        before = say.text_content()
        page.get_by_role("button", name="Engine moves").click()
        page.wait_for_function(
            "text => document.querySelector('.gl-say').textContent !== text", arg=before
        )
        yield


def memory_in_play(reader: Reader) -> float:
    """The most megabytes that the page's process has to itself, in a strong game."""
    peak = 0
    for _ in engine_moves(reader, "Strong", 30):
        tabs = [p for p in processes() if "--type=renderer" in " ".join(p.cmdline())]
        peak = max(peak, *(tab.memory_full_info().uss for tab in tabs))
    return peak / 1e6


def net_moves(reader: Reader) -> list[float]:
    """Seconds of CPU for each move of 200 simulations, after the first."""
    readings = [cpu() for _ in engine_moves(reader, "Self-taught net", 21)]
    return [after - before for before, after in pairwise(readings)]


def slowest_cell(reader: Reader, name: str) -> tuple[float, str]:
    """The most seconds of CPU for a cell, run in order once Python has started."""
    page, times = reader.open(name), []
    scratch = next(facts for facts in reader.facts["cells"] if facts.get("scratch"))
    reader.run(page.locator(f"#{scratch['scratch']} + .cell"))
    for facts in reader.facts["cells"]:
        if not facts.get("scratch") and not facts["needsJupyter"]:
            used = cpu()
            reader.run(page.locator(f".tag_cell-{facts['id']}"))
            times.append((cpu() - used, facts["source"].splitlines()[-1]))
    return max(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--cells", nargs="*", help="time these chapters' cells, or all")
    args = parser.parse_args()
    with sync_playwright() as playwright, serving(ROOT / "_build" / "html") as server:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def afresh(measure, *arguments):
            reader = Reader(browser, server)
            with closing(reader.context):
                return measure(reader, *arguments)

        if args.cells is not None:
            chapters = sorted(path.stem for path in ROOT.glob("book/[0-9]*.ipynb"))
            for name in args.cells or chapters:
                print(
                    name, "{:.1f} s: {}".format(*afresh(slowest_cell, name)), flush=True
                )
            return
        firsts = [afresh(first_answer) for _ in range(args.rounds)]
        print(
            f"first answer: {firsts[0][0]:.1f} MB,", spread([f[1] for f in firsts]), "s"
        )
        print("share of native speed:", spread(afresh(speed, args.rounds)))
        peaks = [afresh(memory_in_play) for _ in range(args.rounds)]
        print("memory in play:", spread(peaks), "MB")
        print("a move of the net:", spread(afresh(net_moves)), "s")


if __name__ == "__main__":
    main()
