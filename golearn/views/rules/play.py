"""A board to replay a game on, and with a kernel to play on."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

import htpy as h

from golearn.records import Record
from golearn.rules import PASS, IllegalMove, Position
from golearn.rules.game import Move
from golearn.views.kit import markup, words
from golearn.views.kit.boards import board_scene, board_slots, final_marks, point_keys
from golearn.views.kit.frames import Frame
from golearn.views.kit.markup import BUTTONS, CAPTION, CONTROLS, button, column, row
from golearn.views.kit.stepper import Stepper
from golearn.views.rules import record

OFFLINE = (
    "Without Python this is only a recorded game. To play moves of your own, run the "
    "chapter as a notebook: the foot of the page says how."
)


class Free(NamedTuple):
    """The state of free play, with its result as SGF writes it, if it has one."""

    position: Position
    result: str = ""


class Playable(Stepper):
    """A widget to play on from any frame. Each frame's state has a `position`."""

    _buttons = markup.render(button(PASS, "Pass", classes="gl-needs-kernel"))

    @property
    def position(self) -> Position:
        """The position on show."""
        position: Position = self._shown.state.position
        return position

    def _picked(self, key: str) -> None:
        move = point_keys(self.position.board).get(key, key)
        try:
            self._play_on(self._after(self._shown, move))
        except IllegalMove as error:
            reason = re.sub("^the ", "The ", str(error))
            self._say(f"Not allowed. {reason}.")

    def _play_on(self, frame: Frame) -> None:
        """Show this frame next, in place of all that followed."""
        self._show(self.frame + 1, frame)

    def _after(self, frame: Frame, move: Move) -> Frame:
        """The frame that a move leads to, whether it is recorded or played live."""
        before = frame.state.position
        after = before.play(move)
        return self._free_frame(frame, after, f"{words.move_played(before, after)} ")

    def _free_frame(self, frame: Frame, position: Position, say: str = "") -> Frame:
        """This frame with another position. Its board has no links, so we hear taps."""
        if position.outcome() is None:
            say += f"{position.to_move.title()} to play."
        else:
            say += f"The game is over. {words.final_count(position)}."
        slots = board_slots(position, final_marks(position), clickable=True)
        slots = {**frame.slots, **slots, "buttons": self._buttons}
        links = {key: name for key, name in frame.links.items() if key[0] != "@"}
        return replace(frame, say=say, slots=slots, links=links, state=Free(position))


class GameBoard(Playable):
    """Step through these moves from this position, or through a Record, with its
    comments, marks and variations.

    With a kernel, click to play on from any move, for both sides; step back to
    undo. A record stays as it is, and a button leads back to it. `position` is the
    position on show.

    To show more of a record, give a `panel` with slots of your own. For the position
    after each number of moves, `extend(number, frame)` returns the frame to show,
    with those slots filled. A link to a number leads to that move.
    """

    _recorded = 0  # how many frames show a record, and so are never replaced
    _offline = OFFLINE  # the answer to a tap where there is no Python

    def __init__(
        self,
        position: Position | Record,
        moves: Iterable[Move] | str = (),
        *,
        panel: h.Node = None,
        extend: Callable[[int, Frame], Frame] | None = None,
    ) -> None:
        frames: Iterable[Frame]
        if isinstance(position, Record):
            if list(moves):
                raise ValueError("a record has its own moves: give no others")
            frames = record.frames(position, self._buttons, extend)
            self._recorded = len(frames)
            side = column(CONTROLS, record.CAPTION, BUTTONS, panel)
            heading = record.heading(position)
        elif extend:
            raise ValueError("only a Record can be extended: see Record.from_moves")
        else:
            opening = self._free_frame(Frame("", {}), position)
            listed = moves.split() if isinstance(moves, str) else moves
            frames = accumulate(listed, self._after, initial=opening)
            side = column(CONTROLS, CAPTION, BUTTONS, panel)
            heading = None
        scene = row(board_scene(position.board, clickable=True), side)
        scene = scene(".gl-row", data_offline=self._offline)
        super().__init__("A game of Go", [heading, scene], frames)

    def _play_on(self, frame: Frame) -> None:
        if not self._recorded:
            return super()._play_on(frame)
        # The reader's moves are a line of their own, after all the record's frames.
        buttons = [record.BACK, self._buttons]
        frame = replace(frame, slots={**frame.slots, "buttons": buttons}, line="tried")
        self._show(max(self.frame + 1, self._recorded), frame)

    def _save_anew(self, save: Callable[[Path], None], stem: str, ending: str) -> None:
        """Save under the first numbered name that is free, and say how it went."""
        names = (Path(f"{stem}-{number}{ending}") for number in count(1))
        path = next(name for name in names if not name.exists())
        try:
            save(path)
        except ValueError as error:
            self._say(str(error))
        else:
            self._say(f"Saved as {path}.")
