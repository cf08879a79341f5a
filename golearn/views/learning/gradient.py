"""Gradient descent on two weights, slowly enough to check by hand."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_uppercase

import htpy as h
import numpy as np
from numpy.typing import ArrayLike

from golearn.learning.planes import Array
from golearn.views.kit.chart import Bars, Chart, Dots, Mark, Tint, axis_for
from golearn.views.kit.chart.svg import draw, trace
from golearn.views.kit.figures import INK, ORANGE
from golearn.views.kit.frames import Frame, each
from golearn.views.kit.markup import CAPTION, CONTROLS, column, row, slot
from golearn.views.kit.stepper import Stepper

WORKED = 2  # steps that are shown in two parts
LEVELS = (1, 0.5, 0.2, 0.05)  # of the loss that can be shed, for the map's tints
MAX_STEPS, MAX_LOSS = 100, 1000


class GradientStepper(Stepper):
    """Fit two weights to a few examples by gradient descent, from zero, at each of
    these learning rates. A guess is `features @ weights`, and the loss is the mean
    squared error. A run stops early once its loss has passed 1,000."""

    def __init__(
        self,
        features: ArrayLike,
        labels: ArrayLike,
        rates: Sequence[float] = (0.1,),
        steps: int = 20,
    ) -> None:
        x, y = np.asarray(features, np.float64), np.asarray(labels, np.float64)
        if y.ndim != 1 or x.shape != (len(y), 2) or not 2 <= len(y) <= 8:
            raise ValueError("give 2 to 8 examples, each with two features and a label")
        if not np.isfinite([*x.flat, *y, *rates]).all():
            raise ValueError("features, labels and rates must be finite numbers")
        if np.linalg.matrix_rank(x) < 2:
            raise ValueError(
                "one feature is a multiple of the other: no weights are best"
            )
        if not 1 <= steps <= MAX_STEPS:
            raise ValueError(f"steps must be 1 to {MAX_STEPS}, not {steps!r}")

        chart = _loss_map(x, y)
        picture = column(draw(chart, slot("path", h.g)))
        scene = row(picture, column(CONTROLS, slot("sums"), CAPTION))
        named = {f"rate {rate:g}": rate for rate in rates}
        frames = each(named, _descent, x, y, steps, chart)
        super().__init__("Gradient descent", scene, frames, keep_place=True)


def _loss_map(x: Array, y: Array) -> Chart:
    """The weights with a given loss lie on an ellipse round the best ones."""
    curvature = x.T @ x / len(y)
    best = np.linalg.solve(curvature, x.T @ y / len(y))
    to_shed = best @ curvature @ best or 1.0
    stretches, axes = np.linalg.eigh(curvature)
    angles = np.linspace(0, 2 * np.pi, 60)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = (circle * np.sqrt(to_shed / stretches)) @ axes.T

    marks: list[Mark] = [Tint([(best + outline * k**0.5).tolist()]) for k in LEVELS]
    marks.append(Dots([tuple(best)], INK, 12, "P"))
    reach = abs(outline).max()  # alike on both axes, so that right angles look right
    across = axis_for("first weight", [best[0] - reach, best[0] + reach])
    up = axis_for("second weight", [best[1] - reach, best[1] + reach])
    alt = "A map of the loss: nested ovals round the best weights, and the path so far"
    return Chart(across, up, alt, marks, height=230, width=230)


def _descent(
    rate: float, x: Array, y: Array, steps: int, chart: Chart
) -> Iterator[Frame]:
    path = [np.zeros(2)]

    def loss() -> float:
        return float(np.mean((x @ path[-1] - y) ** 2))

    def frame(say: str, with_slopes: bool = True) -> Frame:
        points = [(weights[0], weights[1]) for weights in path]
        marks: list[Mark] = [
            Bars(list(pairwise(points)), ORANGE),
            Dots(points, ORANGE, 6),
            Dots(points[-1:], ORANGE, 12, outlined=True),
        ]
        spans = zip(points[-1], (chart.x.span, chart.y.span), strict=True)
        if not all(low <= weight <= high for weight, (low, high) in spans):
            say += " They have left the map."
        sums = _table(x, y, path[-1], with_slopes)
        return Frame(say, {"path": trace(chart, *marks), "sums": sums})

    start = "The weights start at (0, 0), so every guess is 0."
    yield frame(f"{start} The loss is {_loss(loss())}.", with_slopes=False)
    for step in range(1, steps + 1):
        slopes = 2 * (x @ path[-1] - y) @ x / len(y)
        if step <= WORKED:
            yield frame(
                "Each example's slopes are twice its error times its features. "
                f"Their mean is the gradient, {_pair(slopes)}."
            )
        before = loss()
        path.append(path[-1] - rate * slopes)
        yield frame(
            f"Step {step}: take away {rate:g} times {_pair(slopes)}. "
            f"The loss goes from {_loss(before)} to {_loss(loss())}, "
            f"with weights {_pair(path[-1])}.",
            with_slopes=step >= WORKED,
        )
        if loss() > MAX_LOSS:
            return


def _table(x: Array, y: Array, weights: Array, with_slopes: bool) -> h.Element:
    """The sums for each example, at these weights."""
    titles = "features", "label", "guess", "error", "slopes"
    rows = []
    for name, features, label in zip(ascii_uppercase, x, y, strict=False):
        guess = features @ weights
        error = guess - label
        slopes = _pair(2 * error * features) if with_slopes else "?"
        cells = _pair(features), _short(label), _short(guess), _short(error), slopes
        rows.append(h.tr[h.th(scope="row")[name], [h.td[cell] for cell in cells]])
    return h.table[
        h.caption[f"With weights {_pair(weights)}"],
        h.thead[h.tr[h.td, [h.th(scope="col")[title] for title in titles]]],
        h.tbody[rows],
    ]


def _short(number: float) -> str:
    return f"{round(float(number), 2) + 0.0:g}".replace("-", "\N{MINUS SIGN}")


def _loss(loss: float) -> str:
    """With more places than `_short`, so that it is seen to fall to the end."""
    if loss >= 0.1 or loss < 1e-9:
        return _short(loss)
    return np.format_float_positional(loss, 2, fractional=False, trim="-")


def _pair(numbers: Array) -> str:
    return f"({_short(numbers[0])}, {_short(numbers[1])})"
