"""Arithmetic on 32 numbers at once, for kernels.

A processor can hold a short vector in its registers, and add or multiply all of it in
a few instructions. numba has no word for such a value, so this file teaches it one, in
LLVM's terms. A `row` is a one-dimensional array of 32 float32, side by side in memory.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model

intrinsic: Any = extending.intrinsic  # a function given as instructions for LLVM

LANES = 32
VECTOR = ir.VectorType(ir.FloatType(), LANES)
ALIGNMENT = 4  # in bytes: a row may start wherever a float32 may


class _Lanes(types.Type):
    """The type of what `load` returns."""


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)  # type: ignore[no-untyped-call]


_LANES = _Lanes("lanes")


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, VECTOR.as_pointer())


@intrinsic
def load(_: Any, row: Any) -> Any:
    """`lanes = load(row)` is like `lanes = row.copy()`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        address = _address(context, builder, row, arguments[0])
        return builder.load(address, align=ALIGNMENT)

    return _LANES(row), generate


@intrinsic
def store(_: Any, row: Any, lanes: Any) -> Any:
    """`store(row, lanes)` is like `row[:] = lanes`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        address = _address(context, builder, row, arguments[0])
        builder.store(arguments[1], address, align=ALIGNMENT)

    return types.void(row, lanes), generate


@intrinsic
def add_times(_: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`, where the factor is a single number."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        total, factor, lanes = arguments
        index = ir.IntType(32)
        in_first_lane = builder.insert_element(VECTOR(None), factor, index(0))
        all_from_first = ir.VectorType(index, LANES)(None)
        factors = builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first)
        return builder.fadd(total, builder.fmul(factors, lanes))

    return _LANES(total, types.float32, lanes), generate
