"""From the properties of an SGF game to a Record."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from sgfmill import sgf_grammar

from golearn.records import charsets, facts, repair
from golearn.records.errors import RecordError, RecordWarning
from golearn.records.grammar import RUN, Node
from golearn.records.notes import SYMBOLS, Note
from golearn.records.record import Play, Record, Setup
from golearn.rules import BLACK, PASS, WHITE, Board
from golearn.rules.game import Colour, Move, Point, Points
from golearn.rules.handicap import handicap_points

MAX_NODES = 10_000
COLOURS: dict[str, Colour] = {"B": BLACK, "W": WHITE}
PLAYERS: dict[bytes, Colour] = {b"B": BLACK, b"1": BLACK, b"W": WHITE, b"2": WHITE}
SWALLOWED = re.compile(rb";\s*[BW]\[[a-y]{2}\Z")
ESCAPE_OR_BREAK = re.compile(rb"[\\\t-\r]")
OTHER_GAMES = {"2": "Othello", "3": "chess", "4": "Gomoku", "6": "backgammon"}
MARKS = {SYMBOLS[symbol]: symbol for symbol in ("triangle", "cross", "ring", "□")}
NOTED = {"C", "LB", *MARKS}
# What SGF can say of a whole game, beyond what a Record's attributes hold in full.
FACTS = {"AN", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT", "PC"}
FACTS |= {"RE", "RO", "SO", "TM", "US", "WT"}


def parse(data: bytes, source: str) -> Iterator[Record | RecordError]:
    """Each game in a file's bytes, or in its place the reason it cannot be read."""
    text, remarks = charsets.decode(data)
    games = list(repair.main_lines(text.encode(errors="replace")))
    if any(isinstance(game, list) for game in games):
        for remark in remarks:
            _warn(source, remark)
    for number, game in enumerate(games, start=1):
        name = f"{source}, game {number}" if len(games) > 1 else source
        try:
            if isinstance(game, ValueError):
                raise game
            yield _record(game, name)
        except ValueError as error:
            yield RecordError(f"{name}: {error}")


def _record(nodes: list[Node], source: str) -> Record:
    stated = {name: node[name][0] for node in reversed(nodes) for name in node}

    def text(*names: str) -> str:
        """The first of these properties that the game states, or ""."""
        for name in names:
            if name in stated:
                return _simple_text(stated[name])
        return ""

    if (kind := text("GM")) not in ("", "1"):
        raise ValueError(
            f"GM[{kind[:20]}] is {OTHER_GAMES.get(kind, 'a game')}, not Go"
        )
    if sum(_moves_in(node) or bool(node) for node in nodes) > MAX_NODES:
        raise ValueError(f"the main line has more than {MAX_NODES:,} nodes")
    if name := _overrun(nodes):
        _warn(source, f"a value of {name} lacks its ']', and has swallowed a move")
    board = _board(text("SZ"))
    programs = b" ".join(v for node in nodes for v in node.get("AP", ())).decode()
    komi = facts.komi(text("KM", "KO"), programs)  # some Asian servers write KO
    if komi is None and text("KM"):
        _warn(source, f"KM[{text('KM')[:20]}] is not a number; komi left unstated")
    handicap = facts.handicap(text("HA"))
    steps = tuple(_steps(nodes, board))
    year = re.search(r"(?<!\d)[12]\d{3}", text("DT", "RD"))
    return Record(
        source,
        board,
        _unlisted_handicap(steps, handicap, board, source) + steps,
        black=text("PB") or None,
        white=text("PW") or None,
        komi=komi,
        winner=facts.winner(text("RE")),
        year=int(year[0]) if year else None,
        rules=text("RU") or None,
        handicap=handicap,
        margin=facts.margin(text("RE")),
        black_rank=text("BR") or None,
        white_rank=text("WR") or None,
        notes=_notes(nodes, board) if NOTED & stated.keys() else {},
        _turn=_stated_turn(nodes) if "PL" in stated else None,
        _facts={name: text(name) for name in FACTS & stated.keys()},
    )


def _simple_text(value: bytes) -> str:
    if ESCAPE_OR_BREAK.search(value):  # rare, and slow to deal with
        value = sgf_grammar.simpletext_value(value)
    return value.decode().strip()


def _warn(source: str, remark: str) -> None:
    warnings.warn(f"{source}: {remark}", RecordWarning, stacklevel=3)


def _overrun(nodes: list[Node]) -> str | None:
    """A property whose value ends in a move, as when a backslash escapes its "]"."""
    for node in nodes:
        for name, values in node.items():
            if b"[" in values[-1] and SWALLOWED.search(values[-1][-20:]):
                return name
    return None


