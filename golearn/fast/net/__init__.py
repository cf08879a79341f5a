"""What a learned player needs to be quick. `golearn.learning` has the readable side.

- `planes` describes a compiled board to the net.
- `tower` is the net's convolutions, and `lanes` the wide arithmetic that they use.
- `forest` is PUCT on many trees at once, so that the net can judge a leaf of each.
"""
