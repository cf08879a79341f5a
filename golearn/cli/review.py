"""golearn review"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from golearn.cli.terminal import Commands, printable, say
from golearn.records.paths import expand
from golearn.records.positions import only_game, read_bytes

if TYPE_CHECKING:
    from golearn.arena import Review


def register(commands: Commands) -> None:
    review = commands.add_parser("review", help="find the moves that cost most")
    add = review.add_argument
    add("file", metavar="FILE", help="an SGF file that holds one game")
    add("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    add("--effort", type=float, default=1, metavar="X", help="search X times as long")
    add("--report", metavar="F.html", help="write a page to step through")
    add("--sgf", metavar="F.sgf", help="write the game with comments and variations")
    add("--json", action="store_true", help="print every move, for programs")
    review.set_defaults(run=_review)


def _review(args: argparse.Namespace) -> None:
    source = Path(args.file)
    game = only_game(read_bytes(source), source)
    wanted = {".html": args.report, ".sgf": args.sgf}
    outputs = {ending: name for ending, name in wanted.items() if name is not None}
    for ending, name in outputs.items():
        _check_output(name, ending, expand(source))

    from golearn.arena import review_game
    from golearn.views.search import commentary

    review = review_game(game, effort=args.effort, seed=args.seed)
    for caveat in review.caveats:
        say(caveat)
    if outputs:
        from golearn.views import ReviewBoard

        board = ReviewBoard(review)
        for name in outputs.values():
            board.save(name)
    if args.json:
        print(json.dumps(_describe(review), indent=2))
    else:
        print("\n".join(map(printable, commentary.summary(review))))


def _check_output(name: str, ending: str, source: Path) -> None:
    """Refuse a bad name before any work."""
    path = expand(name)
    if path.suffix.lower() != ending:
        raise ValueError(f"{name}: the name must end in {ending}")
    if not path.parent.is_dir():
        raise ValueError(f"{name}: its folder does not exist")
    if path.exists() and source.exists() and path.samefile(source):
        raise ValueError(f"{name}: that is the game itself; choose another name")


def _describe(review: "Review") -> dict[str, Any]:
    moves = [
        {
            "number": move.number,
            "colour": move.colour,
            "move": move.move,
            "best": move.best,
            "loss": round(move.loss, 4),
            "chance": round(move.chance, 4),
            "spread": None if move.spread is None else round(move.spread, 4),
            "line": move.line,
        }
        for move in review.moves
    ]
    mistakes = [move.number for move in review.mistakes]
    return {"moves": moves, "mistakes": mistakes, "caveats": review.caveats}
