"""The Play page: a few choices, a board on which the engine answers, and a review."""

import random

import ipywidgets

from golearn import BLACK, WHITE, Position, Rules
from golearn.arena import Player
from golearn.views import EngineBoard, ReviewUploader

SIZES = 5, 7, 9, 13, 19
SIMULATIONS = {"Gentle": 30, "Casual": 300, "Keen": 3000, "Strong": 20_000}
NET = "Self-taught net"
MEGABYTES = 40  # for the engine's tree, since a phone has little memory


class PlayRoom(ipywidgets.VBox):  # type: ignore[misc]
    """Choose a size, a colour, a handicap and a strength, and play the engine."""

    def __init__(self) -> None:
        sizes = [(f"{n}\N{MULTIPLICATION SIGN}{n}", n) for n in SIZES]
        colours = [("Black", BLACK), ("White", WHITE)]
        handicaps = [("None", 0), *((f"{n} stones", n) for n in range(2, 10))]
        self.size = ipywidgets.Dropdown(description="Board", options=sizes, value=9)
        self.colour = ipywidgets.Dropdown(description="You play", options=colours)
        self.handicap = ipywidgets.Dropdown(description="Handicap", options=handicaps)
        self.strength = ipywidgets.Dropdown(
            description="Strength", options=[*SIMULATIONS, NET], value="Casual"
        )
        start = ipywidgets.Button(description="New game")
        start.on_click(lambda _: self.new_game())
        self.note = ipywidgets.Label()
        self._choices = [self.size, self.colour, self.handicap, self.strength, start]
        self.reviewer = ReviewUploader()
        review = ipywidgets.Button(description="Review this game")
        review.on_click(lambda _: self.reviewer.show(self.board.record))
        self._reviewing = [review, self.reviewer]
        super().__init__()
        self._lay_out()

    def _lay_out(self) -> None:
        stones = self.handicap.value
        rules = Rules.named("Chinese", 0.5 if stones else 7.5, stones)
        position = Position.empty(self.size.value, rules=rules, handicap=stones)
        self.board = EngineBoard(position, _opponent(self.strength.value), heat=False)
        self.note.value = f"White gets {rules.komi:g} points of komi."
        if self.strength.value == NET and self.size.value > 9:
            self.note.value += " The net never saw so large a board."
        self.children = [self.board, self.note, *self._choices, *self._reviewing]

    def new_game(self) -> None:
        """Start again, with the settings on show."""
        old = self.board
        try:
            self._lay_out()
        except ValueError:
            self.note.value = "That handicap does not fit on this board: choose less."
            return
        old.close()
        if self.board.position.to_move != self.colour.value:
            self.board.think()


def _opponent(strength: str) -> Player:
    """It plays to the end, so that every game can be counted."""
    seed = random.getrandbits(32)
    if strength == NET:
        from golearn.learning import NetEngine

        return NetEngine(resign=False, seed=seed)
    from golearn.search import Engine

    return Engine(SIMULATIONS[strength], resign=False, seed=seed)
