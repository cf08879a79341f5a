"""The positions that need no search. Each test returns the points that its verdict
depends on, or none if it has no verdict."""

from golearn.fast.compiler import inline
from golearn.fast.proof.bits import TARGET, Graph, around, count, first, flood, several
from golearn.fast.proof.nodes import Node

MOST_EYE_POINTS = 6  # with more, it is not worth looking for false ones


@inline
def is_safe(graph: Graph, node: Node) -> int:
    """Has the target reached an exit, or does it pass Benson's test?"""
    target = flood(graph, TARGET, node.defenders)
    if target & graph.exits:
        return target
    free = graph.points & ~node.defenders
    empty = free & ~node.attackers
    regions = free & ~flood(graph, graph.wall, free)

    # Check the target, and then each chain that its eyes rely on. A chain that fails
    # spoils the regions that it touches, and the check starts again.
    zone = 0
    chain = target
    while True:
        zone |= chain
        if not chain & graph.exits:
            border = around(graph, chain)
            vital = regions & ~flood(graph, empty & ~border, regions)
            one_eye = flood(graph, first(vital & border), vital)
            other_eye = flood(graph, first(vital & border & ~one_eye), vital)
            if other_eye:
                zone |= one_eye | other_eye
            elif chain == target:
                return 0
            else:
                regions &= ~flood(graph, border, regions)
                zone = 0
                chain = target
                continue
        unchecked = around(graph, zone) & node.defenders & ~zone
        if not unchecked:
            return zone
        chain = flood(graph, first(unchecked), node.defenders)


@inline
def is_doomed(graph: Graph, node: Node) -> int:
    """Is there no room for two eyes, nor for a seki, whatever the defender plays?

    The attacker can safely fill any point that touches her safe stones, and so on
    inwards. If only one point, or two that touch, are out of her reach, she captures.
    """
    if not node.defenders & TARGET:
        return TARGET
    safe = flood(graph, graph.wall, node.attackers)
    room = flood(graph, TARGET, graph.points & ~safe)
    if room & graph.exits:
        return 0
    inner = room & ~around(graph, safe) & ~graph.wall
    target = flood(graph, TARGET, node.defenders)
    eyes = inner & ~target
    if count(eyes) > MOST_EYE_POINTS:
        return 0

    # An eye is false if it is all that joins some eyeless part of the room to the rest.
    true_eyes = eyes
    parts = room & ~eyes
    parts &= ~flood(graph, TARGET, parts)
    while parts:
        part = flood(graph, first(parts), parts)
        parts &= ~part
        joints = around(graph, part) & eyes
        if not several(joints):
            true_eyes &= ~joints
    others = true_eyes & ~first(true_eyes)
    if several(others) or others & ~around(graph, first(true_eyes)):
        return 0

    # Of the target's stones, only those that fill inner points matter.
    filled = target & inner | TARGET
    if flood(graph, TARGET, filled) != filled:
        filled = target
    return int(filled | flood(graph, around(graph, room), safe))
