"""The nodes of a search tree, in words and as an outline."""

from typing import cast

import htpy as h

from golearn.rules import Position
from golearn.search import Node
from golearn.views.kit import words
from golearn.views.kit.trees import TreeDrawing

INDENT, ROW_GAP = 22, 4  # in pixels


def path_to(node: Node) -> list[Node]:
    """The root, and each node down to this one."""
    return [*path_to(node.parent), node] if node.parent else [node]


def where(node: Node) -> str:
    """'at the root', or 'after C3, D4'."""
    moves = [str(step.move) for step in path_to(node)[1:]]
    return f"after {', '.join(moves)}" if moves else "at the root"


def move_between(parent: Node, child: Node) -> str:
    """'Black plays C3.'"""
    return words.move_played(cast(Position, parent.game), cast(Position, child.game))


class Outline(TreeDrawing[Node]):
    """A row for each node, indented below its parent, as in a list of folders. A tree
    that is deep and narrow then fits a phone."""

    def __init__(self, root: Node, box: tuple[int, int]) -> None:
        super().__init__(root, lambda node: node.children, box, (0, 0))
        for node, number in self.numbers.items():
            depth = len(path_to(node)) - 1
            self.places[node] = depth * INDENT, number * (self.height + ROW_GAP)

    def _edge(self, node: Node, lit: bool) -> h.Node:
        if node.parent is None:
            return None
        left, top = self.places[node.parent]
        x, y = self.places[node]
        start = f"M{left + INDENT / 2:g} {top + self.height:g}"
        elbow = f"{start}V{y + self.height / 2:g}H{x:g}"
        return h.path(class_=["gl-edge", {"gl-on": lit}], d=elbow)
