"""The parts of the build that can be tried without building."""

import nbclient
import pytest
from chapters import silence_output_widgets
from jupyter_client.channels import ZMQSocketChannel
from nbformat.v4 import new_code_cell, new_notebook
from terms import first_use


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("A false eye, and eye spaces.", None),
        ("False eyes are not eyes.", 19),
        ("One eye is a false eye.", 4),
    ],
)
def test_a_term_is_not_linked_inside_a_longer_one(text, start):
    use = first_use("eye", text, ["eye", "eye space", "false eye"])
    assert (use and use.start()) == start


def test_nothing_is_sent_to_the_kernel_while_a_reply_is_awaited(monkeypatch):
    sent, send = [], ZMQSocketChannel.send

    def noting(channel, message):
        sent.append(message["msg_type"])
        send(channel, message)

    monkeypatch.setattr(ZMQSocketChannel, "send", noting)
    silence_output_widgets()
    cell = new_code_cell("import ipywidgets\nwith ipywidgets.Output(): print(1)")
    nbclient.execute(new_notebook(cells=[cell]))
    assert cell.outputs == []  # the widget caught it
    assert sent[sent.index("execute_request") :] == ["execute_request"]
