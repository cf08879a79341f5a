"""Relevance zones: the points that a result depends on.

The winner of a node also wins every position that is the same within its zone. So if
a move that changes nothing in the zone has lost, all other moves outside it lose too.

Shih, Wu, Wei and Wu, "A novel approach to solving goal-achieving problems for board
games" (2022), arXiv:2112.02563.
"""

from golearn.fast.compiler import inline
from golearn.fast.proof.bits import TARGET, Graph, around, first, flood
from golearn.fast.proof.nodes import NO_CYCLE, PASS, Node, stone_of

EVERYWHERE = -1


@inline
def changes(node: Node, child: Node) -> int:
    """The stone that a move put down, and those that it took."""
    return int(node.defenders ^ child.defenders | node.attackers ^ child.attackers)


@inline
def is_null(node: Node, child: Node) -> bool:
    """Whether a move has lost without changing anything in its own zone."""
    if child.proof != 0 or child.cycle != NO_CYCLE or child.question != node.question:
        return False
    return not changes(node, child) & child.zone


@inline
def is_relevant(node: Node, child: Node, relevant: int) -> bool:
    """Whether a move still needs a proof, given the points left by the null moves."""
    if child.move == PASS:
        return bool(relevant == EVERYWHERE or child.question != node.question)
    return stone_of(child.move) & relevant != 0


@inline
def with_liberties(graph: Graph, node: Node, zone: int, attacker_wins: bool) -> int:
    """Widen a zone until no move outside it can capture a stone inside it."""
    empty = graph.points & ~node.defenders & ~node.attackers
    for side in range(2):
        stones = node.attackers if side else node.defenders
        safe = graph.wall if side else graph.exits
        if attacker_wins and not side:
            safe |= TARGET  # it is no harm to her if that is captured
        held = flood(graph, safe | around(graph, zone & empty), zone & stones)
        loose = zone & stones & ~held
        while loose:
            chain = flood(graph, first(loose), stones)
            loose &= ~chain
            zone |= chain
            liberties = around(graph, chain) & empty
            if not chain & safe and not liberties & zone:
                zone |= first(liberties)
    return zone


@inline
def before_move(graph: Graph, node: Node, child: Node, attacker_wins: bool) -> int:
    """The child's zone, and what makes its move work as it does: the same captures,
    the same ko, and a liberty for the stone."""
    stone = stone_of(child.move)
    taken = changes(node, child) & ~stone
    zone = child.zone | stone
    if taken:
        zone |= taken | around(graph, taken | stone)
    return with_liberties(graph, child, zone, attacker_wins)


@inline
def keeping_illegal(graph: Graph, node: Node, points: int) -> int:
    """What keeps the mover off these empty points: the chains that a stone there
    would join, the enemies round them, and a second liberty for each of those."""
    own = node.attackers if node.attacking else node.defenders
    foes = node.defenders if node.attacking else node.attackers
    safe = graph.exits if node.attacking else graph.wall
    empty = graph.points & ~own & ~foes
    zone = 0
    while points:
        point = first(points)
        points &= ~point
        joined = flood(graph, point, own | point)
        enemies = around(graph, joined) & foes
        zone |= joined | enemies
        touching = around(graph, point) & foes
        while touching:
            chain = flood(graph, first(touching), foes)
            touching &= ~chain
            zone |= chain
            liberties = around(graph, chain) & empty & ~point
            if not chain & safe and not liberties & (zone | points):
                zone |= first(liberties)
    return zone
