"""golearn train"""

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

from golearn.cli.terminal import Commands, refuse_streams, say
from golearn.records.paths import expand
from golearn.records.writing import write_whole
from golearn.rules import Position

if TYPE_CHECKING:
    from golearn.learning import Net

CAPTION = (
    "How far each head is from its lessons. The lessons change as the net improves, "
    "so a level loss does not mean that it has stopped learning."
)
HEADS = ("policy", "value", "ownership")
HEADINGS = "generation  minutes  board    games  policy  value  ownership  opens"


def register(commands: Commands) -> None:
    train = commands.add_parser("train", help="teach a net by self-play, from nothing")
    add = train.add_argument
    add("--size", type=int, default=9, metavar="N", help="of the board (default: 9)")
    add(
        "--minutes",
        type=float,
        default=60,
        metavar="M",
        help="in all, with those that the folder has had already (default: 60)",
    )
    add("--seed", type=int, default=0, metavar="N")
    add("--out", default="net", metavar="FOLDER", help="default: net")
    add("--komi", type=float, default=7.5, help="default: 7.5")
    add("--blocks", type=int, metavar="N", help="default: 2 up to 5x5, and 4 beyond")
    add("--threads", type=int, metavar="N", help="to play on (default: every core)")
    train.set_defaults(run=_train)


def _train(args: argparse.Namespace) -> None:
    from joblib import cpu_count  # which heeds a container's limit

    from golearn.learning import Recipe, train
    from golearn.search.threads import MAX_THREADS

    refuse_streams(args.out)
    blocks = args.blocks
    if blocks is None:
        blocks = 2 if args.size <= 5 else 4
    threads = min(cpu_count(), MAX_THREADS) if args.threads is None else args.threads
    recipe = Recipe(size=args.size, komi=args.komi, blocks=blocks)
    nets = train(
        args.out, recipe, minutes=args.minutes, seed=args.seed, threads=threads
    )
    folder = expand(args.out)
    try:
        for count, net in enumerate(nets):
            if count == 0:
                print(HEADINGS)
            print(_progress(net), flush=True)
            _draw_curve(net.history["curve"][1:], folder / "curve.html")
    except ImportError as error:
        raise ValueError(str(error)) from None
    except KeyboardInterrupt:
        say("the same command will go on from the last whole generation")
        raise
    say(f"time is up. To play it: golearn gtp --net {shlex.quote(args.out)}")
    say("to train it further, repeat the command with more --minutes")


def _draw_curve(curve: list[dict[str, Any]], path: Path) -> None:
    from htpy import body, head, html, meta, title

    from golearn.views import plot

    games = [row["games"] for row in curve]
    losses = {name: [row[name] for row in curve] for name in HEADS}
    figure = plot(games, losses, x="games played", y="loss", caption=CAPTION)
    page = html(lang="en")[head[meta(charset="utf-8"), title["Learning"]], body[figure]]
    write_whole(path, str(page).encode())


def _progress(net: "Net") -> str:
    """The latest row of the curve, and the net's favourite first move."""
    curve = net.history["curve"]
    row = curve[-1]
    size = row["size"]
    move, share = next(iter(net.opinion(Position.empty(size)).policy.items()))
    line = (
        f"{len(curve) - 1:10}  {row['seconds'] / 60:7.1f}  {f'{size}x{size}':>5}"
        f"  {row['games']:7,}  {row['policy']:6.2f}  {row['value']:5.2f}"
        f"  {row['ownership']:9.2f}  {move} {share:.0%}"
    )
    if "rival" in row:
        line += f"; won {row['won']} of {row['played']} against no. {row['rival']}"
    return line
