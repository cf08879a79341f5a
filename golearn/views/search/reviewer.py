"""A button for a game of the reader's own, and its review."""

import sys
import warnings
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

import htpy as h
import ipywidgets

from golearn.records import Record, RecordWarning
from golearn.records.positions import only_game
from golearn.views.kit.markup import render
from golearn.views.kit.upload import Upload
from golearn.views.rules.record import PLAIN, WRAPPED

MEGABYTES = 2  # a game with a long commentary takes a tenth of one
MAX_WARNINGS = 5
PAGE_EFFORT = 0.25  # in a browser the net is a dozen times slower


class ReviewUploader(ipywidgets.VBox):  # type: ignore[misc]
    """Upload one game, and see its review. It needs a kernel. Afterwards `board` is
    the `ReviewBoard`. `effort` is as in `review_game`: by default 1, or 0.25 in a
    browser."""

    def __init__(self, *, effort: float | None = None, seed: int | None = 0) -> None:
        usual = PAGE_EFFORT if sys.platform == "emscripten" else 1
        self._effort = usual if effort is None else effort
        self._seed = seed
        self.board: Any = None
        self._upload = Upload(
            label="Review a file", multiple=False, megabytes=MEGABYTES, command="review"
        )
        self._upload.observe(lambda _: self._review(self._uploaded), "value")
        self._status = ipywidgets.HTML()
        self._say(f"Choose an SGF file that holds one game: {MEGABYTES} MB at most.")
        super().__init__([self._upload, self._status])

    def show(self, game: Record) -> None:
        """Review this game, as if it had been uploaded."""
        self._review(lambda: game)

    def _uploaded(self) -> Record:
        if len(self._upload.value) != 1:
            raise ValueError("choose one file")
        [file] = self._upload.value
        name = PureWindowsPath(file["name"]).name
        if len(file["content"]) > MEGABYTES * 10**6:
            raise ValueError(f"{name}: larger than the limit of {MEGABYTES} MB")
        return only_game(bytes(file["content"]), Path(name))

    def _review(self, read: Callable[[], Record]) -> None:
        """If this fails or is stopped, the review before it stays on show."""
        self._say("Reviewing. This can take half a minute, or more on a phone.")
        from golearn.arena import review_game  # the engines are slow to import
        from golearn.views.search.review import ReviewBoard

        try:
            with warnings.catch_warnings(record=True, action="ignore") as caught:
                warnings.simplefilter("always", RecordWarning)
                review = review_game(read(), effort=self._effort, seed=self._seed)
            board = ReviewBoard(review)
        except ValueError as error:
            self._say(f"Not reviewed: {error}.")
            return
        except KeyboardInterrupt:
            self._say("The review was stopped.")
            raise
        self._say(*(f"Warning: {found.message}." for found in caught[:MAX_WARNINGS]))
        old, self.board = self.board, board
        self.children = [self._upload, self._status, board]
        if old is not None:
            old.close()

    def _say(self, *sentences: str) -> None:
        text = h.p(PLAIN, style=WRAPPED)
        self._status.value = str(render([text[sentence] for sentence in sentences]))

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        note = "An upload button appears here when the chapter runs as a notebook."
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        return {"text/html": render(h.p[h.em[note]])} | bundle | {"text/plain": note}
