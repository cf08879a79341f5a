"""A player's side of the Go Text Protocol, version 2, for Sabaki, GoGui and servers.

Each command is a method. Its arguments arrive as text, and a ValueError is a refusal.
"""

import inspect
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from typing import cast

from golearn.arena.analysis import Analyst, Input, ponder, read_request, report
from golearn.arena.clock import Clock
from golearn.arena.players import as_player
from golearn.arena.syntax import (
    read_colour,
    read_line,
    read_move,
    read_number,
    read_seconds,
    read_whole,
    write_points,
)
from golearn.arena.table import Table
from golearn.fast.warmup import warm_up
from golearn.rules import PASS, Board, Position, Rules
from golearn.rules.game import RESIGN, Move
from golearn.rules.handicap import free_handicap_points
from golearn.rules.scoring import as_result, by_area
from golearn.search import ending


def serve(player: Callable[[Position], Move], lines: Iterable[str]) -> Iterator[str]:
    """Speak GTP for a `Player` or a function: answer each command, until "quit".
    The answer to "lz-analyze" comes a line at a time, until the next command.

    >>> list(serve(lambda position: "B2", ["boardsize 3", "genmove black"]))
    ['= \\n\\n', '= B2\\n\\n']
    """
    commands = Input(lines)
    session = Session(player, commands)
    for number, words in map(read_line, commands):
        if not number and not words:
            continue
        # Compile before a clock can start. Our name tells `match` to wait for that.
        if words not in (["name"], ["quit"]):
            warm_up()
        try:
            answer = session.run(*words or [""])
        except ValueError as error:
            yield f"?{number} {' '.join(str(error).split())}\n\n"
        else:
            yield from _success(number, answer)
        if words == ["quit"]:
            return


def _success(number: str, answer: str | Iterable[str]) -> Iterator[str]:
    if isinstance(answer, str):
        yield f"={number} {answer}\n\n"
    else:
        yield f"={number}\n"
        yield from (f"{line}\n" for line in answer)
        yield "\n"


