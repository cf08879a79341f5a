"""What a net learns from: positions, each with the answers that it should give."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from golearn.learning.planes import Array, turn


@dataclass(frozen=True, eq=False)
class Examples:
    """A row for each position, from the side of the player to move.

    A value or an ownership that nobody knows is NaN, and teaches nothing.
    """

    planes: Array
    policy: Array  # a probability for each point in reading order, then for the pass
    value: Array
    ownership: Array

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        columns = zip(*(part.arrays().values() for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def arrays(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __len__(self) -> int:
        return len(self.planes)

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(array[rows] for array in self.arrays().values()))

    def __repr__(self) -> str:
        return f"<Examples: {len(self):,} positions>"

    def turned(self, symmetry: int) -> Self:
        """The same lessons, on boards that are turned or mirrored."""

        def turn_points(by_point: Array) -> Array:
            grids = by_point.reshape(self.planes.shape[:3])
            return turn(grids, symmetry).reshape(by_point.shape)

        policy = self.policy.copy()
        policy[:, :-1] = turn_points(self.policy[:, :-1])  # a pass stays a pass
        planes = turn(self.planes, symmetry)
        return type(self)(planes, policy, self.value, turn_points(self.ownership))
