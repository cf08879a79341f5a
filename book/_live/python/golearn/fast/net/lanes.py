"""Takes the place of golearn/fast/net/lanes.py. Only compiled kernels use these."""

LANES = 32
load = store = add_times = None