class Session:
    """The commands, which act on a table, a clock and a player."""

    def __init__(self, player: Callable[[Position], Move], commands: Input) -> None:
        self._player = as_player(player)
        self._commands = commands
        self._table = Table()
        self._clock = Clock()

    def run(self, name: str, *arguments: str) -> str | Iterable[str]:
        if name not in self._known():
            raise ValueError("unknown command")
        method = getattr(self, name.replace("-", "_"))
        try:
            inspect.signature(method).bind(*arguments)
        except TypeError:
            raise ValueError("syntax error") from None
        return method(*arguments) or ""

    def _known(self) -> list[str]:
        """A program offers analysis to whoever lists the commands for it."""
        analyses = isinstance(self._player, Analyst)
        return [name for name in COMMANDS if analyses or not name.startswith("lz-")]

    # About the program

    def protocol_version(self) -> str:
        return "2"

    def name(self) -> str:
        return "golearn"

    def version(self) -> str:
        return version("golearn")

    def known_command(self, name: str) -> str:
        return str(name in self._known()).lower()

    def list_commands(self) -> str:
        return "\n".join(self._known())

    def quit(self) -> None:
        pass

    # Setting up

    def boardsize(self, columns: str, rows: str = "") -> None:
        """A rectangle is "9 13" or "9:13"."""
        sides = [columns, rows] if rows else columns.split(":", 1)
        sizes = [read_whole(side) for side in sides]
        try:
            board = Board.grid(*sizes)
        except ValueError:
            raise ValueError("unacceptable size") from None
        self._restart(board)

    def rectangular_boardsize(self, columns: str, rows: str) -> None:
        self.boardsize(columns, rows)

    def clear_board(self) -> None:
        self._restart(self._table.board)

    def _restart(self, board: Board) -> None:
        self._table.restart(Position.empty(board))
        self._clock.reset()

    def komi(self, points: str) -> None:
        self._table.komi = read_number(points)

    def kgs_rules(self, name: str) -> None:
        Rules.named(name)  # refuses a name that it does not know
        self._table.rules = self._table.usual_rules = name

    def fixed_handicap(self, stones: str) -> str:
        try:
            start = Position.empty(self._table.board, handicap=read_whole(stones) or 1)
        except ValueError:
            raise ValueError("invalid number of stones") from None
        return self._place(start)

    def place_free_handicap(self, stones: str) -> str:
        number = read_whole(stones)
        try:
            points = free_handicap_points(self._table.board, number)
        except ValueError:
            raise ValueError("invalid number of stones") from None
        return self._place(Position.empty(self._table.board, handicap=points))

    def set_free_handicap(self, *points: str) -> None:
        try:
            start = Position.empty(self._table.board, handicap=points)
        except ValueError:
            raise ValueError("bad vertex list") from None
        if not 2 <= len(start.black) == len(points):
            raise ValueError("bad vertex list")
        self._place(start)

    def _place(self, start: Position) -> str:
        self._table.place_handicap(start)
        return write_points(start.board, start.black)

    def loadsgf(self, path: str, before_move: str = "0") -> None:
        self._table.load(path, read_whole(before_move) or None)
        self._clock.reset()

    # Playing

    def play(self, colour: str, point: str) -> None:
        self._table.accept(read_colour(colour), read_move(point))

    def reg_genmove(self, colour: str) -> str:
        return self._ask(self._table.now(read_colour(colour)))

    def genmove(self, colour: str) -> str:
        move = self.reg_genmove(colour)
        if move != RESIGN:
            self._table.play(read_colour(colour), move)
        return move

    def kgs_genmove_cleanup(self, colour: str) -> str:
        """Settle a dispute: do not pass while the opponent has dead stones."""
        position = self._table.now(read_colour(colour))
        move = self._ask(position, cleanup=True)
        if move.lower() in (PASS, RESIGN):
            move = str(_attack_the_dead(position))
        self._table.play(position.to_move, move)
        return move

    def _ask(self, position: Position, cleanup: bool = False) -> str:
        began = time.monotonic()
        move = self._player.genmove(position, self._clock.allowance(position), cleanup)
        self._clock.spend(position.to_move, time.monotonic() - began)
        return str(move)

    def undo(self) -> None:
        self._table.undo()

    def showboard(self) -> str:
        return f"\n{self._table.history[-1]}"

    # Analysing

    def lz_analyze(self, *words: str) -> Iterable[str]:
        position, interval = self._to_analyse(words)
        return ponder(self._player, position, interval, self._commands)

    def lz_genmove_analyze(self, *words: str) -> Iterable[str]:
        """As `genmove`, with one report on the search that chose the move."""
        position, _ = self._to_analyse(words)
        analyst = cast(Analyst, self._player)
        began = time.monotonic()
        analyst.seconds = self._clock.allowance(position)
        found = analyst.search(position)
        move = str(analyst.choose(position, found))
        self._clock.spend(position.to_move, time.monotonic() - began)
        if move != RESIGN:
            self._table.play(position.to_move, move)
        return [report(analyst, found), f"play {move}"]

    def _to_analyse(self, words: Sequence[str]) -> tuple[Position, float]:
        colour, interval = read_request(words)
        colour = colour or self._table.history[-1].to_move
        return by_area(self._table.now(colour)), interval

    # Keeping time

    def time_settings(self, main: str, period: str, stones: str) -> None:
        self._clock = Clock(
            read_seconds(main), read_seconds(period), read_whole(stones)
        )

    def kgs_time_settings(self, system: str, *values: str) -> None:
        match system.lower(), values:
            case "none", []:
                self._clock = Clock()
            case "absolute", [main]:
                self.time_settings(main, "0", "0")
            case "canadian", [main, period, stones]:
                self.time_settings(main, period, stones)
            case "byoyomi", [main, period, periods]:
                seconds = read_seconds(period) if read_whole(periods) else 0
                self._clock = Clock(read_seconds(main), seconds, 1, byoyomi=True)
            case _:
                raise ValueError("syntax error")

    def time_left(self, colour: str, seconds: str, count: str) -> None:
        self._clock.correct(
            read_colour(colour), read_seconds(seconds), read_whole(count)
        )

    # Counting

    def final_score(self) -> str:
        return as_result(ending.final_score(self._table.now()))

    def final_status_list(self, status: str) -> str:
        """One chain a line."""
        if status not in ("alive", "dead", "seki"):
            raise ValueError("syntax error")
        position = self._table.now()
        board = position.board
        dead, seki = ending.final_status(position)
        alive = (position.black | position.white) - dead - seki
        stones = {"alive": alive, "dead": dead, "seki": seki}[status]
        chains = board.components(stones & position.black)
        chains += board.components(stones & position.white)
        return "\n".join(write_points(board, chain) for chain in chains)

    def kgs_game_over(self) -> None:
        pass


COMMANDS = [
    name.replace("kgs_", "kgs-").replace("lz_", "lz-")
    for name in vars(Session)
    if name[0] != "_" and name != "run"
]


def _attack_the_dead(position: Position) -> Move:
    """A liberty of the enemy's weakest dead chain, or a pass if none can be played."""
    prey = ending.final_status(position).dead - position.stones(position.to_move)
    stones = position.board.ordered(prey)
    for liberties in sorted(map(position.liberties, stones), key=len):
        for point in position.board.ordered(liberties):
            if position.is_legal(point) and position.play(point).colour_at(point):
                return point
    return PASS
