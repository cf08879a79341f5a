"""golearn info, golearn network and golearn fetch"""

import argparse
import json
import os
import shlex
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from golearn.cli.terminal import Commands, printable, say
from golearn.progress import progress
from golearn.records import Record, RecordError, read_games
from golearn.records.census import name_key
from golearn.records.downloads import SOURCES, download
from golearn.records.files import find_files
from golearn.records.paths import expand
from golearn.records.writing import write_whole
from golearn.rules import diagram

if TYPE_CHECKING:
    from golearn.network import Network
    from golearn.network.bulk import Survey


def selection_options() -> argparse.ArgumentParser:
    """The arguments of every command that reads games."""
    games = argparse.ArgumentParser(add_help=False)
    add = games.add_argument
    add("paths", nargs="+", metavar="PATH", help="an SGF file, folder, zip, tar or -")
    add("--match", metavar="PATTERN", help="only paths like this: '*/Honinbo/*'")
    add("--until", type=int, metavar="YEAR", help="only games up to this year")
    add("--json", action="store_true", help="print JSON")
    return games


def register(commands: Commands) -> None:
    games = selection_options()
    info = commands.add_parser("info", parents=[games], help="describe each game")
    info.set_defaults(run=_info)

    network = commands.add_parser(
        "network", parents=[games], help="measure the games' network of moves"
    )
    add = network.add_argument
    add("--player", metavar="NAME", help="only this player's games and moves")
    add("--distance", type=int, help="the longest link (default: 4)")
    add(
        "--link",
        choices=["first", "next"],
        help="link a move to the first later one nearby (default), or only to the next",
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    add("--save", metavar="F.npz", help="keep the counts; such a file is a PATH too")
    add("--report", metavar="F.html", help="compare them with the professionals'")
    network.set_defaults(run=_network)

    fetch = commands.add_parser("fetch", help="download games, and print their path")
    add = fetch.add_argument
    add("name", choices=SOURCES, metavar="NAME", help=" or ".join(SOURCES))
    add("--folder", help="where to keep them (default: your cache folder)")
    add("--url", help="another address for the same file")
    fetch.set_defaults(
        run=lambda args: print(download(args.name, args.folder, args.url))
    )


def _info(args: argparse.Namespace) -> None:
    games = selected_games(args)
    if args.json:
        print(json.dumps([_describe(game) for game in games], indent=2))
        return
    for game in games:
        komi = "not stated" if game.komi is None else f"{game.komi:g}"
        margin = "not counted" if game.margin is None else f"{game.margin:+g} for Black"
        lines = [
            game.source,
            f"Black: {game.black or 'unknown'}   White: {game.white or 'unknown'}",
            f"Rules: {game.rules or 'not stated'}, handicap {game.handicap}, "
            f"margin {margin}, {game.to_move} to move",
            f"{game.board.columns}x{game.board.rows}, komi {komi}, "
            f"{len(game.moves)} moves, winner: {game.winner or 'none'}",
        ]
        tqdm.write("\n".join([*map(printable, lines), f"{game.final_position()}\n"]))


def _describe(game: Record) -> dict[str, Any]:
    final = game.final_position()
    return {
        "source": game.source,
        "columns": game.board.columns,
        "rows": game.board.rows,
        "komi": game.komi,
        "black": game.black,
        "white": game.white,
        "winner": game.winner,
        "margin": game.margin,
        "rules": game.rules,
        "handicap": game.handicap,
        "to_move": game.to_move,
        "moves": len(game.moves),
        "board": diagram.rows(game.board, final.black, final.white),
    }


def _network(args: argparse.Namespace) -> None:
    from golearn.network import save_network
    from golearn.network.measures import ENOUGH, summary

    for output, ending in ((args.save, ".npz"), (args.report, ".html")):
        if output is not None and not output.lower().endswith(ending):
            raise ValueError(f"{output}: the name must end in {ending}")
        if output is not None and not expand(output).parent.is_dir():
            raise ValueError(f"{output}: its folder does not exist")
    skipped: list[RecordError] = []
    counted = _count(args, skipped)
    network = counted.network
    for remark in _on_players(counted, args.player):
        say(remark)
    if not network.moves:
        whose = "" if args.player is None else f" by {network.players[0]}"
        say(f"warning: {', '.join(args.paths)}: no moves{whose}, so nothing to measure")
    elif network.moves < ENOUGH and not args.json:
        say(f"warning: with under {ENOUGH:,} moves, these figures are mostly noise")
    if args.save:
        save_network(network, args.save)
    if args.report:
        from golearn.views.network.report import page

        title = ", ".join(Path(path).name or path for path in args.paths)
        html = page(counted, title, [str(error) for error in skipped])
        write_whole(Path(args.report), html.encode(errors="replace"))
    found: dict[str, Any] = {"games": network.games, "skipped": len(skipped)}
    found |= summary(network)
    if args.json:
        print(json.dumps(found, indent=2))
        return
    ranking, moduli = found.pop("pagerank"), found.pop("eigenvalue_moduli")
    for name, value in found.items():
        shown = "too few moves" if value is None else f"{value:,}"
        print(f"{name.replace('_', ' '):<19}{shown}")
    print(f"{'eigenvalue moduli':<18}", *(f"{modulus:.3f}" for modulus in moduli))
    print("\nPageRank (+ the move, X the mover, O the opponent, # off the board)")
    for row in zip(*(move["plaquette"].split("/") for move in ranking), strict=True):
        print("  ".join(" ".join(cells) for cells in row))
    print("  ".join(f"{move['value']:.3f}" for move in ranking))


def _on_players(counted: "Survey", player: str | None) -> Iterator[str]:
    """Offer a name that is in every game, or say which games the player is not in."""
    roster = counted.roster
    if player is None:
        for name in counted.regulars():
            flag = f"--player={shlex.quote(name)}"
            yield f"{name} is in every game: {flag} counts only that player's moves"
    elif roster.games:
        name = roster.find(player)
        if others := roster.games - roster.appearances[name]:
            yield f"left out {others:,} of the {roster.games:,} games, not by {name}"


def _count(args: argparse.Namespace, skipped: list[RecordError]) -> "Survey":
    """The sum of the saved networks, and of the games that the arguments select."""
    from golearn.network import load_network
    from golearn.network.bulk import Survey, Task, survey

    def skip(error: RecordError) -> None:
        skipped.append(error)
        say(f"skipped {error}")

    saved = [path for path in args.paths if path.lower().endswith(".npz")]
    if saved and (args.match or args.until is not None):
        raise ValueError(f"{saved[0]}: saved counts cannot be selected from")
    if repeats := len(saved) - len({expand(path).resolve() for path in saved}):
        say(f"warning: saved counts given again, and added again: {repeats}")
    parts = {path: load_network(path) for path in saved}
    first = next(iter(parts.values()), None)
    distance = getattr(first, "distance", 4) if args.distance is None else args.distance
    link: Any = args.link or getattr(first, "link", "first")
    for path, part in parts.items():
        if (part.distance, part.link) != (distance, link):
            settings = f"--distance {part.distance} --link {part.link}"
            raise ValueError(f"{path}: it was counted with {settings}")
        if args.player is not None and not _holds_only(part, args.player):
            raise ValueError(f"{path}: saved counts cannot be split by player")
    networks = [parts[path] for path in saved]
    read = None
    if records := [path for path in args.paths if path not in parts]:
        select = partial(_wanted, args.match, args.until)
        task = Task(distance, link, select, args.player, places=bool(args.report))
        read = survey(find_files(*records), task, args.jobs, skip)
        networks.append(read.network)
    total = sum(networks[1:], networks[0])
    if not total.games:
        raise RecordError(f"{', '.join(args.paths)}: no game was selected")
    return read._replace(network=total) if read else Survey.of(total)


def _holds_only(network: "Network", player: str) -> bool:
    return all(name and name_key(name) == name_key(player) for name in network.players)


def selected_games(args: argparse.Namespace) -> Iterator[Record]:
    """The games that the arguments select."""
    found = False
    games = read_games(*args.paths, on_skip=lambda error: say(f"skipped {error}"))
    for game in progress(games, "games"):
        try:
            if _wanted(args.match, args.until, game):
                found = True
                yield game
        except RecordError as error:
            say(f"skipped {error}")
    if not found:
        raise RecordError(f"{', '.join(args.paths)}: no game was selected")


def _wanted(pattern: str | None, until: int | None, game: Record) -> bool:
    if pattern and not fnmatchcase(game.source.replace(os.sep, "/"), pattern):
        return False
    if until is not None and game.year is None:
        raise RecordError(f"{game.source}: no year to compare with --until")
    return until is None or (game.year or 0) <= until
