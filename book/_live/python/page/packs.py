"""Libraries that few chapters use are downloaded when they are first imported. So is
the data of some parts of golearn."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Any


class Fetcher:
    """A finder that finds nothing, but puts the files there for the next one."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], str]) -> None:
        self._waiting = set(names)
        self._fetch = fetch

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name not in self._waiting:
            return
        if trouble := self._fetch(name):
            raise ImportError(f"{name} could not be downloaded ({trouble}): run again")
        self._waiting.remove(name)
        archive = f"/libraries/{name}.zip"
        if name.startswith("golearn."):
            from zipfile import ZipFile

            with ZipFile(archive) as files:
                files.extractall("/")
            os.remove(archive)
        else:
            sys.path.append(archive)


def offer(names: Iterable[str], fetch: Callable[[str], str]) -> None:
    """`fetch` installs one of these libraries, and returns what went wrong, or ""."""
    sys.meta_path.insert(0, Fetcher(names, fetch))
