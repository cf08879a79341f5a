"""A position in a fight, the question that is asked of it, and the moves from it.

In each question one side, the *seeker*, must force something to happen. The other
wins if it never does. One side has no ko threats, and the other any number:

    Question   Seeker     Seeks                          Threats
    DEAD       attacker   to capture the target          defender
    AT_RISK    attacker   to capture the target          attacker
    ALIVE      defender   two eyes, or an exit           attacker
    SETTLES    defender   a position that is not AT_RISK defender
"""

from typing import Any

import numpy as np

from golearn.fast.compiler import Array, inline, kernel
from golearn.fast.proof.bits import (
    MAX_POINTS,
    TARGET,
    Graph,
    around,
    count,
    first,
    flood,
)

DEAD, AT_RISK, ALIVE, SETTLES = range(4)
PASS = 0  # as a move or a ban: nobody can play on the target's own bit
INFINITY = 1 << 30
NO_CYCLE = 1 << 14  # deeper than any path

Node = Any  # a record of this dtype
NODE = np.dtype(
    [
        # What the node is.
        ("defenders", np.int64),
        ("attackers", np.int64),
        ("question", np.int8),
        ("attacking", np.bool_),  # whether the attacker is to move
        ("ban", np.int8),  # the point just emptied by a ko capture
        ("must_play", np.bool_),  # see `play`
        # How it was reached.
        ("move", np.int8),
        ("is_retake", np.bool_),  # whether that move spent a ko threat
        # What is known of it.
        ("best", np.int8),  # the move that wins, or that held out longest
        ("is_plain", np.bool_),  # whether it was settled with no search
        ("proof", np.int32),  # the work left to show that the mover wins...
        ("disproof", np.int32),  # ...or loses
        ("work", np.int32),  # the nodes expanded at and below it
        ("cycle", np.int32),  # the least depth to which its result's cycles return
        ("zone", np.int64),  # the points that its result depends on
        ("path", np.int64),  # a hash of the moves that led to it
    ],
    align=True,
)


@inline
def is_seeking(node: Node) -> bool:
    """Whether the seeker is to move."""
    return bool(node.attacking == (node.question <= AT_RISK))


@inline
def has_threats(node: Node) -> bool:
    """Whether the side to move may take a ko straight back."""
    return bool(node.attacking == (node.question == AT_RISK or node.question == ALIVE))


@inline
def is_same(node: Node, other: Node) -> bool:
    """Whether these are one question about one position."""
    return bool(
        node.defenders == other.defenders
        and node.attackers == other.attackers
        and node.question == other.question
        and node.attacking == other.attacking
        and node.ban == other.ban
        and node.must_play == other.must_play
    )


@inline
def is_solved(node: Node) -> bool:
    """Whether it is known who wins."""
    return bool(node.proof == 0 or node.disproof == 0)


@inline
def stone_of(move: int) -> int:
    """The move's point as a set. A pass has none."""
    return (1 << move) & ~TARGET


@inline
def settle(node: Node, mover_wins: bool, zone: int) -> None:
    """Record a result."""
    node.proof = 0 if mover_wins else INFINITY
    node.disproof = INFINITY if mover_wins else 0
    node.zone = zone


@inline
def play(graph: Graph, node: Node, move: int, child: Node) -> bool:
    """Make `child` the position after a move. Returns whether that is legal."""
    stone = stone_of(move)
    if stone & (node.defenders | node.attackers | ~graph.points):
        return False
    child.question = node.question
    child.attacking = not node.attacking
    child.move = move
    child.ban = PASS
    child.must_play = False
    child.is_retake = False
    if move == PASS:
        child.defenders = node.defenders
        child.attackers = node.attackers
        if node.question == SETTLES and not node.attacking:
            child.question = AT_RISK  # he claims to have settled it
        elif is_seeking(node) and node.ban == PASS:
            # The seeker gains nothing by a pass, for the other side can pass back. It
            # is tried only to learn what that side threatens, by making it play.
            child.must_play = True
        return not node.must_play

    own = (node.attackers if node.attacking else node.defenders) | stone
    foes = node.defenders if node.attacking else node.attackers
    own_safe = graph.wall if node.attacking else graph.exits
    foes_safe = graph.exits if node.attacking else graph.wall
    neighbours = around(graph, stone)

    # Lift the neighbouring chains that have no liberty left.
    breath = around(graph, graph.points & ~own & ~foes)
    doubtful = neighbours & foes & ~breath & ~foes_safe
    taken = 0
    while doubtful:
        chain = flood(graph, first(doubtful), foes)
        doubtful &= ~chain
        if not chain & (breath | foes_safe):
            taken |= chain
    breathes = taken or stone & breath or flood(graph, stone, own) & (breath | own_safe)
    if not breathes:
        return False
    foes &= ~taken
    child.attackers = own if node.attacking else foes
    child.defenders = foes if node.attacking else own

    # A ko: a lone stone took one stone, and has no other liberty.
    is_alone = neighbours & ~foes == taken and not stone & own_safe
    if is_alone and count(taken) == 1:
        child.is_retake = node.ban == move
        child.ban = count(taken - 1)  # the number of its bit
    return not child.is_retake or has_threats(node)


@kernel
def list_moves(graph: Graph, nodes: Array) -> int:
    """Put the children of the first node in the second row, and count them."""
    total = 0
    for move in range(MAX_POINTS):
        child = nodes[1, total]
        if play(graph, nodes[0, 0], move, child) and not child.is_retake:
            total += 1
    return total
