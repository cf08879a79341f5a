"""The numbers that a new node starts with. They steer the search, and prove nothing.

Each move gets a cost, from its shape and from how such moves have fared so far. Eight
points of cost double the work that the search expects it to need.
"""

from typing import NamedTuple

from golearn.fast.compiler import Array, i64, inline
from golearn.fast.proof.bits import TARGET, Graph, around, count, first, flood, several
from golearn.fast.proof.nodes import PASS, Node, stone_of
from golearn.fast.proof.table import mix

USUAL_COST, PASS_COST, HIGHEST_COST = 30, 48, 120
HISTORY = 1 << 16  # scores, each from -ALWAYS to ALWAYS
ALWAYS = 1024


class Landmarks(NamedTuple):
    """The sets of points by which the moves from a node are judged."""

    room: int  # all that the target could spread over
    eyes: int  # where it might make an eye
    captures: int  # the last liberty of a chain
    ataris: int  # the liberties of an enemy chain that has two


@inline
def landmarks(graph: Graph, node: Node) -> Landmarks:
    """Look the position over, once for all its moves."""
    empty = graph.points & ~node.defenders & ~node.attackers
    safe = flood(graph, graph.wall, node.attackers)
    room = flood(graph, TARGET, graph.points & ~safe)
    eyes = room & around(graph, node.defenders) & ~node.defenders
    eyes &= ~around(graph, safe) & ~graph.wall
    captures = ataris = 0
    for is_attacker in range(2):
        stones = node.attackers & ~safe if is_attacker else node.defenders
        while stones:
            chain = flood(graph, first(stones), stones)
            stones &= ~chain
            liberties = around(graph, chain) & empty
            if not several(liberties):
                captures |= liberties
            elif count(liberties) == 2 and is_attacker != node.attacking:
                ataris |= liberties
    return Landmarks(room, eyes, captures, ataris)


@inline
def contexts(graph: Graph, node: Node, move: int) -> tuple[int, int, int]:
    """Where the history keeps this move's scores: anywhere, as a reply to the last
    move, and among these nearby stones."""
    anywhere = 2 * i64(move) + node.attacking
    as_reply = mix(mix(2, anywhere), node.move)
    near = around(graph, stone_of(move))
    near |= around(graph, near)
    in_shape = mix(mix(mix(1, anywhere), node.defenders & near), node.attackers & near)
    return anywhere, as_reply % HISTORY, in_shape % HISTORY


@inline
def learn(graph: Graph, history: Array, node: Node, move: int, won: bool) -> None:
    """Move its scores a quarter of the way towards what has just happened."""
    for place in contexts(graph, node, move):
        history[place] += ((ALWAYS if won else -ALWAYS) - history[place]) // 4


@inline
def shape_cost(graph: Graph, node: Node, child: Node, marks: Landmarks) -> int:
    """What a player would think of the move at a glance."""
    stone = stone_of(child.move)
    near = around(graph, stone)
    own = child.attackers if node.attacking else child.defenders
    safe = graph.wall if node.attacking else graph.exits
    chain = flood(graph, stone, own)
    liberties = around(graph, chain) & ~child.defenders & ~child.attackers

    cost = USUAL_COST - 4 * count(near & marks.eyes)
    if stone & marks.captures:
        cost -= 8
    elif not near & ~own:  # it fills an eye of its own
        cost += 24
    if stone & marks.ataris:
        cost -= 4
    if near & stone_of(node.move):
        cost -= 2
    if not chain & safe and not several(liberties):  # self-atari
        cost += 12
    if not stone & marks.room:
        cost += 16
    if not (near | around(graph, near)) & marks.eyes:
        cost += 24
    return cost


@inline
def guess(
    graph: Graph, history: Array, node: Node, child: Node, marks: Landmarks, killer: int
) -> None:
    """Give a new child its numbers. `killer` has just won in a sibling of `node`."""
    cost = PASS_COST
    if child.move != PASS:
        cost = shape_cost(graph, node, child, marks)
        anywhere, as_reply, in_shape = contexts(graph, node, child.move)
        score = 16 * history[anywhere] + 8 * history[as_reply] + 12 * history[in_shape]
        cost -= score // ALWAYS
        if child.move == killer:
            cost -= 16
    doublings, eighths = divmod(min(max(cost, 0), HIGHEST_COST), 8)
    replies = count(graph.points & ~child.defenders & ~child.attackers)
    child.proof = 1
    child.disproof = 1 + ((8 + eighths) << doublings) * replies // 12
