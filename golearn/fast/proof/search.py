"""Depth-first proof-number search (df-pn).

The search stays below a node until its numbers pass limits at which a sibling of it,
or of an ancestor, would look better. So it holds only one path, and the table.

Cycles. Play that comes back to a node on the path would go on for ever, so the seeker
has failed, unless the other side spent a ko threat on the way: those run out. Such a
result depends on the path. It is marked with the depth to which the cycle returns, and
is trusted on no other path until the node at that depth has been solved.

Nagai, "Df-pn algorithm for searching AND/OR trees and its applications" (2002).
Kishimoto and Müller, "A general solution to the graph history interaction problem"
(2004). Pawlewicz and Lew, "Improving depth-first PN-search: 1 + epsilon trick" (2006).
"""

from typing import Any

import numpy as np

from golearn.fast.compiler import Array, inline, kernel
from golearn.fast.proof.bits import Graph
from golearn.fast.proof.lessons import remember
from golearn.fast.proof.nodes import (
    INFINITY,
    NO_CYCLE,
    PASS,
    is_same,
    is_seeking,
    is_solved,
    settle,
)
from golearn.fast.proof.numbers import back_up, conclude, expand
from golearn.fast.proof.table import place_of

MAX_DEPTH = 200  # the search gives up on a longer path
EPSILON = 1  # a child is left only when it looks 1 + EPSILON times as hard as the next
UNEXPANDED = -1

# One step of the path. Its node is `nodes[depth, index]`, above its children's row.
FRAME = np.dtype(
    [
        ("index", np.int64),
        ("children", np.int64),  # how many, or UNEXPANDED
        ("proof_limit", np.int64),
        ("disproof_limit", np.int64),
        ("expanded", np.int64),  # the clock's counts when the search came here
        ("discovered", np.int64),
        ("killer", np.int64),  # the reply that last refuted a child
    ]
)
Clock = Any  # a record of this dtype
CLOCK = np.dtype(
    [
        ("depth", np.int64),  # -1 once the root is solved
        ("expanded", np.int64),
        ("discovered", np.int64),  # expansions of nodes that the table did not know
        ("kills", np.int64),  # nodes solved for the attacker
        ("saves", np.int64),  # and for the defender
    ]
)


@inline
def closes_cycle(graph: Graph, frames: Array, nodes: Array, depth: int) -> bool:
    """Whether the last node of the path is on it already. If so, settle it."""
    node = later = nodes[depth, frames[depth].index]
    seeker_wins = False
    for level in range(depth - 1, -1, -1):
        if later.is_retake and is_seeking(later):
            seeker_wins = True
        later = nodes[level, frames[level].index]
        if is_same(later, node):
            settle(node, is_seeking(node) == seeker_wins, graph.points)
            node.cycle = level
            return True
    return False


@kernel
def search(
    graph: Graph,
    clock: Clock,
    frames: Array,
    nodes: Array,
    table: Array,
    lessons: Array,
    history: Array,
    pause: int,
) -> None:
    """Go on until the root is solved, or `pause` nodes in all have been expanded."""
    while 0 <= clock.depth < MAX_DEPTH:
        depth = clock.depth
        frame, below = frames[depth], frames[depth + 1]
        node, row = nodes[depth, frame.index], nodes[depth + 1]

        # We have just come down to this node, or back up to it.
        if frame.children == UNEXPANDED:
            if clock.expanded >= pause:
                return
            if closes_cycle(graph, frames, nodes, depth):
                clock.depth -= 1
                continue
            frame.expanded = clock.expanded
            frame.discovered = clock.discovered
            frame.killer = PASS
            clock.expanded += 1
            clock.discovered += node.work == 0
            killer = frames[depth - 1].killer if depth else PASS
            frame.children = expand(graph, table, lessons, history, node, row, killer)
        elif row[below.index].proof == 0:
            frame.killer = row[below.index].best
        children = row[: frame.children]
        best, second, relevant = back_up(node, children)

        # Go down while within the limits. Cycles can inflate the numbers for ever, so
        # go down too if nothing new has been found since we came.
        is_within = node.proof < frame.proof_limit
        is_within &= node.disproof < frame.disproof_limit
        if not is_solved(node) and (is_within or clock.discovered == frame.discovered):
            below.index = best
            below.children = UNEXPANDED
            below.proof_limit = frame.disproof_limit - node.disproof + row[best].proof
            below.disproof_limit = min(frame.proof_limit, second * (1 + EPSILON) + 1)
            clock.depth += 1
            continue

        # Otherwise store the node, and go up.
        node.work = min(node.work + clock.expanded - frame.expanded, INFINITY)
        if is_solved(node):
            conclude(graph, history, node, children, best, relevant)
            if node.attacking == (node.proof == 0):
                clock.kills += 1
            else:
                clock.saves += 1
            if node.cycle >= depth:
                node.cycle = NO_CYCLE
            if node.disproof == 0:
                remember(graph, lessons, node)
        table[place_of(table, node)] = node
        clock.depth -= 1
