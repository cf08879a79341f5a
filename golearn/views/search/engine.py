"""The engine at work: where its visits go, and a game against it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from golearn.arena.players import as_player
from golearn.records import Record
from golearn.records.writing import to_sgf, write_whole
from golearn.rules import PASS, Position, opponent
from golearn.rules.game import RESIGN, Colour, Move
from golearn.rules.scoring import as_result
from golearn.rules.turns import take_turns
from golearn.views.kit import boards, markup, words
from golearn.views.kit.frames import Frame, each, stops
from golearn.views.kit.markup import button, column, render, row
from golearn.views.kit.stepper import Stepper
from golearn.views.rules.play import Free, GameBoard

if TYPE_CHECKING:
    from golearn.search import Analysis, Engine

UNFINISHED = "Void"  # as SGF writes the result of such a game
ACTIONS = {
    PASS: "Pass",
    "undo": "Undo",
    "hint": "Hint",
    "think": "Engine moves",
    RESIGN: "Resign",
    "save": "Save SGF",
}


class HeatStepper(Stepper):
    """Watch the visits gather as an engine thinks, or each of several by name."""

    def __init__(
        self, position: Position, engines: "Engine | Mapping[str, Engine]"
    ) -> None:
        key = markup.note("Discs show the percentage of the visits.")
        scene = [row(markup.BOARD, column(markup.CONTROLS, markup.CAPTION)), key]
        frames = each(engines, _thinking, position)
        super().__init__("Where the visits go", scene, frames, keep_place=True)


def _thinking(model: "Engine", position: Position) -> Iterator[Frame]:
    engine = replace(model, seconds=None)
    pauses = [n for n in stops(max(model.simulations or 10_000, 10)) if n >= 10]
    for done, n in pairwise([0, *pauses]):
        engine.simulations = n - done
        found = engine.search(position)
        slots = boards.with_heat(boards.board_panel(position), position, found.visits)
        say = f"After {n:,} simulations, {_opinion(position, found)}"
        yield Frame(say, slots, name=n)


def _opinion(position: Position, found: "Analysis") -> str:
    """The favourite move, and how its simulations went."""
    move, visits = next(iter(found.visits.items()))
    return (
        f"{move} has {visits / sum(found.visits.values()):.0%} of the visits, and "
        f"{position.to_move.title()} wins {(1 + found.means[move]) / 2:.0%} of them."
    )


class EngineBoard(GameBoard):
    """Play against the engine. Click a move and it answers; "Engine moves" makes it
    take the side to move. With `heat` it shows which other moves it considered.

    With `demo` it first plays a whole game against itself, for a page with no kernel
    to show. A click on the board starts your own game from the move on show. Two
    passes or a resignation end it; "Undo" goes back to your last turn.

    `engine` is any `golearn.arena.Player`, or a function from a position to a move.
    """

    _buttons = render([button(*a, classes="gl-needs-kernel") for a in ACTIONS.items()])

    def __init__(
        self,
        position: Position,
        engine: Callable[..., Move] | None = None,
        *,
        heat: bool = True,
        demo: bool = False,
    ) -> None:
        if not position.board.lines:
            raise ValueError("the engine plays on grids only")
        if engine is None:
            from golearn.search import Engine  # numba is slow to import

            engine = Engine()
        self.engine = engine
        self._heat = heat
        self._found: Analysis | None = None  # the search behind the engine's last move
        self._reader: Colour | None = None  # the side that the reader last moved for
        super().__init__(position)
        if demo:
            self.think(moves=3 * len(position.board.points))
            self.send_state()  # a page opened later starts from the whole game
        self.frame = 0

    @property
    def record(self) -> Record:
        """The game, as far as the move on show."""
        start, *later = (frame.state.position for frame in self._film.values())
        moves = [position.last_move for position in later[: self.frame]]
        return replace(Record.from_moves(start, moves), source="this game")

    def save(self, path: str | Path) -> None:
        """Write the `record` as SGF."""
        facts = {
            "AP": "golearn",
            "DT": date.today().isoformat(),
            "RE": self._shown.state.result or UNFINISHED,
        }
        write_whole(Path(path), to_sgf(self.record, (), **facts))

    def _picked(self, key: str) -> None:
        before = self.position
        if key == "undo":  # back to the reader's last turn
            moved_last = self._reader == opponent(before.to_move)
            self.frame = max(self.frame - (1 if moved_last else 2), 0)
        elif key == "save":
            self._save_anew(self.save, "game", ".sgf")
        elif self._shown.state.result:
            self._say(f"{self.caption} Undo, or step back, to play on.")
        elif key == "think":
            self.think()
        elif key == RESIGN:
            self._show(self.frame, self._resigned(before))
        elif key == "hint":
            later = list(self._film.values())[self.frame + 1 :]
            self._show(self.frame, self._hint(self._shown), *later)
        else:
            super()._picked(key)
            if self.position is not before:
                self._reader = before.to_move
                self.think()

    def think(self, moves: int = 1) -> None:
        """Have the engine make this many moves, or as many as the game lasts."""
        for after in islice(take_turns(self.position, self._ask), moves):
            frame = self._after(self._shown, after.last_move)
            if self._heat and self._found and after.last_move != PASS:
                frame = _heated(frame, self._found)
                chance = (1 + self._found.means[after.last_move]) / 2
                mover = self.position.to_move.title()
                frame.say += f" {mover} won {chance:.0%} of its simulations."
            self._show(self.frame + 1, frame)

    def _ask(self, position: Position) -> Move:
        move, self._found = as_player(self.engine).advise(position)
        if str(move).lower() == RESIGN:
            self._show(self.frame, self._resigned(position))
        return move

    def _resigned(self, position: Position) -> Frame:
        """The move on show, as a loss for the side to move."""
        loser, winner = position.to_move.title(), opponent(position.to_move).title()
        say = f"{loser} resigns. The game is over, and {winner} wins."
        if self.frame:
            before = list(self._film.values())[self.frame - 1].state.position
            say = f"{words.move_played(before, position)} {say}"
        frame = self._free_frame(self._shown, position)
        return replace(frame, say=say, state=Free(position, f"{winner[0]}+R"))

    def _hint(self, frame: Frame) -> Frame:
        position = frame.state.position
        move, found = as_player(self.engine).advise(position)
        frame = self._free_frame(frame, position)
        if move == PASS:
            frame.say = "Hint: pass. The engine sees nothing more to gain by playing."
            return frame
        advice = "the engine would resign" if move == RESIGN else f"play {move}"
        frame.say = f"Hint: {advice}."
        if found:
            frame = _heated(frame, found)
            frame.say += f" {_opinion(position, found)}"
        return frame

    def _free_frame(self, frame: Frame, position: Position, say: str = "") -> Frame:
        frame = super()._free_frame(frame, position, say)
        if position.outcome() is None:
            return frame
        dead = list(as_player(self.engine).dead_stones(position) or ())
        margin = position.score(dead)
        lifted = f"With {words.count(len(dead), 'stone')} taken to be dead"
        say = f"The game is over. {lifted}, {words.result(margin)}."
        marks = boards.territory_marks(position.count(dead))
        slots = {**frame.slots, **boards.board_slots(position, marks, clickable=True)}
        ended = Free(position, as_result(margin))
        return replace(frame, say=say, slots=slots, state=ended)


def _heated(frame: Frame, found: "Analysis") -> Frame:
    """The frame, with discs where the search's visits went."""
    slots = boards.with_heat(dict(frame.slots), frame.state.position, found.visits)
    return replace(frame, slots=slots)
