"""Proof-number search, for any `Game`: can one side, the *prover*, force a win?

A node's proof number is the fewest leaves that would have to turn out won to prove
that it is won. Its disproof number is the fewest that would have to turn out lost to
prove that it is not. The search always expands a leaf that counts towards both.

Read `ProofNode`, then the three phases in order, then `proof_steps`, which joins them.

Allis, van der Meulen and van den Herik, "Proof-number search" (1994).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from golearn.rules import BLACK, Game
from golearn.rules.game import Colour, Move


@dataclass(eq=False)
class ProofNode:
    """A position in the tree. A new one needs only itself, so both numbers are 1."""

    game: Game = field(repr=False)
    prover: Colour = field(repr=False)
    move: Move | None = None  # the move that led here
    parent: "ProofNode | None" = field(default=None, repr=False)
    children: list["ProofNode"] = field(default_factory=list, repr=False)
    proof: float = 1
    disproof: float = 1

    def __post_init__(self) -> None:
        outcome = self.game.outcome()
        if outcome is not None:  # a draw is no win
            is_won = outcome > 0 if self.prover == BLACK else outcome < 0
            self.proof = 0 if is_won else math.inf
            self.disproof = math.inf if is_won else 0

    @property
    def is_or(self) -> bool:
        """Whether the prover is to move, so that one won child is enough. Otherwise it
        is an AND node, and every child must be won."""
        return self.game.to_move == self.prover

    @property
    def won(self) -> bool | None:
        """Whether the prover can force a win, or None if that is still open."""
        return True if self.proof == 0 else False if self.disproof == 0 else None


def most_proving(node: ProofNode) -> ProofNode:
    """Let each side take the move that it is nearest to proving, down to a leaf."""
    while node.children:
        if node.is_or:
            node = min(node.children, key=lambda child: child.proof)
        else:
            node = min(node.children, key=lambda child: child.disproof)
    return node


def expand(leaf: ProofNode) -> None:
    """Give the leaf a child for every move."""
    for move in leaf.game.legal_moves():
        leaf.children.append(ProofNode(leaf.game.play(move), leaf.prover, move, leaf))


def update(node: ProofNode) -> None:
    """Work out a node's numbers from its children's. The side to move needs only its
    easiest move to work; to beat it, all of its moves must be shown to fail."""
    proofs = [child.proof for child in node.children]
    disproofs = [child.disproof for child in node.children]
    if node.is_or:
        node.proof = min(proofs)
        node.disproof = sum(disproofs)
    else:
        node.proof = sum(proofs)
        node.disproof = min(disproofs)


class ProofEvent(NamedTuple):
    """A phase has just ended at this node."""

    phase: Literal["select", "expand", "update"]
    node: ProofNode


def proof_steps(root: ProofNode) -> Iterator[ProofEvent]:
    """Search until the root is settled, pausing after each phase for anyone who
    watches. Each round selects a leaf, expands it, and updates it and all above it."""
    while root.won is None:
        leaf = most_proving(root)
        yield ProofEvent("select", leaf)

        expand(leaf)
        yield ProofEvent("expand", leaf)

        node: ProofNode | None = leaf
        while node is not None:
            update(node)
            yield ProofEvent("update", node)
            node = node.parent


def prove(game: Game, budget: int = 10_000) -> ProofNode:
    """Can the side to move force a win? Returns the root of the tree, whose `won` says
    so, unless `budget` expansions were too few.

    >>> from golearn import Position
    >>> from golearn.life.proof import LifeOrDeath
    >>> corner = Position.from_diagram("...XO. \\n XXXXO. \\n OOOOO.")
    >>> root = prove(LifeOrDeath.posed(corner, "A2", "A3 B3 C3"))
    >>> root.won, [child.move for child in root.children if child.won]
    (True, ['B3'])
    """
    if budget < 1:
        raise ValueError(f"the budget must be at least 1 expansion, not {budget}")
    root = ProofNode(game, game.to_move)
    expansions = 0
    for event in proof_steps(root):
        if event.phase == "select":
            if expansions == budget:
                break
            expansions += 1
    return root
