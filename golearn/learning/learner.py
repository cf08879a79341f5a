"""Gradient descent on a net's weights. This is the one module that needs JAX."""

from typing import Any, NamedTuple

import numpy as np

from golearn.learning.examples import Examples
from golearn.learning.layers import Weights, forward
from golearn.learning.net import Net
from golearn.learning.planes import Array

try:
    import jax
    import jax.numpy as jnp
    import optax
except ImportError:
    raise ImportError(
        "training needs JAX and optax. In golearn's folder, run: "
        'pip install ".[learning]"'
    ) from None

__all__ = ["Learner", "Losses"]

OWNERSHIP_WEIGHT = 2  # in the loss, where the policy and the value have 1
RATE = 0.008  # the learning rate at first...
SETTLING = 3000  # ...which falls as the square root of the steps, after so many
LONGEST_MEMORY = 500  # steps, for the average of the weights

# Muon evens out the step of each matrix, so that its rare directions learn as fast as
# its common ones. Jordan and others, "Muon" (2024). Vectors are left to Adam.
OPTIMISER = optax.contrib.muon(
    learning_rate=1, weight_decay=0.03, adam_learning_rate=0.3
)


class Losses(NamedTuple):
    """How wrong each head is, on average. Lower is better."""

    policy: float  # the cross-entropy
    value: float  # the squared error
    ownership: float  # the squared error of a point


def convolve(x: Array, weights: Array) -> Array:
    """As `layers.convolve`, by JAX's own routine, which is twice as quick."""
    squares = weights.reshape(3, 3, x.shape[-1], -1)
    order = ("NHWC", "HWIO", "NHWC")  # of the axes: channels come last
    return jax.lax.conv_general_dilated(
        x, squares, (1, 1), "SAME", dimension_numbers=order
    )


def loss(weights: Weights, batch: dict[str, Array]) -> tuple[Array, Losses]:
    """The one number to make smaller, and its three parts."""
    logits, value, ownership = forward(weights, batch["planes"], convolve)
    parts = Losses(
        policy=optax.softmax_cross_entropy(logits, batch["policy"]).mean(),
        value=squared_error(value, batch["value"]),
        ownership=squared_error(ownership, batch["ownership"]),
    )
    return parts.policy + parts.value + OWNERSHIP_WEIGHT * parts.ownership, parts


def squared_error(guess: Array, truth: Array) -> Array:
    errors = (guess - jnp.nan_to_num(truth)) * ~jnp.isnan(truth)
    return (errors**2).mean()


@jax.jit
def descend(
    weights: Weights,
    average: Weights,
    state: Any,
    batch: dict[str, Array],
    rate: float,
    memory: float,
) -> tuple[Weights, Weights, Any, Losses]:
    """One step downhill."""
    gradient, parts = jax.grad(loss, has_aux=True)(weights, batch)
    direction, state = OPTIMISER.update(gradient, state, weights)
    weights = jax.tree.map(lambda w, d: w + rate * d, weights, direction)
    average = jax.tree.map(lambda a, w: a + (w - a) / memory, average, weights)
    return weights, average, state, parts


class Learner:
    """Trains a copy of a net. `steps` is how many that net has had already."""

    def __init__(self, net: Net, steps: int = 0) -> None:
        self.steps = steps
        self._weights: Weights = jax.tree.map(jnp.float32, dict(net.weights))
        self._average = self._weights
        self._state = OPTIMISER.init(self._weights)

    @property
    def net(self) -> Net:
        """The net so far. Each step jolts the weights a little, so this has their
        average over the recent steps."""
        return Net(jax.tree.map(np.array, self._average))

    def step(self, batch: Examples, rate: float | None = None) -> Losses:
        """Learn a little from these examples. Returns the losses before it did."""
        if rate is None:
            rate = RATE / (1 + self.steps / SETTLING) ** 0.5
        memory = min(1 + self.steps / 20, LONGEST_MEMORY)
        arrays = {name: a.astype(np.float32) for name, a in batch.arrays().items()}
        self._weights, self._average, self._state, parts = descend(
            self._weights, self._average, self._state, arrays, rate, float(memory)
        )
        self.steps += 1
        return Losses(*map(float, parts))
