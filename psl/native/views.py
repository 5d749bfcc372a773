"""The arrays of stored kernels: an address and a shape, with only what kernels do to them.

numba's own arrays have seven fields and index in general ways, and most of the time of compiling went
on code for that which LLVM then removed.
"""

import operator
from collections.abc import Iterator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, lower_getattr, models, register_model

from psl.native.kernel import ArrayType, parameter_types
from psl.native.ordinary import SCALARS

WORD = ir.IntType(64)


class View(types.Type):
    def __init__(self, item: Any, dimensions: int) -> None:
        self.item, self.dimensions = item, dimensions
        super().__init__(f"{item}_{dimensions}d")

    def indexed(self, index: Any) -> tuple[Any, Any] | None:
        """The type to which an index is cast, and the type of what it picks."""
        if isinstance(index, types.Integer | types.Boolean):
            return types.int64, self.item if self.dimensions == 1 else View(self.item, 1)
        if isinstance(index, types.SliceType) and not index.has_step:
            return types.slice2_type, self
        if isinstance(index, types.BaseTuple) and len(index) == self.dimensions:
            return types.UniTuple(types.int64, self.dimensions), self.item
        return None


class _Whole(models.StructModel):
    """Passed as one value, where numba takes a structure apart for each call."""

    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


@register_model(View)
class _ViewModel(_Whole):
    def __init__(self, manager: Any, view: View) -> None:
        lengths = [(f"length{axis}", types.int64) for axis in range(view.dimensions)]
        super().__init__(manager, view, [("address", types.CPointer(view.item)), *lengths])


@register_model(types.NamedTuple)
class _RecordModel(_Whole):
    def __init__(self, manager: Any, record: Any) -> None:
        super().__init__(manager, record, [(f"f{at}", field) for at, field in enumerate(record)])


def numba_type(kind: Any) -> Any:
    if kind in SCALARS:
        return SCALARS[kind]
    if isinstance(kind, ArrayType):
        return View(numba.from_dtype(kind.dtype), kind.dimensions)
    return types.BaseTuple.from_types([numba_type(field) for field in parameter_types(kind)], kind)


def rebuilt(context: Any, builder: Any, kind: Any, numbers: Iterator[Any]) -> Any:
    """A value of a numba type, from the next of the numbers that `flatten` makes."""
    if isinstance(kind, View):
        address = builder.inttoptr(next(numbers), context.get_data_type(kind.item).as_pointer())
        return cgutils.pack_struct(builder, [address, *(next(numbers) for _ in range(kind.dimensions))])
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [rebuilt(context, builder, each, numbers) for each in kind])
    return next(numbers)


def place(builder: Any, view: Any, row: Any, column: Any = None) -> Any:
    """The address of an item, or of a table's row."""
    if len(view.type) == 3:
        row = builder.mul(row, builder.extract_value(view, 2))
    return builder.gep(builder.extract_value(view, 0), [row if column is None else builder.add(row, column)])


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        view, index = arguments
        indexed = isinstance(view, View) and view.indexed(index)
        return indexed[1](view, indexed[0]) if indexed else None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        view, index, value = arguments
        indexed = isinstance(view, View) and view.indexed(index)
        if indexed and indexed[1] == view.item and self.context.can_convert(value, view.item):
            return types.void(view, indexed[0], view.item)
        return None


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        return types.int64(*arguments) if isinstance(arguments[0], View) else None


@infer_getattr
class _Attributes(AttributeTemplate):
    key = View

    def resolve_shape(self, view: View) -> Any:
        return types.UniTuple(types.int64, view.dimensions)


def _indexed(builder: Any, view: Any, index: Any) -> Any:
    return place(builder, view, *([index] if index.type == WORD else cgutils.unpack_tuple(builder, index)))


@lower_builtin(operator.getitem, View, types.Integer)
@lower_builtin(operator.getitem, View, types.UniTuple)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _indexed(builder, *arguments)
    if isinstance(signature.return_type, View):
        return cgutils.pack_struct(builder, [address, builder.extract_value(arguments[0], 2)])
    return context.unpack_value(builder, signature.return_type, address)


@lower_builtin(operator.getitem, View, types.SliceType)
def _get_slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view, bounds = arguments
    start, stop = builder.extract_value(bounds, 0), builder.extract_value(bounds, 1)
    length = builder.extract_value(view, 1)
    stop = builder.select(builder.icmp_signed("<", stop, length), stop, length)
    length = builder.select(builder.icmp_signed("<", start, stop), builder.sub(stop, start), WORD(0))
    return builder.insert_value(builder.insert_value(view, place(builder, view, start), 0), length, 1)


@lower_builtin(operator.setitem, View, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view, index, value = arguments
    context.pack_value(builder, signature.args[2], value, _indexed(builder, view, index))
    return context.get_dummy_value()


@lower_builtin(len, View)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@lower_getattr(View, "shape")
def _shape(context: Any, builder: Any, view: View, value: Any) -> Any:
    return cgutils.pack_array(builder, cgutils.unpack_tuple(builder, value)[1:])
