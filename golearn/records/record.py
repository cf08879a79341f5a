"""One recorded game, and its replay."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from golearn.records.errors import RecordWarning
from golearn.records.notes import Note, checked
from golearn.rules import BLACK, WHITE, Board, IllegalMove, Position, Rules, opponent
from golearn.rules.game import Colour, Move, Points


class Play(NamedTuple):
    """A move, and who made it."""

    colour: Colour
    move: Move


class Setup(NamedTuple):
    """Stones put down or taken off outside play, such as a handicap."""

    black: Points
    white: Points
    empty: Points

    def apply(self, position: Position) -> Position:
        black = position.black - self.empty - self.white | self.black
        white = position.white - self.empty - self.black | self.white
        return replace(position, black=black, white=white, past=frozenset())


@dataclass(frozen=True)
class Record:
    """The main line of a recorded game. A notebook shows it as a `GameBoard`.

    Attributes:
        source: The file, and the place in it if it holds several games.
        board: The grid that it was played on.
        black: The name of Black's player, or None.
        white: The name of White's player, or None.
        komi: None if the record states none.
        winner: BLACK, WHITE, or None for a draw or no stated result.
        year: The year of its first date, or None.
        rules: The name of its rules as written, or None. See `Rules.named`.
        handicap: The number of handicap stones that it states, or 0.
        margin: Black's recorded lead in points: negative if White won, 0 for a draw,
            and None if the game was not counted.
        black_rank: Black's rank as written, such as "3d", or None.
        white_rank: White's rank, or None.
        notes: The Note on each move that has one, by the move's number. Number 0
            comes before the first move. A file's own variations are not read.
    """

    source: str
    board: Board
    _steps: tuple[Play | Setup, ...] = field(repr=False)
    black: str | None = None
    white: str | None = None
    komi: float | None = None
    winner: Colour | None = None
    year: int | None = None
    rules: str | None = None
    handicap: int = 0
    margin: float | None = None
    black_rank: str | None = None
    white_rank: str | None = None
    notes: Mapping[int, Note] = field(default_factory=dict, repr=False, hash=False)
    _turn: Colour | None = field(default=None, repr=False)  # stated after the last move
    _facts: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def from_moves(cls, start: Position, moves: Iterable[Move] | str = ()) -> Self:
        """The record of a game in which the players take turns from this position.
        The moves are not checked against the rules.

        >>> Record.from_moves(Position.empty(9), "E5 C3").moves[1]
        Play(colour='white', move='C3')
        """
        steps: list[Play | Setup] = []
        if start.black or start.white:
            steps.append(Setup(start.black, start.white, frozenset()))
        colour = start.to_move
        for move in moves.split() if isinstance(moves, str) else moves:
            steps.append(Play(colour, start.board.move(move)))
            colour = opponent(colour)
        return cls(
            "a game",
            start.board,
            tuple(steps),
            komi=start.rules.komi,
            rules=start.rules.nearest_book(),
            _turn=colour,
        )

    def annotated(self, notes: Mapping[int, Note]) -> Self:
        """This game with these notes added to its own, by the move's number.

        >>> game = Record.from_moves(Position.empty(9), "E5 A1")
        >>> game.annotated({2: Note("Too low.")}).comments
        {2: 'Too low.'}
        """
        merged = dict(self.notes)
        for number, note in checked(notes, self.board, 0, len(self.moves)).items():
            merged[number] = merged.get(number, Note()) + note
        return replace(self, notes=dict(sorted(merged.items())))

    @property
    def comments(self) -> dict[int, str]:
        """The comment on each move that has one, by the move's number."""
        return {n: note.comment for n, note in self.notes.items() if note.comment}

    @property
    def to_move(self) -> Colour:
        """Whose turn it is at the end of the record."""
        if self._turn:
            return self._turn
        if moves := self.moves:
            return opponent(moves[-1].colour)
        return WHITE if self.handicap > 1 else BLACK

    @property
    def moves(self) -> list[Play]:
        """The (colour, move) pairs, passes included."""
        return [step for step in self._steps if isinstance(step, Play)]

    def replay(self) -> Iterator[tuple[Position, Position]]:
        """The positions before and after each move.

        A move that breaks a rule is played as recorded, with a RecordWarning. Only
        simple ko is checked, as in most tournaments, and play may go on after passes.
        """
        for step, before, after in self._walk():
            if isinstance(step, Play):
                yield before, after

    def final_position(self) -> Position:
        """The position at the end of the record."""
        position = self._start()
        for _, _, after in self._walk():
            position = after
        return self._with_turn(position)

    def positions(self) -> list[Position]:
        """The position before each move, and last the final one. So `positions()[n]`
        is the position after n moves, with any handicap stones in place."""
        line, last = [], self._start()
        for step, before, after in self._walk():
            if isinstance(step, Play):
                line.append(before)
            last = after
        return [*line, self._with_turn(last)]

    def _repr_svg_(self) -> str:
        return self.final_position()._repr_svg_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from golearn.views.rules.play import GameBoard
        from golearn.views.rules.record import MAX_MOVES

        if len(self.moves) > MAX_MOVES:
            return {}  # which leaves the picture of the last position
        forms, metadata = GameBoard(self)._repr_mimebundle_(**options)
        return forms | {"text/plain": repr(self)}, metadata

    def _with_turn(self, final: Position) -> Position:
        if final.to_move == self.to_move:
            return final
        return replace(final, to_move=self.to_move, passes=0, past=frozenset())

    def _start(self) -> Position:
        colours = (step.colour for step in self._steps if isinstance(step, Play))
        rules = Rules(ko="simple", komi=self.komi or 0)
        first = next(colours, None) or self.to_move
        return Position(self.board, to_move=first, rules=rules)

    def _walk(self) -> Iterator[tuple[Play | Setup, Position, Position]]:
        position, number = self._start(), 0
        for step in self._steps:
            if isinstance(step, Setup):
                after = step.apply(position)
            else:
                number += 1
                if step.colour != position.to_move and position.last_move is not None:
                    self._warn(number, f"{step.colour.title()} moves twice in a row")
                if step.colour != position.to_move or position.passes >= 2:
                    position = replace(
                        position, to_move=step.colour, passes=0, past=frozenset()
                    )
                try:
                    after = position.play(step.move)
                except IllegalMove as error:
                    self._warn(number, str(error))
                    after = position.force(step.move)
            yield step, position, after
            position = after

    def _warn(self, number: int, fault: str) -> None:
        message = f"{self.source}: move {number}: {fault}; replayed as recorded"
        warnings.warn(message, RecordWarning, stacklevel=4)


def opening(game: Record) -> tuple[Position, tuple[Play | Setup, ...]]:
    """The position before the first move, and the steps from there on."""
    position, steps = game._start(), game._steps
    while steps and isinstance(steps[0], Setup):
        position = steps[0].apply(position)
        steps = steps[1:]
    return position, steps


def rules_of(game: Record) -> tuple[str, str]:
    """The name of its rules, and "". Failing that, the name of those that its komi
    suggests, and what it states in their place, such as "no rules"."""
    try:
        Rules.named(game.rules or "")
    except ValueError:
        guess = "Chinese" if game.komi == 7.5 else "Japanese"
        stated = f"unknown rules, {game.rules[:40]!r}" if game.rules else "no rules"
        return guess, stated
    return game.rules or "", ""


def stated_facts(game: Record) -> Mapping[str, str]:
    """What its file said of the game, such as the event, by SGF's names."""
    return game._facts
