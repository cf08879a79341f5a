"""With `net/lanes.py`, the only module that knows numba.

Python calls only `@kernel` functions, and they call the `@inline` ones. So that a
kernel is compiled just once, and can be called like a function in C:

- Its name is unique, and `warmup.call_every_kernel` calls it.
- It always gets the same types: records, C-contiguous arrays of a stated dtype, and
  Python's own ints and floats. Its caller sees to that, and to their sizes.
- It checks nothing, allocates nothing and raises nothing.
- It returns nothing or one number. Other results go into arrays that it is given.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])
Array = Any  # of NumPy's

u32: Any = np.uint32  # for indices: numba need not then allow for negative ones
i64: Any = np.int64  # what a Python int becomes
f32: Any = np.float32

OPTIONS: dict[str, Any] = {
    "error_model": "numpy",  # no checks for division by zero
    "_nrt": False,  # no allocation, so no counting of references to arrays
    "no_cfunc_wrapper": True,  # less to compile
}


def kernel(function: Function) -> Function:
    """Compile a function, keep the result on disk, and let other threads run."""
    dispatcher: Any = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable: compile in each process
        dispatcher._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


def inline(function: Function) -> Function:
    """Compile a function into its callers."""
    return cast(Function, numba.njit(forceinline=True, **OPTIONS)(function))


def when_compiling(notify: Callable[[], None]) -> AbstractContextManager[Any]:
    """Within this context, call `notify` once if anything has to be compiled.
    Loading from the cache does not count."""
    return event.install_listener("numba:compile", _FirstCompilation(notify))


class _Cache(FunctionCache):
    """numba's own, but a full disk is no reason to stop."""

    def save_overload(self, *compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(*compiled)  # type: ignore[no-untyped-call]


class _FirstCompilation(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self.callback = notify
        self.called = False

    def on_start(self, _: event.Event) -> None:
        if not self.called:
            self.callback()
        self.called = True

    def on_end(self, _: event.Event) -> None:
        pass
