"""A recorded game as frames: its moves, comments, marks and variations."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import htpy as h

from golearn.records import Note, Record, Variation
from golearn.records.writing import result
from golearn.rules import Position
from golearn.views.kit import words
from golearn.views.kit.boards import board_slots
from golearn.views.kit.frames import Frame
from golearn.views.kit.markup import button

MAX_MOVES = 1000  # over twice the longest professional game
PLAIN = ".tex2jax_ignore.mathjax_ignore"  # a comment's dollar signs are not formulas
WRAPPED = "white-space:pre-wrap;overflow-wrap:anywhere"
CAPTION = h.p(f".gl-say{PLAIN}", role="status", data_slot="say", style=WRAPPED)
BACK = button("back", "Back to the game")
ENDINGS = {"R": " by resignation", "T": " on time", "F": " by forfeit"}

Path = tuple[int, ...]  # to a variation: a move's number, which of its lines, and so on


class Shown(NamedTuple):
    """A frame's state."""

    position: Position


def heading(game: Record) -> h.Element:
    """Who played, and on what terms."""
    black = _player("Black", game.black, game.black_rank)
    white = _player("White", game.white, game.white_rank)
    terms = [f"{black} against {white}"]
    if game.year:
        terms.append(str(game.year))
    if game.handicap > 1:
        terms.append(f"handicap {game.handicap}")
    if game.komi is not None:
        terms.append(f"komi {game.komi:g}")
    return h.p(f".gl-task{PLAIN}", style=WRAPPED)[", ".join(terms)]


def _player(colour: str, name: str | None, rank: str | None) -> str:
    if not name:
        return colour
    return f"{name} ({colour}, {rank})" if rank else f"{name} ({colour})"


def frames(
    game: Record, buttons: h.Node, extend: Callable[[int, Frame], Frame] | None = None
) -> list[Frame]:
    """A frame for each position, named by the number of moves played. The frames of
    the variations follow. Each frame has these `buttons` after its own."""
    last = len(game.moves)
    if last > MAX_MOVES:
        raise ValueError(
            f"{game.source}: over {MAX_MOVES:,} moves are too many to show"
        )
    steps = list(game.replay())
    main, others = [], list[Frame]()
    for number in range(last + 1):
        if number:
            before, position = steps[number - 1]
            say = f"Move {number}: {words.move_played(before, position)}"
        else:
            position = steps[0][0] if steps else game.final_position()
            say = f"The record has {words.count(last, 'move')}."
            say += f" {position.to_move.title()} to play."
        if number == last:
            position = game.final_position()  # stones may be set up after the last move
            say += _ending(game)
        note = game.notes.get(number, Note())
        frame = _frame(position, say, note, (number,), buttons)
        frame.name = number
        main.append(extend(number, frame) if extend else frame)
        if number:
            others += _variations(before, number, note, (number,), buttons)
    return main + others


def _variations(
    before: Position, number: int, note: Note, path: Path, buttons: h.Node
) -> Iterator[Frame]:
    """The frames of each line that this note offers in place of move `number`."""
    for index, variation in enumerate(note.variations):
        line, position = (*path, index), before
        for step, move in enumerate(variation.moves, start=1):
            after = position.force(move)
            count = number + step - 1
            say = f"Variation, move {count}: {words.move_played(position, after)}"
            inner, place = variation.notes.get(step, Note()), (*line, step)
            frame = _frame(after, say, inner, place, [BACK, buttons])
            frame.name, frame.line = place, line
            yield frame
            yield from _variations(position, count, inner, place, buttons)
            position = after


def _frame(
    position: Position, say: str, note: Note, path: Path, buttons: h.Node
) -> Frame:
    """The position with its note. Buttons lead to the variations, and back."""
    links: dict[str, int | Path] = {"back": path[0]}
    offers = []
    for index, variation in enumerate(note.variations):
        links[f"variation {index}"] = (*path, index, 1)
        offers.append(button(f"variation {index}", _offer(variation)))
    slots: Mapping[str, h.Node] = board_slots(position, note.marks, clickable=True)
    if note.comment:
        say += f"\n{note.comment}"
    slots = {**slots, "buttons": [offers, buttons]}
    return Frame(say, slots, links, state=Shown(position))


def _offer(variation: Variation) -> str:
    return f"See {variation.moves[0]} instead"


def _ending(game: Record) -> str:
    """The result that was recorded. The board cannot tell it, with dead stones on."""
    if game.margin is not None:
        return f" Result: {words.result(game.margin)}."
    if game.winner:
        how = re.search(r"\+\s*([RTF])", result(game).upper())
        return f" Result: {game.winner.title()} wins{ENDINGS[how[1]] if how else ''}."
    return ""
