"""Vectors of WIDTH numbers that kernels can keep in registers.

Left to itself the compiler stores a running sum to memory after each row, which costs more than
loading the row. The functions here exist only inside kernels, and check no bounds.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

# LLVM takes a vector apart unless its length is a power of two, so lanes come in parts.
PARTS, PART = 3, 32
WIDTH = PARTS * PART  # twelve of AVX2's sixteen registers


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, scalar: Any) -> None:
        self.scalar = scalar
        super().__init__(name=f"Lanes({scalar})")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        element = manager.lookup(lanes.scalar).get_value_type()
        super().__init__(manager, lanes, ir.ArrayType(ir.VectorType(element, PART), PARTS))


register_model(_Lanes)(_Model)
_FLOATS = _Lanes(types.float32)
_ZEROS = ir.Constant(ir.VectorType(ir.FloatType(), PART), None)


def _instruction(define: Callable[..., tuple[Any, Callable[..., Any]]]) -> Any:
    return intrinsic(define)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    kind = signature.args[0]
    data = context.make_array(kind)(context, builder, arguments[0]).data
    vector = context.get_value_type(_Lanes(kind.dtype)).element
    first = builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())
    return [builder.gep(first, [ir.IntType(32)(part)]) for part in range(PARTS)]


def _part_by_part(operation: Callable[..., Any]) -> Callable[..., Any]:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        operands = zip(*(cgutils.unpack_tuple(builder, each) for each in arguments), strict=True)
        return cgutils.pack_array(builder, [operation(builder, *parts) for parts in operands])

    return emit


@_instruction
def load(_typing: Any, row: Any, _start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        return cgutils.pack_array(builder, [builder.load(at, align=1) for at in addresses])

    return _Lanes(row.dtype)(row, types.intp), emit


@_instruction
def store(_typing: Any, row: Any, _start: Any, _lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        for part, at in enumerate(_addresses(context, builder, signature, arguments)):
            builder.store(builder.extract_value(arguments[2], part), at, align=1)

    return types.none(row, types.intp, _Lanes(row.dtype)), emit


@_instruction
def repeat(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZEROS, arguments[0], ir.IntType(32)(0))
        picks = ir.Constant(ir.VectorType(ir.IntType(32), PART), None)
        return cgutils.pack_array(builder, [builder.shuffle_vector(first, _ZEROS, picks)] * PARTS)

    return _FLOATS(types.float32), emit


@_instruction
def as_floats(_typing: Any, integers: Any) -> Any:
    return _FLOATS(integers), _part_by_part(lambda builder, part: builder.sitofp(part, _ZEROS.type))


@_instruction
def where_positive(_typing: Any, _tested: Any, _kept: Any) -> Any:
    """The second vector where the first is above zero, and zero elsewhere."""

    def select(builder: Any, tested: Any, kept: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", tested, _ZEROS), kept, _ZEROS)

    return _FLOATS(_FLOATS, _FLOATS), _part_by_part(select)


@_instruction
def total(_typing: Any, _lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero, name = ir.FloatType()(0), f"llvm.vector.reduce.fadd.v{PART}f32"
        kind = ir.FunctionType(zero.type, [zero.type, _ZEROS.type])
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        summed = reduce(builder.fadd, cgutils.unpack_tuple(builder, arguments[0]))
        return builder.call(function, [zero, summed], fastmath=("reassoc",))

    return types.float32(_FLOATS), emit


@_instruction
def _add(_typing: Any, left: Any, _right: Any) -> Any:
    add = ir.IRBuilder.fadd if left == _FLOATS else ir.IRBuilder.add
    return left(left, left), _part_by_part(add)


@_instruction
def _multiply(_typing: Any, _left: Any, _right: Any) -> Any:
    return _FLOATS(_FLOATS, _FLOATS), _part_by_part(ir.IRBuilder.fmul)


def _as_operator(symbol: Callable[..., Any], instruction: Any) -> None:
    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: instruction(left, right)) if isinstance(left, _Lanes) else None

    overload(symbol, strict=False, inline="always")(choose)


_as_operator(operator.add, _add)
_as_operator(operator.iadd, _add)
_as_operator(operator.mul, _multiply)
