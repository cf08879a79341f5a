"""`learning.net.tower` again, compiled.

Most of a net's numbers are zero after a ReLU, and add nothing to the next layer. We
therefore turn the convolution round. In place of each point gathering from all its
neighbours' channels, each number that is not zero is sent out to the nine points that
it affects.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from golearn.fast.board import ROW
from golearn.fast.compiler import Array, f32, inline, kernel
from golearn.fast.net.lanes import LANES, add_times, load, store

CHANNELS = LANES
SIDE = ROW - 1  # of the largest grid
CACHE_LINE = 64  # bytes

Scratch = Any  # one record of type SCRATCH
SCRATCH = np.dtype(
    [
        # Two layers, each with a margin all round. What falls there is never read.
        ("trunk", "f4", (SIDE + 2, SIDE + 2, CHANNELS)),
        ("branch", "f4", (SIDE + 2, SIDE + 2, CHANNELS)),
        # For each point, a list of the numbers to send out, and of their channels.
        ("numbers", "f4", (SIDE, SIDE, CHANNELS)),
        ("channels", "u4", (SIDE, SIDE, CHANNELS)),
        ("count", "u4", (SIDE, SIDE)),
        ("totals", "f4", CHANNELS),
        ("zeros", "f4", CHANNELS),
    ],
    align=True,
)


class Tower:
    """A net's weights, laid out for `run_tower`. Threads may share it."""

    def __init__(self, weights: Mapping[str, Array], blocks: int) -> None:
        def stacked(name: str, *shape: int) -> Array:
            layers = [weights[f"{name}_{block}"] for block in range(blocks)]
            return _aligned(np.reshape(layers, (blocks, *shape)))

        self.stem = _aligned(weights["stem"].reshape(3, 3, -1, CHANNELS))
        self.blocks = (
            stacked("first", 3, 3, CHANNELS, CHANNELS),
            stacked("bias", CHANNELS),
            stacked("second", 3, 3, CHANNELS, CHANNELS),
            stacked("pool", CHANNELS, CHANNELS),
        )

    def __call__(self, planes: Array) -> Array:
        planes = np.ascontiguousarray(planes, dtype=np.float32)
        boards, rows, columns, depth = planes.shape
        if depth != self.stem.shape[2] or max(rows, columns) > SIDE:
            raise ValueError(f"the net cannot read planes of shape {planes.shape}")
        features = np.empty((boards, rows, columns, CHANNELS), dtype=np.float32)
        scratch = np.empty(1, SCRATCH)[0]
        run_tower(planes, self.stem, *self.blocks, scratch, features)
        return features


def _aligned(array: Array) -> Array:
    """A copy that starts on a cache line, where wide loads are quickest."""
    room = np.empty(array.size + CACHE_LINE, dtype=np.float32)
    start = -room.__array_interface__["data"][0] % CACHE_LINE // room.itemsize
    copy = room[start : start + array.size].reshape(array.shape)
    copy[...] = array
    return copy


@kernel
def run_tower(
    planes: Array,
    stem: Array,
    first: Array,
    bias: Array,
    second: Array,
    pool: Array,
    scratch: Scratch,
    features: Array,
) -> None:
    boards, rows, columns, _ = planes.shape
    trunk = scratch.trunk
    branch = scratch.branch
    scratch.zeros[:] = 0
    for board in range(boards):
        list_inputs(planes[board], scratch)
        fill(trunk, scratch.zeros, rows, columns)
        send_out(scratch, stem, trunk, rows, columns)

        for block in range(len(first)):
            list_positives(trunk, scratch, rows, columns)
            fill(branch, bias[block], rows, columns)
            send_out(scratch, first[block], branch, rows, columns)

            list_positives(branch, scratch, rows, columns)
            send_out(scratch, second[block], trunk, rows, columns)
            add_pooled(scratch, pool[block], trunk, rows, columns)

        for y in range(rows):
            for x in range(columns):
                point = trunk[y + 1, x + 1]
                for channel in range(CHANNELS):
                    features[board, y, x, channel] = max(point[channel], f32(0))


@inline
def fill(layer: Array, row: Array, rows: int, columns: int) -> None:
    """Give every point these numbers."""
    for y in range(rows + 2):
        for x in range(columns + 2):
            store(layer[y, x], load(row))


@inline
def list_inputs(planes: Array, scratch: Scratch) -> None:
    """List the numbers that are not zero."""
    rows, columns, depth = planes.shape
    for y in range(rows):
        for x in range(columns):
            count = 0
            for channel in range(depth):
                scratch.numbers[y, x, count] = planes[y, x, channel]
                scratch.channels[y, x, count] = channel
                count += planes[y, x, channel] != 0  # or else it is overwritten
            scratch.count[y, x] = count


@inline
def list_positives(layer: Array, scratch: Scratch, rows: int, columns: int) -> None:
    """List the numbers that a ReLU lets through."""
    for y in range(rows):
        for x in range(columns):
            count = 0
            for channel in range(CHANNELS):
                number = layer[y + 1, x + 1, channel]
                scratch.numbers[y, x, count] = number
                scratch.channels[y, x, count] = channel
                count += number > 0  # or else it is overwritten
            scratch.count[y, x] = count


@inline
def send_out(
    scratch: Scratch, weights: Array, layer: Array, rows: int, columns: int
) -> None:
    """Add the convolution of the listed numbers to a layer.

    A window of three points slides along each line of the layer, and stays in the
    processor's registers while the point above, on or below its middle adds to it.
    """
    for down in range(3):
        for y in range(rows):
            line = layer[y + 2 - down]
            left = load(line[0])
            middle = load(line[1])
            for x in range(columns):
                right = load(line[x + 2])
                for entry in range(scratch.count[y, x]):
                    number = scratch.numbers[y, x, entry]
                    channel = scratch.channels[y, x, entry]
                    left = add_times(left, number, load(weights[down, 2, channel]))
                    middle = add_times(middle, number, load(weights[down, 1, channel]))
                    right = add_times(right, number, load(weights[down, 0, channel]))
                store(line[x], left)
                left = middle
                middle = right
            store(line[columns], left)


@inline
def add_pooled(
    scratch: Scratch, weights: Array, layer: Array, rows: int, columns: int
) -> None:
    """Add to every point the mean of the listed numbers, times a matrix."""
    totals = scratch.totals
    totals[:] = 0
    for y in range(rows):
        for x in range(columns):
            for entry in range(scratch.count[y, x]):
                totals[scratch.channels[y, x, entry]] += scratch.numbers[y, x, entry]
    pooled = load(scratch.zeros)
    for channel in range(CHANNELS):
        pooled = add_times(pooled, totals[channel], load(weights[channel]))
    share = f32(1 / (rows * columns))
    for y in range(1, rows + 1):
        for x in range(1, columns + 1):
            store(layer[y, x], add_times(load(layer[y, x]), share, pooled))
