"""One position from a file, which may hold a text diagram or a record."""

import io
from pathlib import Path

from golearn.records import charsets
from golearn.records.errors import RecordError
from golearn.records.files import MAX_FILE, RECORDS, failure, parse_all, unpack
from golearn.records.paths import open_bytes
from golearn.records.record import Record
from golearn.rules import Position
from golearn.rules.diagram import MAX_CHARACTERS


def read_position(path: Path, move: int | None = None) -> tuple[Position, str]:
    """The position, and a note on which one it is if there was a choice.

    In a record it is the one after `move` moves. By default that is the last, unless
    both colours have set-up stones: then it is a problem, and its moves the solution.
    """
    data = read_bytes(path)
    text, _ = charsets.decode(data[: 4 * MAX_CHARACTERS + 8])
    if path.name.lower().endswith(RECORDS) or "(;" in "".join(text.split()):
        return _from_record(only_game(data, path), move)
    if move is not None:
        raise RecordError(f"{path}: a diagram has no moves to count")
    try:
        return Position.from_diagram(text), ""
    except ValueError as error:
        raise RecordError(f"{path}: {error}") from None


def read_bytes(path: Path) -> bytes:
    """A file's contents, or just enough of them to show that it is too large."""
    try:
        with open_bytes(path) as file:
            return file.read(MAX_FILE + 1)
    except OSError as error:
        raise failure(path, error) from None


def only_game(data: bytes, path: Path) -> Record:
    """The game in a file's contents. It is an error if there are more, or none."""
    games = []
    for game in parse_all(unpack(io.BytesIO(data), str(path))):
        if isinstance(game, RecordError):
            raise game
        games.append(game)
    if len(games) != 1:
        raise RecordError(f"{path}: holds {len(games)} games; save one by itself")
    return games[0]


def _from_record(game: Record, move: int | None) -> tuple[Position, str]:
    positions = game.positions()
    last = len(positions) - 1
    if move is None:
        move = 0 if positions[0].black and positions[0].white else last
        note = f"after {move} of its {last} moves; --move picks another" if last else ""
    elif 0 <= move <= last:
        note = ""
    else:
        raise RecordError(f"{game.source}: there is no move {move}; the last is {last}")
    return positions[move], note