def _board(size: str) -> Board:
    sides = re.fullmatch(r"(\d{1,3})(?:\s*[:x]\s*(\d{1,3}))?", size or "19")
    if not sides:
        raise ValueError(f"SZ[{size[:20]}] is not a board size")
    return Board.grid(int(sides[1]), int(sides[2] or sides[1]))


def _unlisted_handicap(
    steps: tuple[Play | Setup, ...], handicap: int, board: Board, source: str
) -> tuple[Setup, ...]:
    """The fixed stones of a handicap that is stated, but neither set up nor played."""
    if handicap < 2:
        return ()
    if steps and (isinstance(steps[0], Setup) or steps[0].colour == BLACK):
        return ()
    fault = f"HA[{handicap}] lists no stones"
    try:
        points = handicap_points(board, handicap)
    except ValueError:
        _warn(source, f"{fault}, and this board has no fixed points for them")
        return ()
    _warn(source, f"{fault}; put on the fixed points, {' '.join(map(str, points))}")
    return (Setup(frozenset(points), frozenset(), frozenset()),)


def _moves_in(node: Node) -> int:
    return len(node.get(RUN, ())) + len(node.get("B", ())) + len(node.get("W", ()))


def _notes(nodes: list[Node], board: Board) -> dict[int, Note]:
    comments: dict[int, list[str]] = {}
    marks: dict[int, dict[Point, str]] = {}
    number = 0
    for node in nodes:
        number += _moves_in(node)
        for value in node.get("C", ()):
            if comment := sgf_grammar.text_value(value).decode().strip():
                comments.setdefault(number, []).append(comment)
        if marked := _marks(node, board):
            marks.setdefault(number, {}).update(marked)
    return {
        number: Note("\n".join(comments.get(number, ())), marks.get(number, {}))
        for number in sorted(comments | marks)
    }


def _marks(node: Node, board: Board) -> dict[Point, str]:
    """Marks that are off the board are left out, for the game is sound without them."""
    marks: dict[Point, str] = {}
    for name, values in node.items():
        if name in MARKS:
            for value in dict.fromkeys(values):
                with suppress(ValueError):
                    marks |= dict.fromkeys(_points([value], board), MARKS[name])
    for value in node.get("LB", ()):
        spot, _, label = value.partition(b":")
        with suppress(ValueError):
            marks[_point(spot, board)] = _simple_text(label)
    return marks


def _stated_turn(nodes: list[Node]) -> Colour | None:
    """The player that PL names after the last move. Old files number them."""
    for node in reversed(nodes):
        if _moves_in(node):
            break
        if "PL" in node:
            return PLAYERS.get(node["PL"][0].strip().upper()[:1])
    return None


def _steps(nodes: list[Node], board: Board) -> Iterator[Play | Setup]:
    plain = _plain_moves(board.columns, board.rows)
    for node in nodes:
        yield from map(plain, node.get(RUN, ()))
        if "AB" in node or "AW" in node or "AE" in node:
            yield Setup(*(_points(node.get(n, []), board) for n in ("AB", "AW", "AE")))
        for name in node:
            if name in COLOURS:
                for value in node[name]:
                    yield Play(COLOURS[name], _move(value, board))


@lru_cache(maxsize=8)
def _plain_moves(columns: int, rows: int) -> Callable[[bytes], Play]:
    """From "B[dd" to its move, working each one out only once."""
    board = Board.grid(columns, rows)
    return cache(lambda text: Play(COLOURS[chr(text[0])], _move(text[2:], board)))


def _move(value: bytes, board: Board) -> Move:
    value = b"".join(value.split()).lower()
    old_pass = value == b"tt" and min(board.columns, board.rows) <= 19
    return PASS if value in (b"", b"pass") or old_pass else _point(value, board)


def _points(values: list[bytes], board: Board) -> Points:
    """A list of points, in which "aa:cc" stands for a rectangle."""
    points: set[Point] = set()
    for value in filter(None, dict.fromkeys(b"".join(v.split()) for v in values)):
        xs, ys = zip(*(_xy(end, board) for end in value.split(b":")), strict=True)
        for line in board.lines[min(ys) : max(ys) + 1]:
            points.update(line[min(xs) : max(xs) + 1])
    return frozenset(points)


def _point(value: bytes, board: Board) -> Point:
    x, y = _xy(value, board)
    return board.lines[y][x]


def _xy(value: bytes, board: Board) -> tuple[int, int]:
    if len(value) == 2:
        x, y = (letter - ord("a") for letter in value.lower())
        if 0 <= x < board.columns and 0 <= y < board.rows:
            return x, y
    size = f"{board.columns}x{board.rows}"
    raise ValueError(f"[{value.decode()[:20]}] is not a point of the {size} board")
