"""Writing games as SGF, and writing any file so that a crash loses nothing."""

import io
import re
import tarfile
import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sgfmill.sgf_grammar import Coarse_game_tree as Tree
from sgfmill.sgf_grammar import escape_text, serialise_game_tree

from golearn.records import facts as reading
from golearn.records.grammar import Node
from golearn.records.notes import SYMBOLS, Note, Variation
from golearn.records.paths import expand
from golearn.records.record import Play, Record, Setup, opening, stated_facts
from golearn.rules import BLACK, PASS, Board, Position, opponent
from golearn.rules.game import Colour, Move
from golearn.rules.scoring import as_result

OWNED = 0.5  # a mark that is a number counts as territory from this size on


def to_sgf(start: Position | Record, moves: Iterable[Move] = (), **facts: str) -> bytes:
    """A record, or these moves from a position, as an SGF file's contents in UTF-8.

    A record is written with its comments, marks and variations: see
    `Record.annotated`. Moves are not checked against the rules. `facts` are SGF's
    properties of the game, such as PB="Ann" and RE="B+R".

    >>> to_sgf(Position.empty(9), ["E5", "pass"], PB="Ann")
    b'(;FF[4]CA[UTF-8]GM[1]KM[7.5]PB[Ann]PL[B]SZ[9];B[ee];W[])\\n'
    >>> game = Record.from_moves(Position.empty(9), "E5 A1")
    >>> note = Note("Too low.", variations=[Variation("C3 G7")])
    >>> to_sgf(game.annotated({2: note})).replace(b"\\n", b"")[-40:]
    b';B[ee](;C[Too low.]W[ai])(;W[cg];B[gc]))'
    """
    if not start.board.lines:
        raise ValueError("SGF holds only games on a grid")
    if isinstance(start, Position):
        game = replace(Record.from_moves(start, moves), rules=None)
    elif list(moves):
        raise ValueError("a record has its own moves: give no others")
    else:
        game = start
    first, steps = opening(game)
    tree = Tree()
    tree.sequence.append(_root(first, _facts(game, facts)))
    tree.sequence[0] |= _remarks(game.board, game.notes.get(0, Note()))
    end = _grow(tree, game.board, steps, game.notes)
    if game.moves and game.to_move == game.moves[-1].colour:
        end.sequence.append({"PL": [_letter(game.to_move).encode()]})
    return bytes(serialise_game_tree(tree))


def _facts(game: Record, given: Mapping[str, str]) -> dict[str, str | None]:
    """The game's facts by SGF's names. Those that are given take their place."""
    facts: dict[str, str | None] = {**stated_facts(game)}
    facts |= {"PB": game.black, "BR": game.black_rank, "RU": game.rules}
    facts |= {"PW": game.white, "WR": game.white_rank, "RE": result(game)}
    if game.handicap:
        facts["HA"] = str(game.handicap)
    if game.year and str(game.year) not in (facts.get("DT") or ""):
        facts["DT"] = str(game.year)
    facts |= given
    if game.komi is not None:
        facts["KM"] = f"{game.komi:g}"
    return facts


def result(game: Record) -> str:
    """The result as SGF spells it, such as "W+2.5" or "B+R"; "" if there is none."""
    if game.margin is not None:
        return as_result(game.margin)
    stated = stated_facts(game).get("RE", "")
    if reading.winner(stated) == game.winner:
        return stated  # which may tell how it was won
    return f"{_letter(game.winner)}+" if game.winner else ""


def _root(start: Position, facts: Mapping[str, str | None]) -> Node:
    """The first node, which describes the game and sets up its stones."""
    board = start.board
    size = f"{board.columns}"
    if board.rows != board.columns:
        size += f":{board.rows}"
    facts = {"FF": "4", "GM": "1", "CA": "UTF-8", "SZ": size, **facts}
    facts |= {"PL": _letter(start.to_move)}
    root = _set_up(board, Setup(start.black, start.white, frozenset()))
    for name, value in facts.items():
        if not re.fullmatch("[A-Z]+", name):
            raise ValueError(f"an SGF property is named in capitals, as PB is: {name}")
        if value:
            root[name] = [_text(value)]
    return root


def _grow(
    tree: Tree, board: Board, steps: Iterable[Play | Setup], notes: Mapping[int, Note]
) -> Tree:
    """Add a line of play to the tree, and return the branch on which it ends."""
    number = 0
    for step in steps:
        if isinstance(step, Setup):
            tree.sequence.append(_set_up(board, step))
            continue
        number += 1
        note = notes.get(number, Note())
        if note.variations:  # the tree forks, and our line takes the first branch
            tree.children.append(Tree())
            for variation in note.variations:
                tree.children += _branches(board, variation, step.colour)
            tree = tree.children[0]
        move = {_letter(step.colour): [_spot(board, step.move)]}
        tree.sequence.append(move | _remarks(board, note))
    return tree


def _branches(board: Board, variation: Variation, colour: Colour) -> list[Tree]:
    """A variation's branch, and those of any variations on its own first move."""
    plays = []
    for move in variation.moves:
        plays.append(Play(colour, move))
        colour = opponent(colour)
    branch = Tree()
    _grow(branch, board, plays, variation.notes)
    return [branch] if branch.sequence else list(branch.children)


def _set_up(board: Board, setup: Setup) -> Node:
    return {
        name: [_spot(board, point) for point in board.ordered(points)]
        for name, points in zip(("AB", "AW", "AE"), setup, strict=True)
        if points
    }


def _remarks(board: Board, note: Note) -> Node:
    """A note's comment and marks."""
    node = {"C": [_text(note.comment)]} if note.comment else {}
    for point in board.ordered(note.marks):
        mark = note.marks[point]
        spot = _spot(board, point)
        if not isinstance(mark, str):
            if abs(mark) >= OWNED:
                node.setdefault("TB" if mark > 0 else "TW", []).append(spot)
        elif mark in SYMBOLS:
            node.setdefault(SYMBOLS[mark], []).append(spot)
        elif mark:
            node.setdefault("LB", []).append(spot + b":" + _text(mark))
    return node


def _text(text: str) -> bytes:
    """SGF needs no escape for "[". With one, no text can pass for a broken record."""
    escaped: bytes = escape_text(str(text).encode(errors="replace"))
    return escaped.replace(b"[", rb"\[")


def _letter(colour: Colour) -> str:
    return "B" if colour == BLACK else "W"


def _spot(board: Board, move: Move) -> bytes:
    """A point's column and row as letters, from the top left. A pass is empty."""
    move = board.move(move)
    if move == PASS:
        return b""
    return bytes(ord("a") + int(n) for n in board.layout[move])


def write_tar(path: Path, files: Mapping[str, bytes]) -> None:
    """A gzipped archive of these contents, by name."""
    with tarfile.open(path, "w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step: a reader finds the old contents or the new."""
    path = expand(path)
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise ValueError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
