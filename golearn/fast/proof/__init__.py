"""Depth-first proof-number search for life and death, compiled.

The readable search is `golearn.life.proof`. Read these in order:

1. `bits`: the points in play, and sets of them as the bits of an integer.
2. `nodes`: a position, the four questions that may be asked of it, and its moves.
3. `eyes`: the positions that need no search.
4. `zones`: which points a proof depends on, so that moves elsewhere need no proof.
5. `table` and `lessons`: what is remembered, by position and by zone.
6. `guesses`: the numbers that a new node starts with.
7. `numbers`: a node's children, and its numbers or its result from theirs.
8. `search`: df-pn itself, and what it does about cycles.

`prover` owns the memory, and is all that Python calls.
"""
