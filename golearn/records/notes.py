"""What a commentator adds to a game: comments, marks and other lines of play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral

from golearn.rules import Board
from golearn.rules.game import Move
from golearn.rules.svg import Marks

# SGF's property for each symbol. Any other text is a label, LB.
SYMBOLS = {
    "triangle": "TR",
    "cross": "MA",
    "ring": "CR",
    "□": "SQ",
    "dot": "CR",
    "black square": "TB",
    "white square": "TW",
}


@dataclass(frozen=True)
class Variation:
    """A line of play that could have been, in which the players take turns.

    Attributes:
        moves: At least one, as a list or as text such as "C3 D4".
        notes: A Note for some of these moves. The first is number 1.
    """

    moves: Sequence[Move]
    notes: Mapping[int, "Note"] = field(default_factory=dict)


@dataclass(frozen=True)
class Note:
    """What there is to say about one move.

    Attributes:
        comment: Plain text.
        marks: For the board after the move, as `show_board` takes them.
        variations: Lines that could have been played in place of the move.
    """

    comment: str = ""
    marks: Marks = field(default_factory=dict)
    variations: Sequence[Variation] = ()

    def __add__(self, later: "Note") -> "Note":
        """Both notes in one. Where both mark a point, the later mark stays."""
        comments = [note.comment for note in (self, later) if note.comment]
        marks = {**self.marks, **later.marks}
        return Note("\n\n".join(comments), marks, (*self.variations, *later.variations))


def checked(
    notes: Mapping[int, Note], board: Board, first: int, last: int
) -> dict[int, Note]:
    """These notes on the moves `first` to `last`, spelled in the board's own way."""
    found: dict[int, Note] = {}
    for number, note in notes.items():
        if not isinstance(number, Integral) or not first <= int(number) <= last:
            raise ValueError(f"notes go on moves {first} to {last}, not on {number!r}")
        if not isinstance(note, Note):
            raise TypeError(f"move {number} needs a Note, not {note!r:.40}")
        if number == 0 and note.variations:
            raise ValueError("a variation takes the place of a move, and 0 is no move")
        marks = {board.point(point): mark for point, mark in note.marks.items()}
        variations = tuple(_checked_line(line, board) for line in note.variations)
        found[int(number)] = Note(note.comment, marks, variations)
    return found


def _checked_line(line: Variation, board: Board) -> Variation:
    if not isinstance(line, Variation):
        raise TypeError(f"expected a Variation, not {line!r:.40}")
    listed = line.moves.split() if isinstance(line.moves, str) else line.moves
    moves = tuple(board.move(move) for move in listed)
    if not moves:
        raise ValueError("a variation needs at least one move")
    return Variation(moves, checked(line.notes, board, 1, len(moves)))
