"""A review in words: for the terminal, and as notes on the record."""

from golearn.arena.review import MoveReview, Review, chance_for
from golearn.records import Note, Record, Variation
from golearn.rules import PASS
from golearn.views.kit import words


def headline(review: Review) -> str:
    """How many mistakes there are, in one sentence."""
    moves = words.count(len(review.moves), "move")
    if not review.mistakes:
        return f"No clear mistake was found in {moves}."
    return f"{words.count(len(review.mistakes), 'clear mistake')} in {moves}."


def title(move: MoveReview) -> str:
    """'Move 12, White C3'."""
    return f"Move {move.number}, {move.colour.title()} {move.move}"


def cost(move: MoveReview) -> str:
    """The mover's chance after this move, and after the better one."""
    left = chance_for(move.colour, move.chance)
    return (
        f"{move.colour.title()}'s winning chance is {left:.0%}, where "
        f"{'a pass' if move.best == PASS else move.best} would have made it "
        f"{left + move.loss:.0%}."
    )


def line(move: MoveReview) -> str:
    return " ".join(map(str, move.line))


def summary(review: Review) -> list[str]:
    """The headline, and a line for each mistake."""
    mistakes = [f"{title(m)}: {cost(m)} Line: {line(m)}." for m in review.mistakes]
    return [headline(review), *mistakes]


def annotated(review: Review) -> Record:
    """The game with a note on each move. A mistake has the better line beside it."""
    notes = {move.number: _note(move) for move in review.moves}
    notes[0] = Note(_standing(review.first_chance))
    return review.game.annotated(notes)


def for_sgf(review: Review) -> Record:
    """The same for a file, with the summary first and the ownership last."""
    opening = Note("\n".join([*summary(review), *review.caveats]))
    game, last = annotated(review), review.moves[-1]
    ending = Note(marks={**last.ownership, **game.notes[last.number].marks})
    return game.annotated({0: opening, last.number: ending})


def _standing(chance: float) -> str:
    return f"Black's winning chance: {chance:.0%}."


def _note(move: MoveReview) -> Note:
    if not move.is_mistake:
        return Note(_standing(move.chance))
    marks = {move.move: "cross", move.best: "triangle"}
    marks.pop(PASS, None)
    return Note(f"A mistake. {cost(move)}", marks, [Variation(move.line)])
