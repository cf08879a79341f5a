"""A player that learns: from people's games, or from nothing but its own.

Read in this order:

1. `planes` shows a position to the net, and `layers` is the net's arithmetic.
2. `net` asks it for an opinion, which `golearn.search.puct` can search with.
3. `examples` are its lessons, and `learner` takes one step of gradient descent.
4. `selfplay` makes examples by search: `batched` in many games at once, and `gumbel`
   with few simulations.
5. `training` is the loop that joins them, and `recipe` has its settings.

`imitation` makes examples from game records instead. `player` is the net as an engine,
and `duels` compares two nets. `storage` and `folder` keep nets on disk. Only
`learner` needs JAX.
"""

from golearn.lazy import stub_exports

__getattr__, __dir__, __all__ = stub_exports(__name__, __file__)
