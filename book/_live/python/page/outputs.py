"""What a cell shows, sent to the page as it happens."""

import io
import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython.lib.pretty import pretty

MAX_OUTPUTS, MAX_CHARACTERS = 2000, 10_000_000  # for one run, so the page cannot drown
MAX_LINE = 10_000
RICH = {
    "text/html": "_repr_html_",
    "image/svg+xml": "_repr_svg_",
    "text/markdown": "_repr_markdown_",
}
WIDGET = "application/vnd.jupyter.widget-view+json"
NOT_HERE = {"matplotlib", "numba", "pandas", "qiskit", "qiskit_aer", "scipy", "sklearn"}


class Outbox:
    """Sends messages to the page. Outputs go to the area named last in `areas`, which
    is a cell's or an Output widget's; under None they are dropped."""

    def __init__(self) -> None:
        self.post: Callable[[str], object] = print
        self.areas: list[str | None] = [None]
        self.start()

    def start(self) -> None:
        """Renew the allowance of output."""
        self._outputs = 0
        self._characters = 0

    def send(self, kind: str, **fields: Any) -> None:
        self.post(json.dumps({"kind": kind, **fields}, allow_nan=False, default=str))

    def show(self, bundle: dict[str, str]) -> None:
        """Send one output, as its forms by MIME type. An error always gets through."""
        if self.areas[-1] is None:
            return
        if "error" not in bundle:
            if self._is_full():
                return
            self._outputs += 1
            self._characters += sum(map(len, bundle.values()))
            if self._is_full():
                bundle = {"stderr": "That is all the output that the page will show.\n"}
        self.send("output", area=self.areas[-1], bundle=bundle)

    def _is_full(self) -> bool:
        return self._outputs > MAX_OUTPUTS or self._characters > MAX_CHARACTERS

    def enter(self, area: str | None) -> None:
        flush()
        self.areas.append(area)

    def leave(self) -> None:
        flush()
        self.areas.pop()

    @contextmanager
    def directed(self, area: str | None) -> Iterator[None]:
        self.enter(area)
        try:
            yield
        finally:
            self.leave()


outbox = Outbox()


class Stream(io.StringIO):
    """Stands in for stdout or stderr, and sends a line at a time."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label
        self._line = ""

    def write(self, text: str) -> int:
        self._line += text
        if "\n" in text or len(self._line) > MAX_LINE:
            self.flush()
        return len(text)

    def flush(self) -> None:
        line, self._line = self._line, ""
        if line:
            outbox.show({self._label: line})


def flush() -> None:
    sys.stdout.flush()
    sys.stderr.flush()


def display(*things: Any, raw: bool = False, **_: Any) -> None:
    """Show each thing in its richest form, as Jupyter does."""
    flush()
    for thing in things:
        if outbox.areas[-1] is not None:
            outbox.show(thing if raw else _bundle(thing))


def clear_output(wait: bool = False) -> None:
    flush()
    outbox.send("clear", area=outbox.areas[-1], wait=wait)


def _bundle(thing: Any) -> dict[str, str]:
    if isinstance(thing, type):
        return {"text/plain": pretty(thing)}
    if "ipywidgets" in sys.modules and isinstance(
        thing, sys.modules["ipywidgets"].Widget
    ):
        return {"widget": thing.model_id}
    forms = thing._repr_mimebundle_() if hasattr(thing, "_repr_mimebundle_") else {}
    forms = (forms[0] if isinstance(forms, tuple) else forms) or {}
    if WIDGET in forms:  # it draws itself as a widget, as a Record does
        return {"widget": forms[WIDGET]["model_id"]}
    for kind, method in RICH.items():
        if hasattr(thing, method) and (form := getattr(thing, method)()):
            return {kind: str(form)}
    if forms:
        return {kind: form for kind, form in forms.items() if isinstance(form, str)}
    return {"text/plain": pretty(thing)}


def show_error(error: BaseException, preface: str = "") -> None:
    """A short traceback: the last few lines of the reader's own that led to it."""
    flush()
    if isinstance(error, KeyboardInterrupt):
        outbox.show({"error": "Stopped."})
        return
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith("<cell")]
    lines = [preface] if preface else []
    lines += [f"Line {frame.lineno}: {frame.line}" for frame in own[-3:]]
    if isinstance(error, SyntaxError) and error.lineno:
        lines.append(f"Line {error.lineno}: {(error.text or '').strip()}")
        lines.append(f"{type(error).__name__}: {error.msg}")
    else:
        summary = traceback.TracebackException.from_exception(error)
        lines.append("".join(summary.format_exception_only()).rstrip())
    if isinstance(error, ModuleNotFoundError) and error.name in NOT_HERE:
        lines.append(f"The page has no {error.name}. Download the chapter to use it.")
    outbox.show({"error": "\n".join(lines)[:MAX_LINE]})
