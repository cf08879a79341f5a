"""The folder in which a training run keeps itself.

net.npz                  the latest net, with the whole history: the checkpoint
generations/0012.npz     some earlier nets, ever further apart
examples/0012.npz        the recent games, which a resumed run goes on learning from
"""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from golearn.learning import storage
from golearn.learning.examples import Examples
from golearn.learning.net import Net
from golearn.learning.planes import PLANES
from golearn.learning.recipe import Recipe
from golearn.records.paths import expand

COLUMNS = ("games", "positions", "steps", "seconds", "cpu_seconds")  # so far


def is_kept(generation: int) -> bool:
    """The powers of two, and the numbers half way between them.

    >>> [n for n in range(30) if is_kept(n)]
    [0, 1, 2, 3, 4, 6, 8, 12, 16, 24]
    """
    return f"{generation:b}".rstrip("0") in ("", "1", "11")


class Folder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = expand(path)
        try:
            for part in ("generations", "examples"):
                (self.path / part).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ValueError(f"{path}: cannot be a folder: {error.strerror}") from None

    def latest(self, recipe: Recipe, seed: int) -> Net | None:
        """The net to go on from, if the folder has one of this very run."""
        path = self.path / storage.LATEST
        if not path.exists():
            if any(self.path.glob("generations/*.npz")):
                raise ValueError(f"{path} is missing. {self._remedy}")
            return None
        try:
            net = Net.load(path)
        except ValueError as error:
            raise ValueError(f"{error}. {self._remedy}") from None
        if not _is_history(net.history):
            raise ValueError(f"{path}: this net was not made by self-play training")
        saved = net.history["recipe"] | {"seed": net.history["seed"]}
        for name, wanted in (asdict(recipe) | {"seed": seed}).items():
            if saved.get(name) != wanted:
                raise ValueError(
                    f"{path}: that run has {name} {saved.get(name)}, not {wanted}. "
                    "Give the same settings, or another folder"
                )
        return net

    @property
    def _remedy(self) -> str:
        return "To go on from an earlier net, copy one from generations/ to net.npz"

    def examples(self, generations: list[int], size: int) -> dict[int, Examples]:
        """Those that are there. A run can do without them, at some cost."""
        found = {}
        for generation in generations:
            if (path := self._file("examples", generation)).exists():
                try:
                    found[generation] = _examples(path, size)
                except ValueError as error:
                    raise ValueError(f"{error}. Delete it to go on") from None
        return found

    def last_kept(self, generation: int) -> tuple[int, Net] | None:
        """The latest of the nets kept before this generation, and its number."""
        for earlier in reversed(range(generation)):
            if (path := self._file("generations", earlier)).exists():
                return earlier, Net.load(path)
        return None

    def save(self, net: Net, window: dict[int, Examples]) -> None:
        """Each file is replaced in one step, so an interrupt leaves a whole run."""
        generation = len(net.history["curve"]) - 1
        if generation in window:
            path = self._file("examples", generation)
            storage.save(path, "examples", window[generation].arrays(), {})
        net.save(self.path / storage.LATEST)
        if is_kept(generation):
            net.save(self._file("generations", generation))
        for earlier in range(min(window, default=0)):
            self._file("examples", earlier).unlink(missing_ok=True)

    def _file(self, part: str, generation: int) -> Path:
        return self.path / part / f"{generation:04}.npz"


def _is_history(history: dict[str, Any]) -> bool:
    try:
        totals = [row[name] for row in history["curve"] for name in COLUMNS]
        is_whole = isinstance(history["recipe"], dict) and "seed" in history
        return is_whole and min(totals) >= 0
    except (KeyError, TypeError, ValueError):
        return False


def _examples(path: Path, size: int) -> Examples:
    arrays, _ = storage.load(path, "examples")
    count = len(arrays.get("value", ()))
    shapes = {
        "planes": (count, size, size, len(PLANES)),
        "policy": (count, size**2 + 1),
        "value": (count,),
        "ownership": (count, size**2),
    }
    if {name: array.shape for name, array in arrays.items()} != shapes:
        raise ValueError(f"{path}: these are not examples for a {size}x{size} board")
    return Examples(**arrays)
