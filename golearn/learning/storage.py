"""Nets and examples in files: NumPy archives, with a format version and no pickle."""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np

from golearn.learning.layers import Weights, count_blocks, random_weights
from golearn.learning.planes import Array
from golearn.records.paths import expand, open_bytes
from golearn.records.writing import write_whole

FORMAT = 1
LATEST = "net.npz"  # in a training folder
MAX_BLOCKS = 40
MAX_BYTES = {"net": 50_000_000, "examples": 4_000_000_000}  # unpacked

Path = str | os.PathLike[str]


def save(path: Path, kind: str, arrays: Mapping[str, Array], about: Any) -> None:
    """Write arrays of one kind, "net" or "examples", and notes on them."""
    header = json.dumps({"format": FORMAT, "kind": kind, "about": about})
    file = io.BytesIO()
    np.savez_compressed(file, header=header.encode(), **arrays)
    write_whole(expand(path), file.getvalue())


def load(path: Path, kind: str) -> tuple[dict[str, Array], Any]:
    """Read what `save` wrote."""
    try:
        with open_bytes(path) as stream:
            members = zipfile.ZipFile(stream).infolist()
            if sum(member.file_size for member in members) > MAX_BYTES[kind]:
                raise ValueError("it is too large")
            stream.seek(0)
            with np.load(stream, allow_pickle=False) as file:
                header = json.loads(file["header"].item())
                if header["kind"] != kind:
                    raise ValueError(f"it holds {header['kind']!r}")
                if (version := header["format"]) == FORMAT:
                    arrays = {name: file[name] for name in file if name != "header"}
                    return arrays, dict(header["about"])
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}") from None
    except Exception as error:  # zipfile and NumPy meet damage with a dozen kinds
        raise ValueError(f"{path}: no saved {kind}, or damaged ({error})") from None
    raise ValueError(f"{path}: format {version} needs a newer golearn")


def load_net(path: Path) -> tuple[Weights, dict[str, Any]]:
    """The weights and the history, from a file or a training folder."""
    if expand(path).is_dir():
        path = expand(path) / LATEST
    weights, history = load(path, "net")
    try:
        check_weights(weights)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return weights, history


def check_blocks(blocks: int) -> None:
    if not isinstance(blocks, Integral) or not 1 <= blocks <= MAX_BLOCKS:
        raise ValueError(f"blocks must be 1 to {MAX_BLOCKS}, not {blocks!r}")


def check_weights(weights: Weights) -> None:
    """The compiled tower checks nothing, so a wrong shape must never reach it."""
    check_blocks(count_blocks(weights))
    shapes = _shapes(count_blocks(weights))
    if odd := sorted(set(shapes) ^ set(weights)):
        raise ValueError(f"these weights are missing, or unknown: {', '.join(odd)}")
    for name, shape in shapes.items():
        array = weights[name]
        if array.shape != shape:
            raise ValueError(f"{name} should have shape {shape}, not {array.shape}")
        if array.dtype.kind != "f" or not np.isfinite(array).all():
            raise ValueError(f"{name} must hold finite floating-point numbers")


@cache
def _shapes(blocks: int) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in random_weights(blocks, 0).items()}
