"""Teaches Numba `Lanes`, `Sets` and the records, in LLVM's portable vector instructions.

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

from silentsix.kernel import block, lanes
from silentsix.kernel.block import SUITS, Field, layout_of, words_of
from silentsix.kernel.lanes import LANE_BITS, WIDTH
from silentsix.kernel.masks import SUIT_SIZE

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_BYTES = ir.VectorType(ir.IntType(8), 2 * WIDTH)
_INTS = ir.VectorType(ir.IntType(LANE_BITS), WIDTH)
_PRODUCTS = ir.VectorType(ir.IntType(2 * LANE_BITS), WIDTH)
_ALIGNMENT = 2  # all that NumPy promises


class _Vector(types.Type):
    def __init__(self, name: str, scalar: Any, native: ir.Type) -> None:
        super().__init__(name)
        self.scalar, self.native = scalar, native


class _Record(types.Type):
    native = _INTS.as_pointer()

    def __init__(self, fields: type) -> None:
        super().__init__(fields.__name__)
        self.layout = layout_of(fields)


_ints = _Vector("IntLanes", types.int16, _INTS)
_floats = _Vector("FloatLanes", types.float32, ir.VectorType(ir.FloatType(), WIDTH))
_doubles = _Vector("DoubleLanes", types.float64, ir.VectorType(ir.DoubleType(), WIDTH))
_sets = _Vector("Sets", types.int64, ir.ArrayType(_INTS, SUITS))


@register_model(_Vector)
@register_model(_Record)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.native)  # type: ignore[no-untyped-call]


class _Emission:
    """One call that is being turned into instructions."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder, self.values = context, builder, values
        self.kinds, self.result = signature.args, signature.return_type

    def parts(self, position: int, wanted: _Vector) -> list[Any]:
        """An argument as vectors: one for each suit if `wanted` is `_sets`, else just one."""
        value, kind = self.values[position], self.kinds[position]
        if wanted != _sets:
            return [self.widen(value, kind, wanted)]
        if kind == _sets:
            return list(cgutils.unpack_tuple(self.builder, value))
        if kind == _ints:
            return [value] * SUITS
        mask = self.context.cast(self.builder, value, kind, types.int64)
        suits = (self.builder.lshr(mask, _I64(suit * SUIT_SIZE)) for suit in range(SUITS))
        ranks = (self.builder.and_(suit, _I64((1 << SUIT_SIZE) - 1)) for suit in suits)
        return [self.widen(each, types.int64, _ints) for each in ranks]

    def each_part(self, instruction: Callable[..., Any], *positions: int) -> Any:
        """The result, from `instruction` on these arguments, a vector at a time."""
        parts = list(map(instruction, *(self.parts(at, self.result) for at in positions)))
        return cgutils.pack_array(self.builder, parts) if self.result == _sets else parts[0]

    def widen(self, value: Any, kind: Any, wanted: _Vector) -> Any:
        if kind == wanted:
            return value
        if isinstance(kind, _Vector):
            convert = self.builder.sitofp if kind == _ints else self.builder.fpext
            return convert(value, wanted.native)
        value = self.context.cast(self.builder, value, kind, wanted.scalar)
        blank = ir.Constant(wanted.native, ir.Undefined)
        first = self.builder.insert_element(blank, value, _I32(0))
        return self.builder.shuffle_vector(first, blank, ir.VectorType(_I32, WIDTH)(None))

    def is_set(self, position: int) -> Any:
        bits = reduce(self.builder.or_, self.parts(position, self.kinds[position]))
        return self.builder.icmp_signed("!=", bits, _INTS(None))

    def data(self, position: int) -> Any:
        array = self.context.make_array(self.kinds[position])
        return array(self.context, self.builder, self.values[position]).data

    def row(self, kind: _Vector, scale: int = 1) -> Any:
        """Where the second argument points in the array that is the first."""
        rows = self.builder.bitcast(self.data(0), kind.native.as_pointer())
        index = self.context.cast(self.builder, self.values[1], self.kinds[1], types.int64)
        return self.builder.gep(rows, [self.builder.mul(index, _I64(scale))])


_Emit = Callable[[_Emission], Any]


