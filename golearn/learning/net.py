"""A net as one object: its weights, its past, and its opinion of a position."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from golearn.fast.net.tower import Tower
from golearn.learning import storage
from golearn.learning.layers import (
    Outputs,
    Weights,
    count_blocks,
    heads,
    random_weights,
)
from golearn.learning.planes import Array, planes_of
from golearn.rules import BLACK, PASS, Position
from golearn.rules.game import Move, Point
from golearn.search.rollouts import is_own_eye

SHIPPED = Path(__file__).parent / "data"
SHIPPED_NAMES = ("self-play", "people")


class Opinion(NamedTuple):
    """What a net thinks at first sight, with no search."""

    policy: dict[Move, float]  # the probability of each move, the likeliest first
    value: float  # from +1 (Black wins) to -1 (White wins)
    ownership: dict[Point, float]  # from +1 (Black's in the end) to -1


@dataclass(frozen=True, eq=False)
class Net:
    """A small residual network, for a grid of any size. It never changes: training
    makes a new one.

    Attributes:
        weights: Its arrays, by name.
        history: How it was made, in terms that JSON can hold.

    >>> opinion = Net.shipped().opinion(Position.empty(9))
    >>> round(sum(opinion.policy.values()), 3)
    1.0
    """

    weights: Weights = field(repr=False)
    history: dict[str, Any] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        storage.check_weights(self.weights)

    @classmethod
    def random(cls, blocks: int = 4, *, seed: int | None = None) -> Self:
        """A net that knows nothing, with two convolutions in each block."""
        storage.check_blocks(blocks)
        return cls(random_weights(blocks, seed))

    @classmethod
    def shipped(cls, name: str = "self-play") -> Self:
        """A net that comes with golearn. "self-play" taught itself on 9x9, and
        "people" learned a policy, but no value or ownership, from 19x19 records."""
        if name not in SHIPPED_NAMES:
            raise ValueError(f"name must be 'self-play' or 'people', not {name!r}")
        return cls.load(SHIPPED / f"{name}.npz")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file that `save` wrote, or the latest net in a training folder."""
        return cls(*storage.load_net(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the net, replacing any file of that name in one step."""
        storage.save(path, "net", self.weights, self.history)

    @property
    def blocks(self) -> int:
        return count_blocks(self.weights)

    def __repr__(self) -> str:
        count = sum(array.size for array in self.weights.values())
        return f"<Net: {self.blocks} blocks, {count:,} weights>"

    def __call__(self, planes: Array) -> Outputs:
        """`forward` on a batch of planes, but with the tower compiled."""
        # The tower rounds alike on every machine, and NumPy does not. In double
        # precision its differences are too small to change a seeded search.
        return heads(self.weights, self._tower(planes).astype(np.float64))

    @cached_property
    def _tower(self) -> Tower:
        return Tower(self.weights, self.blocks)

    def opinion(self, position: Position) -> Opinion:
        """As in a rollout, the policy leaves out moves that fill one's own eye."""
        logits, value, ownership = self(planes_of(position)[None])
        points = [point for line in position.board.lines for point in line]
        legal = set(position.legal_moves())
        allowed = [p in legal and not is_own_eye(position, p) for p in points] + [True]
        shares = softmax(logits[0], np.array(allowed))

        moves: list[Move] = [*points, PASS]
        ranked = [i for i in np.argsort(-shares, kind="stable") if allowed[i]]
        sign = 1 if position.to_move == BLACK else -1  # the net speaks for the mover
        return Opinion(
            policy={moves[i]: float(shares[i]) for i in ranked},
            value=sign * float(value[0]),
            ownership=dict(zip(points, (sign * ownership[0]).tolist(), strict=True)),
        )

    def evaluate(self, position: Position) -> tuple[dict[Move, float], float]:
        """The priors and the value, for `puct(..., evaluate=net.evaluate)`."""
        opinion = self.opinion(position)
        return opinion.policy, opinion.value


def softmax(logits: Array, allowed: Array) -> Array:
    """Probabilities along the last axis, each in proportion to e ** logit.

    >>> softmax(np.log([1, 3, 9]), np.array([True, True, False])).round(2)
    array([0.25, 0.75, 0.  ])
    """
    logits = np.where(allowed, logits, -np.inf)
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))  # none overflows
    return powers / powers.sum(axis=-1, keepdims=True)
