"""Teaches Numba `Lanes` and `Block`, in LLVM's portable vector instructions.

Nothing here names a CPU. LLVM turns the same code into AVX-512, AVX2 or NEON.
"""

# ruff: noqa: ANN401  (llvmlite has no types)

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic, lower_setattr_generic
from numba.core.typing import templates
from numba.extending import models, register_model

from silentsix.kernel import lanes
from silentsix.kernel.block import (
    PENDING_WORDS,
    SEATS,
    WORDS,
    Block,
    Pending,
    block_at,
    layout_of,
    pending_at,
)
from silentsix.kernel.lanes import WIDTH

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_INTS, _FLOATS = ir.VectorType(_I64, WIDTH), ir.VectorType(ir.DoubleType(), WIDTH)
_ZEROS = ir.Constant(_INTS, None)
_ALIGNMENT = 8  # all that NumPy promises


class _Vector(types.Type):
    def __init__(self, name: str, native: ir.Type) -> None:
        super().__init__(name)
        self.native = native


class _Record(types.Type):
    native = _INTS.as_pointer()

    def __init__(self, fields: type) -> None:
        super().__init__(fields.__name__)
        self.layout = layout_of(fields)


_ints, _floats = _Vector("IntLanes", _INTS), _Vector("FloatLanes", _FLOATS)
_block, _pending = _Record(Block), _Record(Pending)


@register_model(_Vector)
@register_model(_Record)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.native)  # type: ignore[no-untyped-call]


