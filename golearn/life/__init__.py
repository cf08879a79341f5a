"""Life and death.

Read `benson` for the stones that are safe come what may. Then `spaces` and `critical`
for the critical tree, a model with no captures. Then `solver`, which plays real Go,
and `proof` for the search that it uses when the wall has gaps.
"""

from golearn.life.answers import Answer, Solution
from golearn.life.benson import unconditionally_alive
from golearn.life.critical import (
    Branch,
    critical_points,
    critical_tree,
    critical_tree_game,
    essay_rule,
)
from golearn.life.solver import solve
from golearn.life.spaces import EyeSpace, all_shapes

__all__ = [
    "Answer",
    "Branch",
    "EyeSpace",
    "Solution",
    "all_shapes",
    "critical_points",
    "critical_tree",
    "critical_tree_game",
    "essay_rule",
    "solve",
    "unconditionally_alive",
]
