"""Find the records in files, folders and archives. Nothing is unpacked to disk."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from golearn.records import archives, sgf
from golearn.records.archives import DAMAGE, Member, Refused
from golearn.records.errors import RecordError, RecordWarning
from golearn.records.paths import MAX_IN_MEMORY, STDIN, expand, open_bytes
from golearn.records.record import Record

MAX_FILE = 32 * 2**20  # bytes, after unpacking
MAX_EXPANSION = 500  # an archive's contents against its own size; real ones reach 20
MAX_NESTING = 3  # an archive, in an archive, in an archive
SGF = (".sgf", ".sgfs", ".sgf.txt", ".sgf.gz", ".sgf.bz2", ".sgf.xz")
RECORDS = (*SGF, ".gib", ".ngf", ".ugf", ".ugi")  # the others are refused by name

Item = TypeVar("Item")
OnSkip = Callable[[RecordError], None]


class File(NamedTuple):
    """A record's bytes, not yet parsed."""

    data: bytes
    source: str


Found = Iterator[File | RecordError]


def read_games(
    *paths: str | os.PathLike[str], on_skip: OnSkip | None = None
) -> Iterator[Record]:
    """The games in SGF files, folders, and zip or tar archives, one at a time.

    What cannot be read is skipped with a RecordWarning, or handed to `on_skip` if
    that is given. A path that is missing raises RecordError at once. If no game at
    all can be read, the iteration ends with a RecordError. "-" is standard input.
    """
    return sift(parse_all(find_files(*paths)), on_skip)


def find_files(*paths: str | os.PathLike[str]) -> Found:
    """The files that `read_games` would parse."""
    if not paths:
        raise TypeError("give at least one path")
    found = [expand(path) for path in paths]
    for path in found:
        try:
            if path != STDIN:
                path.stat()
        except FileNotFoundError:
            raise RecordError(f"{path}: no such file or folder") from None
        except (OSError, ValueError) as error:
            raise failure(path, error) from None
    return (item for path in found for item in _search(path))


def files_in(data: bytes | memoryview, name: str) -> Found:
    """The same for a file that is in memory, such as an upload."""
    return _at_least_one(unpack(io.BytesIO(data), name), name)


def parse_all(files: Iterable[File | RecordError]) -> Iterator[Record | RecordError]:
    for file in files:
        yield from [file] if isinstance(file, RecordError) else sgf.parse(*file)


def sift(items: Iterable[Item | RecordError], on_skip: OnSkip | None) -> Iterator[Item]:
    """Pass on what was read, and report the rest. If that is all, end by raising."""
    held: list[RecordError] = []  # a lone failure is an error, not a skip
    read = False
    for item in items:
        if isinstance(item, RecordError):
            held.append(item)
        else:
            read = True
        while held and (read or len(held) > 1):
            (on_skip or _warn)(held.pop(0))
        if not isinstance(item, RecordError):
            yield item
    if held:
        raise held[0]


def _warn(error: RecordError) -> None:
    warnings.warn(f"{error}; skipped", RecordWarning, stacklevel=3)


def failure(source: object, error: Exception) -> RecordError:
    if isinstance(error, Refused):
        return RecordError(f"{source}: {error}")
    cause = getattr(error, "strerror", None) or f"cut off or damaged ({error})"
    return RecordError(f"{source}: {cause}")


def _search(path: Path) -> Found:
    """All that one path holds."""
    is_folder = path != STDIN and path.is_dir()
    return _at_least_one(_folder(path) if is_folder else _file(path), path)


def _at_least_one(items: Found, source: object) -> Found:
    """These files and errors, or an error to say that there are none."""
    empty = True
    for item in items:
        empty = False
        yield item
    if empty:
        yield RecordError(f"{source}: no SGF files in it")


def _folder(top: Path) -> Found:
    """In the order of names. Links are followed, but no folder is entered twice."""
    waiting, entered = [top], dict[Path, Path]()
    while waiting:
        path = waiting.pop()
        try:
            if path.is_dir():
                if (first := entered.setdefault(path.resolve(), path)) != path:
                    raise Refused(f"the same folder as {first}")
                waiting += sorted(path.iterdir(), reverse=True)
            elif not path.exists():
                raise Refused("a link that leads nowhere")
            elif _wanted(path.relative_to(top).as_posix()):
                if not path.is_file():  # a pipe, which could keep us waiting for ever
                    raise Refused("not an ordinary file")
                yield from _file(path)
        except (OSError, Refused) as error:
            yield failure(path, error)


def _wanted(name: str) -> bool:
    *folders, name = name.split("/")
    litter = name.startswith("._") or "__MACOSX" in folders
    return name.lower().endswith(RECORDS + archives.ENDINGS) and not litter


def _file(path: Path) -> Found:
    try:
        with open_bytes(path) as stream:
            yield from unpack(stream, str(path))
    except OSError as error:
        yield failure(path, error)


def unpack(stream: IO[bytes], source: str) -> Found:
    """The records in a stream, which may hold one or an archive of them."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    try:
        yield from _Unpacking(size).contents(stream, source, depth=0)
    except _Bomb:
        yield RecordError(f"{source}: expands over {MAX_EXPANSION} times; refused")


class _Bomb(Exception):
    """A file expands too far. Unlike damage, this ends the reading of all of it."""


class _Unpacking:
    """One file being unpacked. The archives inside it share one allowance of bytes."""

    def __init__(self, size: int) -> None:
        self.allowance = max(MAX_FILE, MAX_EXPANSION * size)

    def contents(self, stream: IO[bytes], source: str, depth: int) -> Found:
        try:
            members = archives.members(stream, source)
            if members is None:
                yield File(self._record(stream), source)
                return
            if depth == MAX_NESTING:
                raise Refused(f"archives are opened only {MAX_NESTING} deep")
            for member in members:
                if isinstance(member, Refused):
                    yield failure(source, member)
                    continue
                self._spend(member.size)
                if _wanted(member.name):
                    yield from self._member(member, f"{source}/{member.name}", depth)
        except DAMAGE as error:
            yield failure(source, error)

    def _member(self, member: Member, source: str, depth: int) -> Found:
        is_archive = member.name.lower().endswith(archives.ENDINGS)
        try:
            with member.open() as stream:
                data = _read(stream, MAX_IN_MEMORY if is_archive else MAX_FILE)
        except DAMAGE as error:
            yield failure(source, error)
        else:
            if data.startswith(b"(;"):  # most are, and need no second look
                yield File(data, source)
            else:
                yield from self.contents(io.BytesIO(data), source, depth + 1)

    def _record(self, stream: IO[bytes]) -> bytes:
        plain = archives.decompressed(stream)
        try:
            return _read(plain, MAX_FILE)
        finally:
            if plain is not stream:
                self._spend(min(plain.tell(), MAX_FILE))

    def _spend(self, size: int) -> None:
        self.allowance -= size
        if self.allowance < 0:
            raise _Bomb


def _read(stream: IO[bytes], limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise Refused(f"larger than the limit of {limit >> 20} MB")
    return data