class _Call:
    """One call that is being turned into instructions."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.kinds, self.result = signature.args, signature.return_type

    def vector(self, position: int, wanted: _Vector) -> Any:
        return self.widen(self.values[position], self.kinds[position], wanted)

    def widen(self, value: Any, kind: Any, wanted: _Vector) -> Any:
        if isinstance(kind, _Vector):
            return value if kind == wanted else self.builder.sitofp(value, _FLOATS)
        scalar = types.int64 if wanted == _ints else types.float64
        value = self.context.cast(self.builder, value, kind, scalar)
        blank = ir.Constant(wanted.native, ir.Undefined)
        first = self.builder.insert_element(blank, value, _I32(0))
        return self.builder.shuffle_vector(first, blank, ir.VectorType(_I32, WIDTH)(None))

    def is_set(self, position: int) -> Any:
        return self.builder.icmp_signed("!=", self.values[position], _ZEROS)

    def data(self, position: int) -> Any:
        array = self.context.make_array(self.kinds[position])
        return array(self.context, self.builder, self.values[position]).data

    def row(self, kind: _Vector, scale: int = 1) -> Any:
        """Where the second argument points in the array that is the first."""
        rows = self.builder.bitcast(self.data(0), kind.native.as_pointer())
        index = self.context.cast(self.builder, self.values[1], self.kinds[1], types.int64)
        return self.builder.gep(rows, [self.builder.mul(index, _I64(scale))])


_Emit = Callable[[_Call], Any]


def _define(word: Any, result: Callable[..., Any], emit: _Emit, *forms: tuple[Any, ...]) -> None:
    """`result` gives the type of a call from the types of its arguments, or `None` to decline."""

    class Typing(templates.AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            kind = result(*args)
            return kind and templates.signature(kind, *map(types.unliteral, args))

    templates.infer_global(word)(Typing)
    for form in forms or [(types.VarArg(types.Any),)]:
        lower_builtin(word, *form)(lambda *call: emit(_Call(*call)))


def _common(*kinds: Any) -> _Vector:
    return _floats if any(k == _floats or isinstance(k, types.Float) for k in kinds) else _ints


def _define_operator(word: Any, emit: _Emit, result: _Vector | None = None) -> None:
    def typed(*kinds: Any) -> _Vector | None:
        is_ours = any(isinstance(kind, _Vector) for kind in kinds)
        return (result or _common(*kinds)) if is_ours else None

    _define(word, typed, emit, (_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector))


def _arithmetic(on_ints: str, on_floats: str, call: _Call) -> Any:
    instruction = getattr(call.builder, on_ints if call.result == _ints else on_floats)
    return instruction(call.vector(0, call.result), call.vector(1, call.result))


def _comparison(symbol: str, call: _Call) -> Any:
    kind = _common(*call.kinds)
    compare = call.builder.icmp_signed if kind == _ints else call.builder.fcmp_ordered
    return call.builder.sext(compare(symbol, call.vector(0, kind), call.vector(1, kind)), _INTS)


def _where(call: _Call) -> Any:
    then, otherwise = call.vector(1, call.result), call.vector(2, call.result)
    return call.builder.select(call.is_set(0), then, otherwise)


def _count(call: _Call) -> Any:
    signature = ir.FunctionType(_INTS, [_INTS])
    name = f"llvm.ctpop.v{WIDTH}i64"
    popcount = cgutils.get_or_insert_function(call.builder.module, signature, name)
    return call.builder.call(popcount, call.values)


def _lanes_with(call: _Call) -> Any:
    return call.builder.zext(call.builder.bitcast(call.is_set(0), ir.IntType(WIDTH)), _I64)


def _dot(call: _Call) -> Any:
    builder, weights = call.builder, call.data(1)
    terms = [
        builder.fmul(
            call.widen(builder.extract_value(call.values[0], i), kind, _floats),
            call.widen(builder.load(builder.gep(weights, [_I64(i)])), types.float64, _floats),
        )
        for i, kind in enumerate(call.kinds[0])
    ]
    return reduce(builder.fadd, terms)


def _store(call: _Call) -> Any:
    call.builder.store(call.values[2], call.row(call.kinds[2]), align=_ALIGNMENT)
    return call.context.get_dummy_value()


for _name, _instructions in {
    "add": ("add", "fadd"),
    "sub": ("sub", "fsub"),
    "mul": ("mul", "fmul"),
    "and": ("and_", ""),
    "or": ("or_", ""),
    "xor": ("xor", ""),
    "lshift": ("shl", ""),
    "rshift": ("lshr", ""),
}.items():
    for _word in (getattr(operator, f"__{_name}__"), getattr(operator, f"__i{_name}__")):
        _define_operator(_word, partial(_arithmetic, *_instructions))
_define_operator(operator.truediv, partial(_arithmetic, "", "fdiv"), _floats)
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "gt": ">", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), partial(_comparison, _symbol), _ints)

_define(
    operator.invert,
    lambda kind: _ints if kind == _ints else None,
    lambda call: call.builder.not_(call.values[0]),
    (_Vector,),
)
_define(lanes.every, _common, lambda call: call.vector(0, call.result))
_define(lanes.where, lambda _, *kinds: _common(*kinds), _where)
_define(lanes.count, lambda _: _ints, _count)
_define(lanes.lanes_with, lambda _: types.int64, _lanes_with)
_define(
    lanes.lowest_bit,
    lambda _: types.int64,
    lambda call: call.builder.cttz(call.values[0], cgutils.false_bit),
)
_define(lanes.dot, lambda *_: _floats, _dot)
_define(
    lanes.load,
    lambda rows, _: _common(rows.dtype),
    lambda call: call.builder.load(call.row(call.result), align=_ALIGNMENT),
)
_define(lanes.store, lambda *_: types.none, _store)
_define(block_at, lambda *_: _block, lambda call: call.row(_ints, WORDS))
_define(pending_at, lambda *_: _pending, lambda call: call.row(_ints, PENDING_WORDS))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:  # type: ignore[override]
        return _ints if len(record.layout[name]) == 1 else types.UniTuple(_ints, SEATS)


def _read_field(_context: Any, builder: Any, record: _Record, start: Any, name: str) -> Any:
    places = [builder.gep(start, [_I64(word)]) for word in record.layout[name]]
    words = [builder.load(place, align=_ALIGNMENT) for place in places]
    return words[0] if len(words) == 1 else cgutils.pack_array(builder, words)


def _write_field(_context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    (start, value), words = values, signature.args[0].layout[name]
    parts = [value] if len(words) == 1 else cgutils.unpack_tuple(builder, value)
    for word, part in zip(words, parts, strict=True):
        builder.store(part, builder.gep(start, [_I64(word)]), align=_ALIGNMENT)


lower_getattr_generic(_Record)(_read_field)
lower_setattr_generic(_Record)(_write_field)
