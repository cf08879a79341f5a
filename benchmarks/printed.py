"""The solver on printed problems, beside GNU Go: python benchmarks/printed.py FOLDER

The folder holds SGF files and an expected.tsv, with the columns file, goal (kill or
live), target and correct (the first moves that the book accepts). Only the stones that
are set up are read. A problem is right if the solver gives correct moves and no other.
"""

import argparse
import csv
import shutil
import subprocess
import time
from collections import Counter
from pathlib import Path

from golearn import BLACK, WHITE, Position
from golearn.life import Answer, solve
from golearn.life.proof.area import Survey
from golearn.life.proof.target import find_target
from golearn.life.solver import BUDGET
from golearn.records.positions import read_position


def grade(answer: Answer, correct: set[str]) -> str:
    if answer.result == "unknown":
        return "unknown"
    if not correct.intersection(answer.moves):
        return "contradicts"
    return "right" if correct.issuperset(answer.moves) else "extra moves"


def gnugo_move(position: Position, target: str, goal: str) -> str:
    """The move that GNU Go's owl code gives, at level 10."""
    orders = [f"boardsize {position.board.rows}"]
    for colour in (BLACK, WHITE):
        stones = position.board.ordered(position.stones(colour))
        orders += [f"play {colour} {stone}" for stone in stones]
    orders.append(f"{'owl_attack' if goal == 'kill' else 'owl_defend'} {target}")
    command = [shutil.which("gnugo") or "/usr/games/gnugo", "--mode", "gtp"]
    script = "\n".join(orders) + "\n"
    run = subprocess.run(
        command, input=script, capture_output=True, text=True, check=True
    )
    return run.stdout.split()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", choices=["odd", "even", "all"], default="all")
    parser.add_argument("--budget", type=int, default=BUDGET)
    args = parser.parse_args()
    with open(args.folder / "expected.tsv") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    rows = {"odd": rows[::2], "even": rows[1::2], "all": rows}[args.rows]

    counts: Counter[str] = Counter()
    times = []
    solve(Position.from_diagram("OOO.\nXXO.\n.XO."), "A2", method="proof")  # compiles
    for row in rows:
        position, _ = read_position(args.folder / row["file"], move=0)
        target, correct = row["target"], set(row["correct"].split())
        start = time.process_time()
        found = solve(position, target, budget=args.budget)
        times.append(time.process_time() - start)
        answer = found.attacker_first if row["goal"] == "kill" else found.defender_first
        try:
            inferred = find_target(position, args.budget)
        except ValueError:  # no group is shut in
            inferred = None
        chain = position.chain(target)
        facts = {
            grade(answer, correct): True,
            "all moves settled": answer.result != "unknown"
            and all(result != "unknown" for result, _ in answer.others.values()),
            "chain inferred": inferred in chain,
            "group inferred": inferred in Survey(position).group(chain),
            "GNU Go right": gnugo_move(position, target, row["goal"]) in correct,
        }
        true = [fact for fact in facts if facts[fact]]
        counts.update(true)
        said = " ".join(map(str, [answer.result, *answer.moves]))
        print(row["file"], f"{times[-1]:.1f} s", said, *true, sep=", ", flush=True)

    print(f"\nOf {len(rows)} problems:")
    for fact, number in sorted(counts.items()):
        print(f"{number:4} {fact}")
    times.sort()
    print(f"Median {times[len(times) // 2]:.1f} s, slowest {times[-1]:.1f} s of CPU")


if __name__ == "__main__":
    main()
