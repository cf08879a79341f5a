"""A network in a file: a NumPy archive, with a format version and no pickle."""

import io
import json
import os
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from golearn.network.counts import SIZE, Network, check_settings
from golearn.records.paths import open_bytes
from golearn.records.writing import write_whole

FORMAT = 1
PER_VERTEX = ("played", "captures", "ko_captures")
SETTINGS = ("games", "distance", "link", "origin")
BOTH_SIDES = (None,)  # whose moves a file holds, unless it says
MAX_BYTES = 24 * SIZE**2  # unpacked: room for every possible link


def save_network(network: Network, path: str | os.PathLike[str]) -> None:
    """Write the counts, replacing any file of that name in one step."""
    about = {"format": FORMAT} | {name: getattr(network, name) for name in SETTINGS}
    if network.players != BOTH_SIDES:
        about["players"] = network.players
    cells, file = np.flatnonzero(network.weights), io.BytesIO()
    np.savez_compressed(
        file,
        about=json.dumps(about),
        link_gaps=np.diff(cells, prepend=0),  # gaps pack far smaller than places
        link_weights=network.weights.flat[cells],
        **{name: getattr(network, name) for name in PER_VERTEX},
    )
    write_whole(Path(path), file.getvalue())


def load_network(path: str | os.PathLike[str]) -> Network:
    """Read what `save_network` wrote."""
    try:
        with open_bytes(path) as stream:
            members = zipfile.ZipFile(stream).infolist()
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise ValueError("it is too large")
            stream.seek(0)
            with np.load(stream, allow_pickle=False) as file:
                about = json.loads(str(file["about"]))
                if (version := about["format"]) == FORMAT:
                    settings = {name: about[name] for name in SETTINGS}
                    return _network(settings | {"players": _players(about)}, file)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror or error}") from None
    except Exception as error:  # zipfile and NumPy meet damage with a dozen kinds
        raise ValueError(f"{path}: not a saved network, or damaged ({error})") from None
    raise ValueError(f"{path}: format {version} needs a newer golearn")


def _players(about: dict[str, Any]) -> tuple[str | None, ...]:
    players = about.get("players", list(BOTH_SIDES))
    listed = isinstance(players, list) and players
    if not listed or not all(isinstance(name, str | None) for name in players):
        raise ValueError("its players must be a list of names")
    return tuple(players)


def _network(about: dict[str, Any], file: Any) -> Network:
    check_settings(about["distance"], about["link"])
    if not isinstance(about["origin"], str) or not isinstance(about["games"], int):
        raise ValueError("its origin must be text, and its games a count")
    arrays = {name: file[name] for name in (*PER_VERTEX, "link_gaps", "link_weights")}
    for name, array in (arrays | {"games": np.array(about["games"])}).items():
        if array.dtype.kind != "i" or (array < 0).any():
            raise ValueError(f"{name} must hold counts")
    gaps, values = arrays.pop("link_gaps"), arrays.pop("link_weights")
    if gaps.shape != values.shape or any(a.shape != (SIZE,) for a in arrays.values()):
        raise ValueError("an array has the wrong length")
    weights = np.zeros((SIZE, SIZE), dtype=np.int64)
    weights.flat[np.cumsum(gaps)] = values
    return Network(weights=weights, **about, **arrays)
