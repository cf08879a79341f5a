"""golearn score"""

import argparse
import json
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from golearn.cli.games import selected_games, selection_options
from golearn.cli.terminal import Commands, printable, say
from golearn.records import Record
from golearn.records.record import rules_of
from golearn.rules import Rules
from golearn.rules.scoring import as_result


def register(commands: Commands) -> None:
    score = commands.add_parser(
        "score", parents=[selection_options()], help="count each game's last position"
    )
    score.add_argument(
        "--rules", metavar="NAME", help="count by these, whatever the records say"
    )
    score.set_defaults(run=_score)


def _score(args: argparse.Namespace) -> None:
    if args.rules is not None:
        Rules.named(args.rules)  # refuse a misspelt name before any work
    counts = (_count(game, args.rules) for game in selected_games(args))
    if args.json:
        print(json.dumps(list(counts), indent=2))
        return
    for count in counts:
        tqdm.write("\n".join(map(printable, _in_words(count))))


def _count(game: Record, name: str | None) -> dict[str, Any]:
    from golearn.search.ending import final_score, final_status

    name = name or _rules_of(game)
    if game.komi is None:
        say(f"warning: {game.source}: it states no komi, so none is counted")
    rules = Rules.named(name, game.komi or 0, game.handicap)
    position = replace(game.final_position(), rules=rules)
    if game.margin is None and position.passes < 2:
        say(f"warning: {game.source}: it was not played out, so the count is rough")
    status = final_status(position)
    return {
        "source": game.source,
        "margin": final_score(position, status),
        "recorded": game.margin,
        "rules": name,
        "dead": position.board.ordered(status.dead),
        "seki": position.board.ordered(status.seki),
    }


def _rules_of(game: Record) -> str:
    name, stated = rules_of(game)
    if stated:
        say(f"warning: {game.source}: it states {stated}; counted as {name} (--rules)")
    return name


def _in_words(count: dict[str, Any]) -> list[str]:
    result = f"{count['source']}: {as_result(count['margin'])} ({count['rules']} rules)"
    if count["recorded"] is not None:
        result += f"; the record says {as_result(count['recorded'])}"
    stones = [kind for kind in ("dead", "seki") if count[kind]]
    return [result, *(f"  {kind}: {' '.join(count[kind])}" for kind in stones)]
