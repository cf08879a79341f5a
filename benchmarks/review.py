"""Does a review find a planted blunder? python benchmarks/review.py [--games 50]

The rollout engine plays itself on 9x9, until one side is well ahead. That side then
plays a move that the net's policy finds plausible, and the engine plays the game out.
The move counts as a blunder if that game is lost, and further games agree: the side
wins most of those from before the move, and loses most of those from after it. So the
review's own search has no say in what a blunder is.

The games are kept in _build/review, since making them takes longer than the reviews.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from stamp import RESULTS, store

from golearn import BLACK, PASS, Position, read_games
from golearn.arena import review_game
from golearn.learning import Net, NetEngine
from golearn.records import Record, to_sgf
from golearn.rules.game import Colour, Move
from golearn.rules.turns import take_turns
from golearn.search import Engine

SEED = 1
KEPT = RESULTS.parent.parent / "_build" / "review"
START = Position.empty(9)
FIRST, LAST = 14, 50  # the moves between which a blunder is planted
AHEAD, BEHIND = 0.3, -0.3  # mean results: winning chances of 65% and 35%
PLAUSIBLE = 8  # how far down the policy's list a move may be
REPLAYS, AGREEING = 4, 3  # games from each side of the move, and how many must agree


class Planter:
    """Makes one game with a blunder in it."""

    def __init__(self, seed: int, simulations: int) -> None:
        self.rng = random.Random(seed)
        self.simulations = simulations

    def engine(self) -> Engine:
        return Engine(self.simulations, seed=self.rng.getrandbits(32))

    def play_out(self, position: Position, side: Colour) -> tuple[list[Move], bool]:
        """The rest of a game, and whether this side wins it."""
        engine = self.engine()
        line = list(take_turns(position, engine))
        last = line[-1] if line else position
        if last.outcome() is None:  # the side to move has resigned
            won = last.to_move != side
        else:
            won = (last.score(engine.dead_stones(last)) > 0) == (side == BLACK)
        return [after.last_move for after in line], won

    def usually(self, position: Position, side: Colour, wins: bool) -> bool:
        """Whether most games from here end that way for this side."""
        surprises = 0
        for _ in range(REPLAYS):
            surprises += self.play_out(position, side)[1] != wins
            if surprises > REPLAYS - AGREEING:
                return False
        return True

    def mean(self, position: Position) -> float:
        """The rollouts' mean result for the side to move."""
        return next(iter(self.engine().search(position).means.values()))

    def candidates(self, position: Position) -> Iterator[Move]:
        """Plausible moves that seem to turn a lead into a loss."""
        if self.mean(position) < AHEAD:
            return
        for move in list(Net.shipped().opinion(position).policy)[:PLAUSIBLE]:
            playable = move != PASS and position.is_legal(move)
            if playable and -self.mean(position.play(move)) < BEHIND:
                yield move

    def attempt(self) -> tuple[list[Move], int] | None:
        """A game's moves and its blunder's number, if this game offers one."""
        moves: list[Move] = []
        earliest = self.rng.randint(FIRST, (FIRST + LAST) // 2)
        for position in take_turns(START, self.engine()):
            moves.append(position.last_move)
            if len(moves) >= LAST or position.passes:
                break
            if len(moves) < earliest:
                continue
            blunder = next(self.candidates(position), None)
            if blunder is None:
                continue
            side, after = position.to_move, position.play(blunder)
            rest, won = self.play_out(after, side)
            lost = not won and self.usually(after, side, wins=False)
            if lost and self.usually(position, side, wins=True):
                return [*moves, blunder, *rest], len(moves) + 1
        return None


def planted(index: int, simulations: int) -> tuple[Record, int]:
    """A game, and the number of its blunder, which is kept in the file's name."""
    stem = f"{SEED}-{simulations}-{index}"
    if not any(KEPT.glob(f"{stem}-move-*.sgf")):
        planter = Planter(1000 * SEED + index, simulations)
        moves, number = next(filter(None, (planter.attempt() for _ in count())))
        KEPT.mkdir(parents=True, exist_ok=True)
        sgf = to_sgf(Record.from_moves(START, moves))
        (KEPT / f"{stem}-move-{number}.sgf").write_bytes(sgf)
    [path] = KEPT.glob(f"{stem}-move-*.sgf")
    [game] = read_games(path)
    return game, int(path.stem.rpartition("-")[2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--simulations", type=int, default=5000, help="for a move")
    parser.add_argument("--effort", type=float, default=1, help="the page's is 0.25")
    parser.add_argument("--net", type=Path, help="a net.npz, to review with")
    parser.add_argument("--store", action="store_true", help="in book/results")
    args = parser.parse_args()
    engine = NetEngine(net=Net.load(args.net)) if args.net else NetEngine()
    engine(START)  # so that loading the kernels is not timed

    found = agreed = 0
    seconds = []
    for index in range(args.games):
        game, blunder = planted(index, args.simulations)
        named = []
        for seed in (SEED, SEED + 1):
            started = time.process_time()
            review = review_game(game, engine, effort=args.effort, seed=seed)
            seconds.append(time.process_time() - started)
            named.append([move.number for move in review.mistakes])
        first, second = named
        found += blunder in first[:3]
        agreed += bool(first) and first[:1] == second[:1]  # naming none is no agreeing
        print(f"blunder at {blunder}: named {first}, then {second}", flush=True)

    results = {
        "games": args.games,
        "in the top three": found,
        "seeds agree on the worst": agreed,
        "median seconds": round(median(seconds), 1),
        "most seconds": round(max(seconds), 1),
    }
    print(results)
    if args.store:
        store("review", SEED, results)


if __name__ == "__main__":
    main()
