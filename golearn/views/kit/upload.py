"""A button that sends files to the kernel a megabyte at a time.

ipywidgets' `FileUpload` sends them in one message, and Jupyter's server drops the
connection, without a word, at a message of over 10 MiB.
"""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

MAX_MEGABYTES = 100


class Upload(anywidget.AnyWidget):
    """`value` lists the files last chosen, each as its "name" and its "content".
    The page refuses more than `megabytes` in all, and names the golearn `command` that
    takes more."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    megabytes = traitlets.Int(MAX_MEGABYTES).tag(sync=True)
    label = traitlets.Unicode("Games").tag(sync=True)
    multiple = traitlets.Bool(True).tag(sync=True)
    command = traitlets.Unicode("network").tag(sync=True)
    value = traitlets.List[dict[str, Any]]()

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._received = bytearray()
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if "start" in message:  # a piece at 0 replaces any upload that was cut short
            self._received[message["start"] :] = buffers[0]
            return
        rest = memoryview(self._received)
        self._received = bytearray()
        files = []
        for file in message["files"]:
            files.append({"name": file["name"], "content": rest[: file["size"]]})
            rest = rest[file["size"] :]
        self.value.clear()  # or the same files again would be no change
        self.value = files
