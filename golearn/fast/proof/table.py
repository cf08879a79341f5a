"""The transposition table: nodes, kept by a hash of what they are.

An entry holds its whole position, so two positions are never mistaken for each other.
"""

from golearn.fast.compiler import Array, i64, inline, kernel
from golearn.fast.proof.nodes import Node, is_same

WAYS = 4  # the neighbouring entries in which a node may be kept
ODD = 0x2545F4914F6CDD1D  # any large odd number with mixed bits


@inline
def mix(hashed: int, value: int) -> int:
    """Stir one more value into a hash."""
    hashed = (hashed ^ value) * ODD
    return hashed ^ hashed >> 32


@inline
def place_of(table: Array, node: Node) -> int:
    """Where the node is; or if it is absent, the entry that is cheapest to lose."""
    hashed = mix(mix(0, node.defenders), node.attackers)
    hashed = mix(hashed, 8 * i64(node.ban) + 2 * node.question + node.attacking)
    hashed = mix(hashed, i64(node.must_play))
    start = (hashed * WAYS) & (len(table) - 1)
    cheapest = start
    for place in range(start, start + WAYS):
        if is_same(table[place], node):
            return place
        if table[place].work < table[cheapest].work:
            cheapest = place
    return cheapest


@kernel
def copy_entries(table: Array, larger: Array) -> None:
    """Put all that one table knows into another."""
    for entry in table:
        if entry.work:
            larger[place_of(larger, entry)] = entry
