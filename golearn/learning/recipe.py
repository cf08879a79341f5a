"""The settings of a training run. Each switch is there to be turned off and missed."""

from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Self

from golearn.learning.storage import check_blocks

MAX_SIMULATIONS = 1000
FIRST_SIZE = 5
GENERATIONS_PER_SIZE = 24


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How a net teaches itself.

    Attributes:
        size: The number of lines on the board, 3 to 19.
        komi: That of half the games. The rest have another nearby, so that the net
            learns what komi is worth.
        blocks: The depth of the net.
        simulations: For each move that the net will learn from.
        gumbel: Whether the root follows Gumbel's rule. If not, the net learns PUCT's
            visit counts, as AlphaGo Zero's did.
        ownership: Whether the net learns who gets each point. If not, it learns only
            who wins, and the search cannot care for the margin.
        symmetries: Whether examples are turned and mirrored at random.
        start_small: Whether the first 24 generations play on 5x5, the next 24 on 7x7,
            and so on up to `size`. Small games teach the same tactics, and cost less.
    """

    size: int = 9
    komi: float = 7.5
    blocks: int = 4
    simulations: int = 24
    gumbel: bool = True
    ownership: bool = True
    symmetries: bool = True
    start_small: bool = True

    def __post_init__(self) -> None:
        check_blocks(self.blocks)
        limits = {"size": (3, 19), "simulations": (2, MAX_SIMULATIONS)}
        for name, (low, high) in limits.items():
            value = getattr(self, name)
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                raise ValueError(f"{name} must be {low} to {high}, not {value!r}")
        points = self.size**2
        if not isinstance(self.komi, Real) or not abs(self.komi) <= points:
            raise ValueError(f"komi must be -{points} to {points}, not {self.komi!r}")

    def at(self, generation: int) -> Self:
        """The recipe for the games of one generation, counting from 1.

        >>> [Recipe(size=9).at(generation).size for generation in (24, 25, 1000)]
        [5, 7, 9]
        """
        size = FIRST_SIZE + 2 * ((generation - 1) // GENERATIONS_PER_SIZE)
        if not self.start_small or size >= self.size:
            return self
        return replace(self, size=size, komi=min(max(self.komi, -(size**2)), size**2))
