"""Carries ipywidgets' messages between Python and the page."""

import sys
from importlib.machinery import PathFinder
from typing import Any

import comm
from comm.base_comm import BaseComm

from page.outputs import outbox, show_error

open_comms: dict[str, BaseComm] = {}


class PageComm(BaseComm):
    def publish_msg(self, msg_type: str, data: Any = None, *_: Any, **__: Any) -> None:
        if msg_type == "comm_open":
            open_comms[self.comm_id] = self
        elif msg_type == "comm_close":
            open_comms.pop(self.comm_id, None)
        outbox.send(msg_type, comm=self.comm_id, data=data)


class WidgetFinder:
    """Adapts ipywidgets as it is imported. That is slow, so it waits for a cell."""

    def find_spec(self, name: str, *_: Any) -> Any:
        if name != "ipywidgets":
            return None
        spec: Any = PathFinder.find_spec(name)
        load = spec.loader.exec_module

        def load_and_adapt(module: Any) -> None:
            load(module)
            _catch_output(module.Output)

        spec.loader.exec_module = load_and_adapt
        return spec


def connect() -> None:
    """Have every widget talk to the page."""
    comm.create_comm = PageComm
    sys.meta_path.insert(0, WidgetFinder())


def _catch_output(output_class: Any) -> None:
    """Have Output widgets catch what is shown inside a `with`."""

    def enter(widget: Any) -> None:
        outbox.enter(widget.model_id)

    def leave(_: Any, kind: Any, error: BaseException | None, trace: Any) -> bool:
        if error is not None:
            show_error(error)
        outbox.leave()
        return True

    output_class.__enter__ = enter
    output_class.__exit__ = leave


def deliver(name: str, data: dict[str, Any], buffers: list[memoryview]) -> None:
    open_comms[name].handle_msg({"content": {"data": data}, "buffers": buffers})
