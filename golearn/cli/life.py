"""golearn solve"""

import argparse
import json
from pathlib import Path
from typing import Any

from golearn.cli.terminal import Commands, say
from golearn.life import Answer, Solution, solve
from golearn.life.solver import BUDGET
from golearn.records.positions import read_position
from golearn.rules import BLACK, WHITE, Position
from golearn.rules.board import LETTERS

TARGET_MARK = {BLACK: "#", WHITE: "@"}
MARGIN = 2  # lines of the board that are drawn beyond the area


def register(commands: Commands) -> None:
    life = commands.add_parser("solve", help="settle a chain's life or death")
    add = life.add_argument
    add("file", metavar="FILE", help="an SGF record, or a diagram of X, O and dots")
    add("--target", metavar="POINT", help="a stone of the chain; inferred if left out")
    add("--region", metavar="POINTS", help="the empty points in play: 'A1,B1,C1'")
    add("--move", type=int, metavar="N", help="in a record, solve after N moves")
    add("--budget", type=int, default=BUDGET, help="the most positions to list")
    add("--json", action="store_true", help="print JSON")
    life.set_defaults(run=_solve)


def _solve(args: argparse.Namespace) -> None:
    position, note = read_position(Path(args.file), args.move)
    try:
        solution = solve(position, args.target, args.region, budget=args.budget)
    except ValueError as error:
        raise ValueError(f"{args.file}: {error}") from None
    if note:
        say(f"{args.file}: {note}")
    answers = {
        "attacker_first": solution.attacker_first,
        "defender_first": solution.defender_first,
    }
    if args.json:
        found: dict[str, Any] = {side: _fields(a) for side, a in answers.items()}
        found["target"] = solution.target
        found["region"] = solution.region
        found["assumptions"] = solution.assumptions
        print(json.dumps(found, indent=2))
        return
    print(_diagram(position, solution))
    print(f"\n{_heading(position, solution, is_inferred=args.target is None)}")
    for side, answer in answers.items():
        print(f"\n{side.replace('_', ' ').capitalize()}: {_in_words(answer)}")
    if solution.defender_first.result == "dead":
        print("\nThe problem has no answer: the chain dies whoever moves first.")
    if solution.attacker_first.result == "alive":
        print("\nThe problem has no answer: the chain lives whoever moves first.")
    for assumption in solution.assumptions:
        print(f"\n{assumption}")


def _diagram(position: Position, solution: Solution) -> str:
    """The part of the board round the fight, with the target and the area marked."""
    board, target = position.board, position.chain(solution.target)
    marks = dict.fromkeys(solution.region, "_") | dict.fromkeys(solution.exits, "*")
    marks |= dict.fromkeys(position.black, "X") | dict.fromkeys(position.white, "O")
    marks |= dict.fromkeys(target, TARGET_MARK[position.owner(solution.target)])

    shown = target.union(solution.region)
    for _ in range(MARGIN):
        shown |= board.border(shown)
    rows = [y for y, line in enumerate(board.lines) if shown.intersection(line)]
    columns = [
        x
        for x, line in enumerate(zip(*board.lines, strict=True))
        if shown.intersection(line)
    ]
    width = len(str(board.rows - rows[0]))
    lines = [" ".join([" " * width, *(LETTERS[x] for x in columns)])]
    for y in rows:
        cells = [marks.get(board.lines[y][x], ".") for x in columns]
        lines.append(" ".join([f"{board.rows - y:>{width}}", *cells]))
    return "\n".join(lines)


def _heading(position: Position, solution: Solution, is_inferred: bool) -> str:
    colour = position.owner(solution.target)
    lines = [
        f"{TARGET_MARK[colour]} the target: the {colour} chain at {solution.target}"
    ]
    if is_inferred:
        lines[0] += " (inferred; --target picks another)"
    lines.append("_ an empty point in play")
    if not all(map(position.colour_at, solution.exits)):
        lines.append("* one by which the target escapes")
    return "\n".join(lines)


def _fields(answer: Answer) -> dict[str, Any]:
    fields = {
        "result": answer.result,
        "moves": answer.moves,
        "line": answer.line,
        "attacker_starts_ko": answer.attacker_starts_ko,
    }
    return fields | {"reason": answer.reason} if answer.reason else fields


def _in_words(answer: Answer) -> str:
    lines = [answer.result]
    if answer.moves:
        lines[0] += f", by {' or '.join(map(str, answer.moves))}"
    if answer.reason:
        lines[0] += f" ({answer.reason})"
    if answer.attacker_starts_ko:
        lines.append("Only the attacker can start it: Japanese rules call that dead.")
    if answer.line:
        lines.append(f"Best play: {' '.join(map(str, answer.line))}")
    for move, (result, reply) in answer.others.items():
        if result != "unknown":
            lines.append(f"{move} is answered by {reply}: {result}")
    if unread := [
        move for move in answer.others if answer.others[move][0] == "unknown"
    ]:
        lines.append(f"Not settled: {' '.join(map(str, unread))}")
    return "\n  ".join(lines)