def _define(word: Any, result: Callable[..., Any], emit: _Emit, *forms: tuple[Any, ...]) -> None:
    """`result` gives the type of a call from the types of its arguments, or `None` to decline."""

    class Typing(templates.AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            kind = result(*args)
            return kind and templates.signature(kind, *map(types.unliteral, args))

    templates.infer_global(word)(Typing)
    for form in forms or [(types.VarArg(types.Any),)]:
        lower_builtin(word, *form)(lambda *call: emit(_Emission(*call)))


def _common(*kinds: Any) -> _Vector:
    if any(isinstance(kind, types.Float) for kind in kinds):
        kinds += (_floats,)
    return next(kind for kind in (_sets, _doubles, _floats, _ints) if kind in (*kinds, _ints))


def _define_operator(word: Any, emit: _Emit, result: _Vector | None = None) -> None:
    def typed(*kinds: Any) -> _Vector | None:
        is_ours = any(isinstance(kind, _Vector) for kind in kinds)
        return (result or _common(*kinds)) if is_ours else None

    _define(word, typed, emit, (_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector))


def _arithmetic(on_ints: str, on_floats: str, call: _Emission) -> Any:
    name = on_floats if call.result in (_floats, _doubles) else on_ints
    return call.each_part(getattr(call.builder, name), 0, 1)


def _comparison(symbol: str, call: _Emission) -> Any:
    kind = _common(*call.kinds)
    compare = call.builder.icmp_signed if kind == _ints else call.builder.fcmp_ordered
    return call.builder.sext(compare(symbol, *call.parts(0, kind), *call.parts(1, kind)), _INTS)


def _where(call: _Emission) -> Any:
    return call.each_part(partial(call.builder.select, call.is_set(0)), 1, 2)


def _count(call: _Emission) -> Any:
    """CPUs count the bits of bytes, so the suits are added up before a lane's two bytes are."""
    builder, signature = call.builder, ir.FunctionType(_BYTES, [_BYTES])
    popcount = cgutils.get_or_insert_function(
        builder.module, signature, f"llvm.ctpop.v{2 * WIDTH}i8"
    )
    parts = (builder.bitcast(part, _BYTES) for part in call.parts(0, call.kinds[0]))
    by_byte = reduce(builder.add, (builder.call(popcount, [part]) for part in parts))
    in_upper_byte = builder.mul(builder.bitcast(by_byte, _INTS), _INTS([0x101] * WIDTH))
    return builder.lshr(in_upper_byte, _INTS([8] * WIDTH))


def _high_product(call: _Emission) -> Any:
    builder = call.builder
    product = builder.mul(*(builder.zext(*call.parts(at, _ints), _PRODUCTS) for at in (0, 1)))
    return builder.trunc(builder.lshr(product, _PRODUCTS([LANE_BITS] * WIDTH)), _INTS)


def _lanes_with(call: _Emission) -> Any:
    return call.builder.zext(call.builder.bitcast(call.is_set(0), ir.IntType(WIDTH)), _I64)


def _dot(call: _Emission) -> Any:
    builder, weights = call.builder, call.data(1)
    terms = [
        builder.fmul(
            call.widen(builder.extract_value(call.values[0], i), kind, _floats),
            call.widen(builder.load(builder.gep(weights, [_I64(i)])), types.float32, _floats),
        )
        for i, kind in enumerate(call.kinds[0])
    ]
    return reduce(builder.fadd, terms)


def _load(call: _Emission) -> Any:
    return call.builder.load(call.row(call.result), align=_ALIGNMENT)


def _store(call: _Emission) -> Any:
    call.builder.store(call.values[2], call.row(call.kinds[2]), align=_ALIGNMENT)
    return call.context.get_dummy_value()


for _name, _instructions in {
    "add": ("add", "fadd"),
    "sub": ("sub", "fsub"),
    "mul": ("mul", "fmul"),
    "and": ("and_", ""),
    "or": ("or_", ""),
    "xor": ("xor", ""),
}.items():
    for _word in (getattr(operator, f"__{_name}__"), getattr(operator, f"__i{_name}__")):
        _define_operator(_word, partial(_arithmetic, *_instructions))
_define_operator(operator.truediv, partial(_arithmetic, "", "fdiv"), _floats)
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "gt": ">", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), partial(_comparison, _symbol), _ints)

_define(
    operator.invert,
    lambda kind: kind if kind in (_ints, _sets) else None,
    lambda call: call.each_part(call.builder.not_, 0),
    (_Vector,),
)
_define(lanes.every, _common, lambda call: call.each_part(lambda part: part, 0))
_define(lanes.every_set, lambda _: _sets, lambda call: call.each_part(lambda part: part, 0))
_define(lanes.by_suit, lambda _: types.UniTuple(_ints, SUITS), lambda call: call.values[0])
_define(lanes.from_suits, lambda _: _sets, lambda call: call.values[0])
_define(lanes.high_product, lambda *_: _ints, _high_product)
_define(lanes.where, lambda _, *kinds: _common(*kinds), _where)
_define(lanes.count, lambda _: _ints, _count)
_define(lanes.lanes_with, lambda _: types.int64, _lanes_with)
_define(
    lanes.lowest_bit,
    lambda _: types.int64,
    lambda call: call.builder.cttz(call.values[0], cgutils.false_bit),
)
_define(lanes.dot, lambda *_: _floats, _dot)
_define(lanes.load, lambda rows, _: _doubles if rows.dtype == types.float64 else _ints, _load)
_define(lanes.load_sets, lambda *_: _sets, _load)
_define(lanes.store, lambda *_: types.none, _store)


def _define_record(word: Any) -> None:
    fields = word.__annotations__["return"]
    kind, words = _Record(fields), words_of(fields)
    _define(word, lambda *_: kind, lambda call: call.row(_ints, words))


for _word in (block.block_at, block.pending_at, block.episode_at, block.seen_at):
    _define_record(_word)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _Record

    def generic_resolve(self, record: _Record, name: str) -> Any:  # type: ignore[override]
        return _type_of(record.layout[name])


def _type_of(field: Field) -> Any:
    kind = _sets if field.holds_cards else _ints
    if field.seats > 1:
        # Indexed in place: all seats at once would not fit in the registers.
        return types.CPointer(kind)
    return kind if field.holds_cards or field.parts == 1 else types.UniTuple(kind, field.parts)


def _read_field(context: Any, builder: Any, record: _Record, start: Any, name: str) -> Any:
    field = record.layout[name]
    place, native = builder.gep(start, [_I64(field.start)]), context.get_value_type(_type_of(field))
    if field.seats > 1:
        return builder.bitcast(place, native)
    return builder.load(builder.bitcast(place, native.as_pointer()))


def _write_field(_context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    (start, value), field = values, signature.args[0].layout[name]
    place = builder.gep(start, [_I64(field.start)])
    builder.store(value, builder.bitcast(place, value.type.as_pointer()))


lower_getattr_generic(_Record)(_read_field)
lower_setattr_generic(_Record)(_write_field)
