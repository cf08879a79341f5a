"""A reviewed game: the board, a chart of the chances, and a button for each mistake."""

import warnings
from dataclasses import replace
from pathlib import Path

import htpy as h
from markupsafe import Markup

from golearn.arena.review import MoveReview, Review
from golearn.records import Record, RecordWarning
from golearn.records.writing import to_sgf, write_whole
from golearn.rules import BLACK, WHITE, Position
from golearn.rules.game import Point
from golearn.views.kit import markup
from golearn.views.kit.boards import board_slots
from golearn.views.kit.chart import Axis, Bars, Chart, Dots, Line, round_ticks, svg
from golearn.views.kit.figures import COLOURS, GREY
from golearn.views.kit.frames import Frame
from golearn.views.rules.play import GameBoard
from golearn.views.rules.record import PLAIN, WRAPPED
from golearn.views.search import commentary

FAINT = 0.3  # a fate nearer to 0 than this is not drawn
SAVES = {".sgf": "Save SGF", ".html": "Save as a page"}
KEY = (
    "A square shows who is likely to own its point: the larger, the surer. "
    "A cross marks a mistake, and a triangle the better move."
)
STYLE = (
    ":root{color-scheme:light dark;--pst-color-text-base:CanvasText;"
    "--pst-color-background:Canvas}"
    "body{font:16px/1.5 system-ui,sans-serif;max-width:860px;margin:auto;padding:8px}"
    "h1{font-size:1.4em;line-height:1.2;overflow-wrap:anywhere}"
)


class ReviewBoard(GameBoard):
    """Step through a game that `golearn.arena.review_game` has judged, with the
    winning chances, the ownership, and the better line at each mistake. It opens on
    the worst."""

    _offline = "This is a recorded game: only its own moves can be shown here."

    def __init__(self, review: Review) -> None:
        self.review = review
        self._chances = [review.first_chance, *(move.chance for move in review.moves)]
        self._chart = _chart(self._chances, review.mistakes)
        self._game: Record = commentary.annotated(review)
        with warnings.catch_warnings(action="ignore", category=RecordWarning):
            # The review has already warned of any move that breaks a rule.
            super().__init__(self._game, panel=self._panel(), extend=self._extend)
        if review.mistakes:
            self.frame = review.mistakes[0].number

    def save(self, path: str | Path) -> None:
        """Write an annotated SGF file, or a page that needs no other file. The name's
        ending, .sgf or .html, says which."""
        path = Path(path)
        if path.suffix.lower() == ".sgf":
            write_whole(path, to_sgf(commentary.for_sgf(self.review)))
        elif path.suffix.lower() == ".html":
            write_whole(path, self._page().encode(errors="replace"))
        else:
            raise ValueError(f"{path}: the name must end in .sgf or .html")

    def _page(self) -> str:
        title = f"A review of {Path(self.review.game.source).name}"
        viewport = h.meta(name="viewport", content="width=device-width,initial-scale=1")
        head = h.meta(charset="utf-8"), viewport, h.title[title], h.style[STYLE]
        forms, _ = self._repr_mimebundle_()
        main = h.main[h.h1[title], Markup(forms["text/html"])]
        return f"{h.html(lang='en')[head, main]}\n"

    def _panel(self) -> h.Node:
        caveat = h.p(f".gl-note{PLAIN}", style=WRAPPED)
        saves = [markup.button(*s, classes="gl-needs-kernel") for s in SAVES.items()]
        return [
            h.p(".gl-task")[commentary.headline(self.review)],
            [caveat[sentence] for sentence in self.review.caveats],
            svg.draw(self._chart, markup.slot("cursor", h.g)),
            markup.slot("mistakes", classes="gl-bar"),
            markup.note(KEY),
            h.div(".gl-bar")[saves],
        ]

    def _extend(self, number: int, frame: Frame) -> Frame:
        slots, links = dict(frame.slots), dict(frame.links)
        if number:
            position = frame.state.position
            fates = _fates(position, self.review.moves[number - 1].ownership)
            marks = {**fates, **self._game.notes[number].marks}
            slots |= board_slots(position, marks, clickable=True)

        buttons = []
        for move in self.review.mistakes:
            key = f"mistake {move.number}"
            label = f"{commentary.title(move)}: \N{MINUS SIGN}{move.loss:.0%}"
            buttons.append(markup.button(key, label, pressed=move.number == number))
            links[key] = move.number
        slots["mistakes"] = buttons

        cursor = Bars([[(number, 0), (number, 100)]], "currentColor", width=1)
        slots["cursor"] = svg.trace(self._chart, cursor)
        return replace(frame, slots=slots, links=links)

    def _picked(self, key: str) -> None:
        if key not in SAVES:
            return super()._picked(key)
        self._save_anew(self.save, "review", key)


def _chart(chances: list[float], mistakes: list[MoveReview]) -> Chart:
    last = len(chances) - 1
    ticks = [tick for tick in round_ticks(0, max(last, 6)) if tick <= last]
    across = Axis("move", ticks, ends=(0, last))
    up = Axis("Black's chance, %", [0, 50, 100])
    points = [(number, 100 * chance) for number, chance in enumerate(chances)]
    even = Bars([[(0, 50), (last, 50)]], GREY, width=1)
    dots = Dots([points[move.number] for move in mistakes], COLOURS[1], size=10)
    alt = (
        f"Black's winning chance, move by move, from {chances[0]:.0%} to "
        f"{chances[-1]:.0%}. Dots mark the mistakes."
    )
    return Chart(across, up, alt, [even, Line(points), dots], height=130)


def _fates(position: Position, ownership: dict[Point, float]) -> dict[Point, float]:
    """The fates worth drawing: not the unclear ones, nor that a stone will live."""
    return {
        point: round(fate, 1)
        for point, fate in ownership.items()
        if abs(fate) >= FAINT
        and position.colour_at(point) != (BLACK if fate > 0 else WHITE)
    }
