"""The net as arithmetic: a tower of convolutions, and three heads on top.

Every array starts with the boards of a batch, then rows, columns and channels. No
weight belongs to any one point, so the same net reads a grid of any size.

The functions here run on NumPy's arrays to play, and on JAX's to be trained.

He and others, "Identity mappings in deep residual networks" (2016). The pooling and the
ownership head are from Wu, "Accelerating self-play learning in Go" (2019).
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from golearn.learning.planes import PLANES, Array

__all__ = ["Outputs", "convolve", "forward", "random_weights"]

Weights = Mapping[str, Array]
Convolve = Callable[[Array, Array], Array]

CHANNELS = 32  # numbers for each point, in every layer of the tower
SUMMARY = 64  # numbers for the whole board, in the value head


class Outputs(NamedTuple):
    """What the net says of each board, from the side of the player to move."""

    logits: Array  # for each point in reading order, then the pass: higher is likelier
    value: Array  # the expected result, from -1 (a loss) to +1
    ownership: Array  # for each point, from -1 (the enemy's in the end) to +1


def relu(x: Array) -> Array:
    """Keep what is positive. Without some such bend, many layers would equal one."""
    return x * (x > 0)


def convolve(x: Array, weights: Array) -> Array:
    """At each point, multiply the numbers of its 3x3 square by the same matrix."""
    _, rows, columns, _ = x.shape
    padded = np.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)])
    shifted = [
        padded[:, down : down + rows, right : right + columns]
        for down in range(3)
        for right in range(3)
    ]
    return np.concatenate(shifted, axis=-1) @ weights


def tower(weights: Weights, planes: Array, convolve: Convolve = convolve) -> Array:
    """From planes to features. Each block adds a correction to what it is given."""
    x = convolve(planes, weights["stem"])
    for block in range(count_blocks(weights)):
        y = convolve(relu(x), weights[f"first_{block}"])
        y = relu(y + weights[f"bias_{block}"])
        from_nearby = convolve(y, weights[f"second_{block}"])
        from_everywhere = y.mean(axis=(1, 2), keepdims=True) @ weights[f"pool_{block}"]
        x = x + from_nearby + from_everywhere
    return relu(x)


def heads(weights: Weights, features: Array) -> Outputs:
    """From features to opinions."""
    xp = features.__array_namespace__()  # numpy, or jax.numpy
    points = features.reshape(len(features), -1, CHANNELS)
    pooled = xp.concatenate([points.mean(axis=1), points.max(axis=1)], axis=1)
    summary = relu(pooled @ weights["summary"] + weights["summary_bias"])

    for_points = points @ weights["policy"]
    for_pass = summary @ weights["pass"]
    return Outputs(
        logits=xp.concatenate([for_points, for_pass[:, None]], axis=1),
        value=xp.tanh(summary @ weights["value"]),
        ownership=xp.tanh(points @ weights["ownership"]),
    )


def forward(weights: Weights, planes: Array, convolve: Convolve = convolve) -> Outputs:
    """The whole net, on a batch of planes."""
    return heads(weights, tower(weights, planes, convolve))


def count_blocks(weights: Weights) -> int:
    return sum(name.startswith("first_") for name in weights)


def random_weights(blocks: int, seed: int | None = None) -> dict[str, Array]:
    """The weights of a net that knows nothing."""
    rng = np.random.default_rng(seed)

    def normal(*shape: int, scale: float = 1) -> Array:
        # A sum of n random terms is about sqrt(n) times as large as one of them.
        numbers = rng.normal(0, scale / np.sqrt(shape[0]), shape)
        return numbers.astype(np.float32)

    weights = {"stem": normal(9 * len(PLANES), CHANNELS, scale=2)}
    for block in range(blocks):  # small corrections at first
        weights[f"first_{block}"] = normal(9 * CHANNELS, CHANNELS)
        weights[f"bias_{block}"] = normal(CHANNELS, scale=0)
        weights[f"second_{block}"] = normal(9 * CHANNELS, CHANNELS, scale=0.3)
        weights[f"pool_{block}"] = normal(CHANNELS, CHANNELS, scale=0.3)
    weights["summary"] = normal(2 * CHANNELS, SUMMARY)
    weights["summary_bias"] = normal(SUMMARY, scale=0)
    weights["policy"] = normal(CHANNELS, scale=0.1)  # and faint opinions
    weights["ownership"] = normal(CHANNELS, scale=0.1)
    weights["pass"] = normal(SUMMARY, scale=0.1)
    weights["value"] = normal(SUMMARY, scale=0.1)
    return weights
