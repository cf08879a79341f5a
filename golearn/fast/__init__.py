"""All that numba compiles: the rules, playouts and tree search again, for speed.

The readable versions are in `rules`, `search` and `network`, and tests hold these to
them. To follow one simulation of the engine, read in this order:

1. `board`: stones, chains and liberties, changed in place by `play`.
2. `patterns`: the 3x3 square round a point. `rates` has how often people play in it.
3. `policy`: the eye test, and how a playout chooses its moves.
4. `priors`: what the tree thinks of a move before it has tried it.
5. `tree`: selection, expansion and back-up, with RAVE.

`net/` does the same for the learned player. The rest connects those to Python:

- `loading` turns a position or a record into a compiled board.
- `searcher` owns one tree's memory, and carries it from move to move.
- `playouts` plays games in batches; `replay` and `guesses` go through recorded ones.
- `compiler` defines `@kernel` and `@inline`; `warmup` compiles ahead of need.

Three habits are for the compiler's sake. A record of a NumPy dtype stands in for an
object. `u32`, `i64` and `f32` only say what kind of number to use. And in the busiest
loops, `&`, `|` and multiplying by a truth value stand in for `and`, `or` and `if`,
for a branch that the processor cannot predict costs more than the work that it saves.
"""
