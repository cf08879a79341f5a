"""Proof-number search, and problems as they are printed: the wall has gaps, and nobody
names the target.

Read `numbers`, which is the search for any game, and then `goal`, which makes a game of
a chain's life. `solve` uses the rest: `area` decides where play takes place, `reading`
puts questions about it to the compiled search in `golearn.fast.proof`, `printed` makes
a solution of the answers, `ondemand` serves the problems that answer back, and `target`
finds the chain that a problem is about.
"""

from golearn.life.proof.goal import LifeOrDeath
from golearn.life.proof.numbers import ProofEvent, ProofNode, proof_steps, prove

__all__ = ["LifeOrDeath", "ProofEvent", "ProofNode", "proof_steps", "prove"]
