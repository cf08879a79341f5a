"""golearn gtp and golearn match"""

import argparse
import io
import json
import math
import sys
from collections import Counter
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from golearn.arena import Standing
from golearn.cli.entrants import load_function, read_players
from golearn.cli.terminal import Commands, printable, refuse_streams

if TYPE_CHECKING:
    from golearn.arena import Player


def register(commands: Commands) -> None:
    gtp = commands.add_parser("gtp", help="play, speaking the Go Text Protocol")
    add = gtp.add_argument
    add(
        "--simulations",
        type=int,
        metavar="N",
        help="a move (default: 10,000; a net, 200)",
    )
    add(
        "--net",
        nargs="?",
        const=True,
        metavar="FOLDER",
        help="play with the shipped net, or with one that `train` made",
    )
    add("--seed", type=int, metavar="N")
    add("--threads", type=int, default=1, metavar="N")
    add("--capture-dead", action="store_true", help="take dead stones before passing")
    add("--player", metavar="FILE.py:FUNCTION", help="play with your own function")
    add("--digest", help=argparse.SUPPRESS)  # makes a changed file a different player
    gtp.set_defaults(run=_gtp)

    match = commands.add_parser("match", help="play a match, or a round robin")
    add = match.add_argument
    add(
        "players",
        nargs="+",
        metavar="[NAME=]PLAYER",
        help="a GTP command, in which {seed} is filled in; or FILE.py:FUNCTION",
    )
    add("--games", type=int, default=100, metavar="N", help="a pair (default: 100)")
    add("--size", type=int, default=9, metavar="N", help="default: 9")
    add("--komi", type=float, default=7.5, help="default: 7.5")
    add("--out", default="match", metavar="FOLDER", help="for games (default: match)")
    add("--timeout", type=float, default=60, help="seconds a move (default: 60)")
    add("--jobs", type=int, default=1, metavar="N", help="games at once")
    add("--seed", type=int, default=0, metavar="N")
    add("--json", action="store_true", help="print JSON")
    match.set_defaults(run=_match)


def _gtp(args: argparse.Namespace) -> None:
    from golearn.arena import serve

    engine = _engine(args)
    answers = sys.stdout
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with redirect_stdout(sys.stderr):  # a stray print must not look like an answer
        player = load_function(args.player, args.seed) if args.player else engine
        for answer in serve(player, sys.stdin):
            print(answer, end="", file=answers, flush=True)


def _engine(args: argparse.Namespace) -> "Player":
    options = {"capture_dead": args.capture_dead, "seed": args.seed}
    if args.net is None:
        from golearn.search import Engine

        return Engine(args.simulations, threads=args.threads, **options)
    if args.player or args.threads != 1:
        raise ValueError("--net goes with neither --player nor --threads")
    from golearn.fast.warmup import warm_up_nets
    from golearn.learning import Net, NetEngine

    net = Net.shipped() if args.net is True else Net.load(args.net)
    engine = NetEngine(args.simulations, net=net, **options)
    warm_up_nets()
    return engine


def _match(args: argparse.Namespace) -> None:
    from golearn.arena import match

    refuse_streams(args.out)
    standings = match(
        read_players(args.players, args.timeout),
        args.games,
        size=args.size,
        komi=args.komi,
        folder=args.out,
        timeout=args.timeout,
        jobs=args.jobs,
        seed=args.seed,
    )
    if args.json:
        print(json.dumps([_row(standing) for standing in standings], indent=2))
        return
    for standing in standings:
        print(printable(str(standing)))
    if len(standings) > 1:
        _print_league(standings)


def _row(standing: Standing) -> dict[str, object]:
    elos = [elo if math.isfinite(elo) else None for elo in standing.elos]
    return standing._asdict() | {"rate": standing.rates, "elo": elos}


def _print_league(standings: list[Standing]) -> None:
    wins: Counter[str] = Counter()
    for standing in standings:
        wins.update({standing.player: standing.wins})
        wins.update({standing.opponent: standing.games - standing.wins})
    print("\n  wins  player")
    for name, total in wins.most_common():
        print(f"{total:6g}  {printable(name)}")
