"""A node's children, and its numbers or its result from theirs.

Both numbers are the mover's. So a node's proof number is the least disproof number of
its children, and its disproof number is the sum of their proof numbers.
"""

from golearn.fast.compiler import Array, inline
from golearn.fast.proof.bits import MAX_POINTS, Graph
from golearn.fast.proof.eyes import is_doomed, is_safe
from golearn.fast.proof.guesses import guess, landmarks, learn
from golearn.fast.proof.lessons import recall
from golearn.fast.proof.nodes import (
    INFINITY,
    NO_CYCLE,
    PASS,
    Node,
    is_same,
    is_solved,
    play,
    settle,
    stone_of,
)
from golearn.fast.proof.table import mix, place_of
from golearn.fast.proof.zones import (
    EVERYWHERE,
    before_move,
    is_null,
    is_relevant,
    keeping_illegal,
    with_liberties,
)

LARGEST = INFINITY // 64  # for a number that is not a result


@inline
def look_up(table: Array, child: Node) -> bool:
    """Give a new child all that the table knows of it. Returns whether it has numbers:
    a result that rests on a cycle holds only on the path where it was found."""
    child.work = 0
    child.best = PASS
    child.is_plain = False
    child.cycle = NO_CYCLE
    entry = table[place_of(table, child)]
    if not is_same(entry, child):
        return False
    child.work = entry.work
    if entry.cycle != NO_CYCLE and entry.path != child.path:
        return False
    child.proof = entry.proof
    child.disproof = entry.disproof
    child.zone = entry.zone
    child.cycle = entry.cycle
    child.best = entry.best
    child.is_plain = entry.is_plain
    return True


@inline
def judge(graph: Graph, child: Node) -> bool:
    """Settle a child if it needs no search, and return whether it did not. Each side's
    move is tested for its own aim, and a pass for both."""
    zone = 0
    if not child.attacking or child.move == PASS:
        zone = is_doomed(graph, child)
        settle(child, child.attacking, zone)
    if not zone and (child.attacking or child.move == PASS):
        zone = is_safe(graph, child)
        settle(child, not child.attacking, zone)
    if zone:
        child.is_plain = True
        child.must_play = False
    return zone != 0


@inline
def expand(
    graph: Graph,
    table: Array,
    lessons: Array,
    history: Array,
    node: Node,
    children: Array,
    killer: int,
) -> int:
    """Make the children, the pass first, until one is seen to win. Returns how many."""
    marks = landmarks(graph, node)
    relevant = EVERYWHERE
    total = 0
    for move in range(MAX_POINTS):
        child = children[total]
        if stone_of(move) & ~relevant or not play(graph, node, move, child):
            continue
        total += 1
        child.path = mix(node.path, move + 1)
        is_known = look_up(table, child)
        if move != PASS and not (is_known and is_solved(child)):
            zone = recall(lessons, child)
            if zone:
                settle(child, False, zone)
                break
        if not is_known and not judge(graph, child):
            guess(graph, history, node, child, marks, killer)
        if child.disproof == 0 and not child.must_play:
            break
        if is_null(node, child):
            relevant &= child.zone
    return total


@inline
def back_up(node: Node, children: Array) -> tuple[int, int, int]:
    """Set a node's numbers. Returns which child is best, the disproof number of the
    next best, and the points on which a move may still matter."""
    relevant = EVERYWHERE
    for index, child in enumerate(children):
        if child.disproof == 0 and not child.must_play:
            settle(node, True, 0)
            return index, 0, relevant
        if is_null(node, child):
            relevant &= child.zone

    best = -1
    least = second = INFINITY
    total = 0
    has_hope = False
    for index, child in enumerate(children):
        if is_solved(child) or not is_relevant(node, child, relevant):
            continue
        has_hope |= not child.must_play
        total += child.proof
        if child.disproof < least:
            best = index
            second = least
            least = child.disproof
        elif child.disproof < second:
            second = child.disproof
    if has_hope:
        node.proof = min(least, LARGEST)
        node.disproof = min(total, LARGEST)
    else:
        settle(node, False, 0)
    return best, second, relevant


@inline
def conclude(
    graph: Graph, history: Array, node: Node, children: Array, best: int, relevant: int
) -> None:
    """A node has been solved. Work out its zone, its cycles and its best move."""
    won = node.proof == 0
    attacker_wins = node.attacking == won
    node.cycle = NO_CYCLE
    node.is_plain = len(children) > 0 and children[0].move == PASS
    node.is_plain &= children[0].is_plain
    zone = tried = 0
    narrowed = EVERYWHERE
    longest = -1
    for index, child in enumerate(children):
        tried |= stone_of(child.move)
        if index == best or (child.work and child.proof == 0):
            learn(graph, history, node, child.move, index == best)

        # A win needs one child. A loss needs the null moves, and all that they leave.
        if won:
            is_needed = index == best
        elif is_null(node, child):
            is_needed = False
            if narrowed & ~child.zone:
                narrowed &= child.zone
                zone |= child.zone
        else:
            is_needed = is_relevant(node, child, relevant) and not child.must_play
        if is_needed:
            zone |= before_move(graph, node, child, attacker_wins)
            node.cycle = min(node.cycle, child.cycle)
            resistance = 0 if child.move == PASS else 1 + child.work
            if resistance > longest:
                longest = resistance
                node.best = child.move

    if not won and relevant == EVERYWHERE:
        zone = graph.points
    elif not won:
        illegal = relevant & ~tried & ~node.defenders & ~node.attackers
        zone |= keeping_illegal(graph, node, illegal)
    node.zone = with_liberties(graph, node, zone, attacker_wins)
