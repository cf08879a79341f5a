"""Running compiled work on several cores."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Integral
from typing import TypeVar

from golearn.progress import progress

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_THREADS = 64


def check_threads(threads: int) -> None:
    if not isinstance(threads, Integral) or not 1 <= threads <= MAX_THREADS:
        raise ValueError(f"threads must be 1 to {MAX_THREADS}, not {threads!r}")


def in_threads(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    threads: int,
    on_exit: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """As `map`. With `threads=1` it starts none. With more, an interrupt waits only
    for the tasks that have begun, which `on_exit` may tell to hurry."""
    check_threads(threads)
    if threads == 1:
        yield from map(work, progress(tasks, "batches") if len(tasks) > 9 else tasks)
        return
    from concurrent.futures import ThreadPoolExecutor  # a browser has no threads

    pool = ThreadPoolExecutor(threads)
    try:
        yield from progress(pool.map(work, tasks), "batches")
    finally:
        on_exit()
        pool.shutdown(cancel_futures=True)
