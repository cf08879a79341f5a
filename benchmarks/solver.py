"""The solver's time against the size of the region: python benchmarks/solver.py"""

import argparse
import random
import statistics
import time

from golearn import Position
from golearn.life import EyeSpace, all_shapes, solve

PLACES = ("corner", 4), ("edge", 7), ("centre", 4)


def seconds(position: Position, target: str, **options: object) -> float:
    """CPU time for both sides' results, or infinity if one is unknown."""
    start = time.process_time()
    found = solve(position, target, **options)
    results = found.attacker_first.result, found.defender_first.result
    return float("inf") if "unknown" in results else time.process_time() - start


def block(points: int, width: int) -> str:
    cells = ("X" * points).ljust(-(-points // width) * width, ".")
    return "/".join(cells[i : i + width] for i in range(0, len(cells), width))


def ragged(points: int, rng: random.Random) -> Position:
    """A sealed corner of 7x4 with this many empty points, and stones of both colours.
    Black's own wall has gaps, so life is often in doubt. The target is on A4."""
    while True:
        rim = [(0, x) for x in range(2, 7)] + [(y, 6) for y in range(1, 4)]
        inner = [(y, x) for y in range(1, 4) for x in range(6)]
        empty = rng.sample(rim, 4) + rng.sample(inner, points - 4)
        cells = [["X"] * 7 for _ in range(4)]
        for y, x in inner:
            cells[y][x] = rng.choice("XOO")
        for y, x in empty:
            cells[y][x] = "."
        rows = ["." * 11] * 2 + ["O" * 8 + "..."]
        rows += ["".join(row) + "O..." for row in cells]
        try:
            return Position.from_diagram("\n".join(rows))
        except ValueError:  # a chain has no liberty
            continue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", choices=["listing", "proof"], default="proof")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 13, 16, 18])
    parser.add_argument("--ragged", type=int, default=5, help="how many of each size")
    parser.add_argument("--budget", type=int, default=2_000_000)
    args = parser.parse_args()
    options = {"method": args.method, "budget": args.budget}

    def of_shape(shape: str, place: str = "centre") -> float:
        space = EyeSpace.from_shape(shape, place)
        return seconds(space.position, space.target, **options)

    of_shape("X")  # the imports, and any compiling
    print(f"atlas of 164 shapes: {sum(map(of_shape, all_shapes(7))):.1f} s")
    print("points corner   edge centre  ragged: median, slowest")
    for points in args.sizes:
        times = [of_shape(block(points, width), place) for place, width in PLACES]
        rng = random.Random(points)
        positions = [ragged(points, rng) for _ in range(args.ragged)]
        if rough := [seconds(position, "A4", **options) for position in positions]:
            times += [statistics.median(rough), max(rough)]
        print(f"{points:6}", *(f"{taken:6.2f}" for taken in times), flush=True)


if __name__ == "__main__":
    main()
