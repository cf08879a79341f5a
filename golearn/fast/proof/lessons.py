"""Proofs, kept by their zones, to be used again in other positions.

The transposition table knows a position only if every stone is the same. A lesson
says that a move wins whenever the stones *in its zone* are the same, so one proof
serves for all the ways of playing elsewhere first.
"""

import numpy as np

from golearn.fast.compiler import Array, i64, inline
from golearn.fast.proof.bits import MAX_POINTS, Graph
from golearn.fast.proof.nodes import PASS, Node

SHELVES = 4, 2, MAX_POINTS  # one for each question, side and move
KEPT = 128  # lessons on a shelf; a new one pushes out the oldest
SHELF = np.dtype(
    [
        ("stored", np.int64),
        ("zone", np.int64, KEPT),
        ("defenders", np.int64, KEPT),
        ("attackers", np.int64, KEPT),
    ]
)


@inline
def remember(graph: Graph, lessons: Array, node: Node) -> None:
    """Keep the proof that the move to this node wins, if it could serve elsewhere."""
    if node.move == PASS or node.ban != PASS:
        return
    if node.zone == graph.points or node.work == 1:
        return
    shelf = lessons[node.question, i64(node.attacking), node.move]
    place = shelf.stored % KEPT
    shelf.zone[place] = node.zone
    shelf.defenders[place] = node.defenders
    shelf.attackers[place] = node.attackers
    shelf.stored += 1


@inline
def recall(lessons: Array, node: Node) -> int:
    """The zone of a proof that the move to this node wins, or else no points."""
    shelf = lessons[node.question, i64(node.attacking), node.move]
    for place in range(min(shelf.stored, KEPT)):
        differences = node.defenders ^ shelf.defenders[place]
        differences |= node.attackers ^ shelf.attackers[place]
        if not differences & shelf.zone[place]:
            return int(shelf.zone[place])
    return 0
