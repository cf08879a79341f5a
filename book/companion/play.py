"""The Play page: a few choices, and a board on which the engine answers."""

import random

import ipywidgets

from golearn import BLACK, WHITE, Position, Rules
from golearn.views import EngineBoard

SIZES = 5, 7, 9, 13, 19
SIMULATIONS = {"Gentle": 30, "Casual": 300, "Keen": 3000, "Strong": 20_000}
MEGABYTES = 100  # for the engine's tree, since a phone has little memory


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
            description="Strength", options=list(SIMULATIONS), value="Casual"
        )
        start = ipywidgets.Button(description="New game")
        start.on_click(lambda _: self.new_game())
        self.note = ipywidgets.Label()
        self._choices = [self.size, self.colour, self.handicap, self.strength, start]
        super().__init__()
        self._lay_out()

    def _lay_out(self) -> None:
        from golearn.search import Engine

        stones = self.handicap.value
        rules = Rules.named("Chinese", 0.5 if stones else 7.5, stones)
        position = Position.empty(self.size.value, rules=rules, handicap=stones)
        # It plays to the end, so that every game can be counted.
        simulations = SIMULATIONS[self.strength.value]
        seed = random.getrandbits(32)
        engine = Engine(simulations, resign=False, seed=seed, megabytes=MEGABYTES)
        self.board = EngineBoard(position, engine, heat=False)
        self.note.value = f"White gets {rules.komi:g} points of komi."
        self.children = [self.board, self.note, *self._choices]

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
