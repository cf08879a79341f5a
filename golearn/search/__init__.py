"""Choosing a move.

To be read: `exact` looks at everything, `rollouts` plays one random game, `bandits`
shares out trials, and `uct` is the tree search built on those two. `priors` is the
same search with advice on which moves to try, PUCT.

To be used: `sampling` plays many random games, `engine` is a strong player, `conduct`
tells it when to stop, and `ending` counts a finished game. They leave the heavy work to
`golearn.fast`.
"""

from typing import TYPE_CHECKING

from golearn.lazy import lazy_exports
from golearn.search.budget import Solved
from golearn.search.exact import alpha_beta, minimax
from golearn.search.priors import puct
from golearn.search.rollouts import rollout
from golearn.search.uct import Node, best_move, mcts

if TYPE_CHECKING:
    from golearn.arena.matches import match
    from golearn.arena.ratings import Standing
    from golearn.fast.warmup import warm_up
    from golearn.search.conduct import Analysis
    from golearn.search.ending import (
        FinalStatus,
        dead_stones,
        final_score,
        final_status,
    )
    from golearn.search.engine import Engine
    from golearn.search.sampling import (
        flat_monte_carlo,
        ownership,
        playouts,
    )

__all__ = [
    "Analysis",
    "Engine",
    "FinalStatus",
    "Node",
    "Solved",
    "Standing",
    "alpha_beta",
    "best_move",
    "dead_stones",
    "final_score",
    "final_status",
    "flat_monte_carlo",
    "match",
    "mcts",
    "minimax",
    "ownership",
    "playouts",
    "puct",
    "rollout",
    "warm_up",
]

# These need numba, or have moved to a later part.
__getattr__, __dir__ = lazy_exports(
    __name__,
    {
        ".ending": "FinalStatus dead_stones final_score final_status",
        ".conduct": "Analysis",
        ".engine": "Engine",
        ".sampling": "flat_monte_carlo ownership playouts",
        "..fast.warmup": "warm_up",
        "..arena.matches": "match",
        "..arena.ratings": "Standing",
    },
)
