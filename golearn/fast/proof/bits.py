"""The points in play, and sets of them.

A set of points is an integer with one bit for each. Bit 0 stands for the whole of the
target chain as it was at the start. The board may be any graph.
"""

from typing import Any

import numpy as np

from golearn.fast.compiler import inline, u32

MAX_POINTS = 63  # the sign bit stays clear
TARGET = 1

Graph = Any  # a record of this dtype
GRAPH = np.dtype(
    [
        ("points", np.int64),  # all of them
        ("wall", np.int64),  # where an attacking stone cannot be captured
        ("exits", np.int64),  # where a defending stone cannot be captured
        ("neighbours", np.int64, (8, 256)),  # of each value of each byte of a set
    ],
    align=True,
)


@inline
def around(graph: Graph, points: int) -> int:
    """The points that touch any of these."""
    found = byte = 0
    while points:
        found |= graph.neighbours[u32(byte), points & 0xFF]
        points >>= 8
        byte += 1
    return found


@inline
def flood(graph: Graph, seeds: int, within: int) -> int:
    """The points of `within` that are connected, within it, to one of the seeds."""
    reached = newest = seeds & within
    while newest:
        newest = around(graph, newest) & within & ~reached
        reached |= newest
    return reached


@inline
def first(points: int) -> int:
    """A set of just the lowest of these points."""
    return points & -points


@inline
def several(points: int) -> bool:
    """Whether there are two points or more."""
    return points != first(points)


@inline
def count(points: int) -> int:
    """How many points there are."""
    total = 0
    while points:
        points &= points - 1
        total += 1
    return total
