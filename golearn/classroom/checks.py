"""Trying someone's function on cases, and saying what is wrong."""

import copy
import random
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

from golearn.rules import Position

Case = tuple[str, tuple[Any, ...], Any]  # a description, arguments, the right answer


def student_rng(name: str, purpose: str = "") -> random.Random:
    """A generator of this student's own. Case and spacing of the name do not matter.

    >>> student_rng("Zoë  Li").random() == student_rng("zoë li").random()
    True
    """
    return random.Random(f"{plain_name(name)}/{purpose}".encode(errors="replace"))


def plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def expect(function: Callable[..., Any], *cases: Case) -> None:
    """Raise an AssertionError for the first (description, arguments, expected) that the
    function gets wrong. Floats and arrays need only be close.

    >>> expect(abs, ("a negative number", (-2,), -2))
    Traceback (most recent call last):
    AssertionError: For a negative number, expected -2 but got 2.
    """
    if fault := first_fault(function, cases):
        raise AssertionError(fault)


def first_fault(function: Callable[..., Any], cases: Iterable[Case]) -> str:
    for description, arguments, expected in cases:
        own = [a if isinstance(a, Position) else copy.deepcopy(a) for a in arguments]
        try:
            got = function(*own)
        except NotImplementedError:
            return "This is not written yet."
        except Exception as error:
            return f"For {description}, your code raised {error!r}."
        if got is None and expected is not None:
            return f"For {description}, your code returned nothing."
        if not _same(got, expected):
            return (
                f"For {description}, expected {_shown(expected)} but got {_shown(got)}."
            )
    return ""


def _same(got: Any, expected: Any) -> bool:
    try:
        if isinstance(expected, Mapping):
            keys = isinstance(got, Mapping) and got.keys() == expected.keys()
            return keys and all(_same(got[key], expected[key]) for key in expected)
        if isinstance(expected, float) or _is_numpy(expected, "ndarray"):
            return _close(got, expected)
        return bool(got == expected)
    except (TypeError, ValueError):  # say, an array where a number should be
        return False


def _close(got: Any, expected: Any) -> bool:
    import numpy as np

    numeric = isinstance(got, Real | np.ndarray | list | tuple)
    alike = numeric and np.shape(got) == np.shape(expected)
    return alike and np.allclose(got, expected, rtol=1e-6, atol=1e-9)


def _is_numpy(value: Any, kind: str) -> bool:
    """Is it of this NumPy type? We avoid the import, which is slow in a browser."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, getattr(numpy, kind))


def _shown(value: Any) -> str:
    if isinstance(value, set | frozenset) and value:
        text = "{" + ", ".join(sorted(map(repr, value))) + "}"
    elif _is_numpy(value, "ndarray") or _is_numpy(value, "generic"):
        text = repr((value.round(8) if value.dtype.kind == "f" else value).tolist())
    else:
        text = repr(value)
    return text if len(text) < 300 else f"{text[:300]}..."
