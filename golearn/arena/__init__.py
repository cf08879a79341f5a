"""Players, and games between them.

Read `players` first, for the one protocol that functions, engines and programs meet.
`referee` plays one game between two of them, `matches` plays many, and `ratings`
turns the wins into Elo. `timing` stops a player that hangs; `ledger` and
`fingerprints` let a match be taken up again.

The Go Text Protocol has two sides. `programs` asks another program for its moves.
`gtp` answers for a player of ours, with the help of `syntax`, `table`, `clock` and
`analysis`.

`review` has an engine judge the moves of a recorded game.
"""

from typing import TYPE_CHECKING

from golearn.arena.ratings import Standing, wilson
from golearn.lazy import lazy_exports

if TYPE_CHECKING:
    from golearn.arena.gtp import serve
    from golearn.arena.matches import match
    from golearn.arena.players import Player, as_player
    from golearn.arena.review import MoveReview, Review, review_game

__all__ = [
    "MoveReview",
    "Player",
    "Review",
    "Standing",
    "as_player",
    "match",
    "review_game",
    "serve",
    "wilson",
]

# `serve` needs numba, and a chart that only wants `wilson` needs none of these.
__getattr__, __dir__ = lazy_exports(
    __name__,
    {
        ".gtp": "serve",
        ".matches": "match",
        ".players": "Player as_player",
        ".review": "MoveReview Review review_game",
    },
)
