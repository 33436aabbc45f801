"""What every generated Python module starts with: how values cross to its library and back."""

from __future__ import annotations

import array
import ctypes
import dataclasses
import operator
import os
import sys
import typing
import weakref

_T = typing.TypeVar("_T", covariant=True)
_Any = typing.Any

Bytes = typing.Union[bytes, bytearray, memoryview]


class LibraryError(Exception):
    """A call gave no result. `status` is the one that C would get."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


class ArgumentError(LibraryError, ValueError):
    """An argument is out of range, overlaps another, or is a dead handle. Nothing was run."""


class RequiresError(LibraryError, ValueError):
    """A `requires` is false, or is too costly to decide. Nothing was run."""


class PanicError(LibraryError):
    """The function ran a `panic` statement."""


@dataclasses.dataclass(frozen=True)
class Ok(typing.Generic[_T]):
    value: _T


@dataclasses.dataclass(frozen=True)
class Err(typing.Generic[_T]):
    error: _T


@dataclasses.dataclass(frozen=True)
class Some(typing.Generic[_T]):
    """Only an option of an option needs this. Any other is its value, or None."""

    value: _T


class Handle:
    """A value that stays in the library, which frees it when this object goes."""

    _raw: _Any

    def __init__(self) -> None:
        raise TypeError("only the library's functions make such a value")

    def __reduce__(self) -> typing.NoReturn:
        raise TypeError("a handle can't be copied or pickled")


class _Library:
    def __init__(self, name: str, interface: str) -> None:
        path = os.path.join(os.path.dirname(os.path.abspath(__file__)), f"lib{name}.so")
        self._shared = ctypes.CDLL(path)
        self.last_error = self.function(f"{name}_last_error", ctypes.c_char_p, [])
        if self.function(f"{name}_interface", ctypes.c_char_p, [])().decode() != interface:
            raise ImportError(f"{path} was not built with {__file__}; build both again")

    def function(self, symbol: str, result: _Any, parameters: list[_Any]) -> _Any:
        return ctypes.CFUNCTYPE(result, *parameters)((symbol, self._shared))


def _struct(*parts: _Any) -> _Any:
    fields = [(f"f{at}", part) for at, part in enumerate(parts)]
    return type("raw", (ctypes.Structure,), {"_fields_": fields})


# Python's Py_buffer, the one way to the address of memory that is read-only.
_Buffer = _struct(*[ctypes.c_void_p] * 2, *[ctypes.c_ssize_t] * 2, *[ctypes.c_int] * 2,
                  *[ctypes.c_void_p] * 5)
_get_buffer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_void_p, ctypes.c_int)(
    ("PyObject_GetBuffer", ctypes.pythonapi))
_release_buffer = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyBuffer_Release", ctypes.pythonapi))


class _Pins:
    """Keeps what one call points to from being freed, and until `release` from being resized."""

    def __init__(self) -> None:
        self.kept: list[object] = []
        self._buffers: list[_Any] = []

    def address(self, memory: object) -> _Any:
        buffer = _Buffer()
        _get_buffer(memory, ctypes.byref(buffer), 0)
        self._buffers.append(buffer)
        self.kept.append(memory)
        return buffer.f0

    def release(self) -> None:
        while self._buffers:
            _release_buffer(ctypes.byref(self._buffers.pop()))


def _mistyped(value: object, wanted: str) -> TypeError:
    return TypeError(f"has {type(value).__name__} where {wanted} is wanted")


class _Form(typing.Protocol):
    """How one type crosses. `free` is None if a value of it owns nothing."""

    raw: _Any
    free: _Any

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        """Gives what may be stored in a field of type `raw`."""

    def unpack(self, raw: _Any, views: bool) -> _Any:
        """With `views`, bytes stay where they are. What it takes over, it zeroes in `raw`."""


class _Bool:
    raw: _Any = ctypes.c_uint8
    free: _Any = None

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        if not isinstance(value, bool):
            raise _mistyped(value, "bool")
        return value

    def unpack(self, raw: _Any, views: bool) -> _Any:
        return raw != 0


class _Integer:
    free: _Any = None

    def __init__(self, bits: int, is_signed: bool) -> None:
        self.raw: _Any = getattr(ctypes, f"c_{'' if is_signed else 'u'}int{bits}")
        self.name = f"{'i' if is_signed else 'u'}{bits}"
        self.least = -(1 << bits - 1) if is_signed else 0
        self.end = self.least + (1 << bits)
        self.size = bits // 8
        self.formats = "bhilqn" if is_signed else "BHILQN" + "c" * (bits == 8)
        self.code = {8: "b", 16: "h", 32: "i", 64: "q"}[bits]
        self.code = self.code if is_signed else self.code.upper()

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        if not hasattr(value, "__index__"):
            raise _mistyped(value, "int")
        number = operator.index(value)
        if not self.least <= number < self.end:
            shown = number if number.bit_length() <= 128 else "a huge number"
            raise ArgumentError(f"has {shown}, which is no {self.name}")
        return number

    def unpack(self, raw: _Any, views: bool) -> _Any:
        return raw

    def count_in(self, value: _Any) -> int | None:
        """How many of these integers a buffer holds side by side, if that is what `value` is."""
        try:
            view = memoryview(value)
        except TypeError:
            return None
        with view:
            code = view.format.lstrip("@=" + ("<" if sys.byteorder == "little" else ">"))
            fits = len(code) == 1 and code in self.formats and view.itemsize == self.size
            return len(view) if fits and view.ndim == 1 and view.c_contiguous else None


class _Vector:
    def __init__(self, element: _Form, library: _Library, free: str) -> None:
        self.element = element
        self.raw: _Any = _struct(ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t)
        self.free: _Any = library.function(free, None, [ctypes.c_void_p])

    def count_in(self, value: _Any) -> int | None:
        return self.element.count_in(value) if isinstance(self.element, _Integer) else None

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        count = self.count_in(value)
        if count is not None:
            return self.raw(pins.address(value), count)
        if isinstance(value, str) or not hasattr(value, "__len__"):
            holds_bytes = isinstance(self.element, _Integer) and self.element.code == "B"
            raise _mistyped(value, "bytes (as from str.encode)" if holds_bytes else "a sequence")
        if isinstance(self.element, _Integer):
            try:
                return self.pack(array.array(self.element.code, iter(value)), pins)
            except (OverflowError, TypeError):
                pass  # the element at fault is found below
        parts = [self.element.pack(each, pins) for each in value]
        elements = (self.element.raw * len(parts))(*parts)
        pins.kept.append(elements)
        return self.raw(ctypes.addressof(elements), len(parts))

    def unpack(self, raw: _Any, views: bool) -> _Any:
        elements = (self.element.raw * raw.f1).from_address(raw.f0 or ctypes.addressof(raw))
        if not isinstance(self.element, _Integer):
            return [self.element.unpack(each, False) for each in elements]
        if self.element.name != "u8":
            return elements[:]
        if not views or raw.f1 == 0:
            return memoryview(b"") if views else bytes(elements)
        _hand_over(raw, elements, self.free)
        return memoryview(elements).cast("B")


def _hand_over(raw: _Any, owner: object, free: _Any) -> _Any:
    """Moves what `raw` owns to a copy, which is freed when `owner` goes."""
    taken = type(raw).from_buffer_copy(raw)
    ctypes.memset(ctypes.addressof(raw), 0, ctypes.sizeof(raw))
    weakref.finalize(owner, free, ctypes.byref(taken)).atexit = False
    return taken


class _Held:
    def __init__(self, kind: type[Handle], library: _Library, free: str) -> None:
        self.kind = kind
        self.raw: _Any = _struct(ctypes.c_uint64)
        self.free: _Any = library.function(free, None, [ctypes.c_void_p])

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        if not isinstance(value, self.kind):
            raise _mistyped(value, self.kind.__name__)
        pins.kept.append(value)
        return value._raw

    def unpack(self, raw: _Any, views: bool) -> _Any:
        handle = object.__new__(self.kind)
        handle._raw = _hand_over(raw, handle, self.free)
        return handle


class _Record:
    """A tuple or a data type. Each case is a constructor's class and its fields' forms.

    The class is `tuple` for a tuple, NoneType for `none`, and `object` for a bare `some`.
    """

    def __init__(self, cases: list[tuple[_Any, list[_Form]]], is_tagged: bool, keeps_views: bool,
                 library: _Library, free: str) -> None:
        self.is_tagged = is_tagged
        self.keeps_views = keeps_views
        parts: list[_Any] = [ctypes.c_uint32] if is_tagged else []
        self.cases: list[tuple[_Any, list[tuple[str, _Form]]]] = []
        for kind, forms in cases:
            self.cases.append((kind, [(f"f{at}", f) for at, f in enumerate(forms, len(parts))]))
            parts += [form.raw for form in forms]
        self.raw: _Any = _struct(*parts)
        self.free: _Any = library.function(free, None, [ctypes.c_void_p]) if free else None

    def pack(self, value: _Any, pins: _Pins) -> _Any:
        for tag, (kind, fields) in enumerate(self.cases):
            if not isinstance(value, kind):
                continue
            parts = value if kind is tuple else [value] if kind is object else []
            if dataclasses.is_dataclass(kind):
                parts = [getattr(value, each.name) for each in dataclasses.fields(kind)]
            if len(parts) != len(fields):
                raise _mistyped(value, f"a tuple of {len(fields)}")
            raw = self.raw(tag) if self.is_tagged else self.raw()
            for (name, form), part in zip(fields, parts):
                setattr(raw, name, form.pack(part, pins))
            return raw
        raise _mistyped(value, " or ".join(kind.__name__ for kind, _ in self.cases))

    def unpack(self, raw: _Any, views: bool) -> _Any:
        kind, fields = self.cases[raw.f0 if self.is_tagged else 0]
        parts = [form.unpack(getattr(raw, name), views and self.keeps_views)
                 for name, form in fields]
        return tuple(parts) if kind is tuple else parts[0] if kind is object else kind(*parts)


def _take(form: _Form, raw: _Any, views: bool) -> _Any:
    """The value that the library left in `raw`, which is then freed."""
    try:
        return form.unpack(raw if isinstance(raw, ctypes.Structure) else raw.value, views)
    finally:
        if form.free is not None:
            form.free(ctypes.byref(raw))


def _is_writable(value: _Any) -> bool:
    try:
        with memoryview(value) as view:
            return not view.readonly
    except TypeError:
        return hasattr(value, "__setitem__")


# How a parameter is passed.
_VALUE, _SLICE, _LENT_SLICE, _LENT_VECTOR, _LENT = range(5)
_ERRORS = {1: ArgumentError, 2: RequiresError, 3: RequiresError, 4: PanicError}


class _Export(typing.Generic[_T]):
    """One function. What it leaves in a `_LENT` parameter follows its results."""

    def __init__(self, library: _Library, symbol: str, parameters: list[tuple[str, int, _Form]],
                 results: list[_Form]) -> None:
        self.library = library
        self.parameters = parameters
        self.results = results
        types: list[_Any] = []
        for _, passing, form in parameters:
            types.append(form.raw if passing == _VALUE else ctypes.c_void_p)
            types += [ctypes.c_size_t] * (passing in (_SLICE, _LENT_SLICE))
        types += [ctypes.c_void_p] * len(results)
        self.function = library.function(symbol, ctypes.c_int32, types)

    @staticmethod
    def pack(name: str, passing: int, form: _Form, value: _Any, pins: _Pins) -> _Any:
        try:
            if passing == _LENT_SLICE and not _is_writable(value):
                raise _mistyped(value, "a writable sequence")
            if passing == _LENT_VECTOR and not isinstance(value, (list, bytearray)):
                raise _mistyped(value, "a list or a bytearray")
            raw = form.pack(value, pins)
            if passing == _LENT_VECTOR and isinstance(value, bytearray) and not _holds_bytes(form):
                raise _mistyped(value, "a list")
        except (ArgumentError, TypeError) as problem:
            raise type(problem)(f"`{name}` {problem}") from None
        return raw if isinstance(raw, ctypes.Structure) else form.raw(raw)

    def __call__(self, *values: _Any) -> _T:
        pins = _Pins()
        results = [form.raw() for form in self.results]
        try:
            raws = [self.pack(*each, value, pins) for each, value in zip(self.parameters, values)]
            arguments: list[_Any] = []
            for (_, passing, _), raw in zip(self.parameters, raws):
                if passing in (_SLICE, _LENT_SLICE):
                    arguments += [raw.f0, raw.f1]
                else:
                    arguments.append(raw if passing == _VALUE else ctypes.byref(raw))
            self.refuse_aliases(values)
            status = self.function(*arguments, *[ctypes.byref(raw) for raw in results])
        finally:
            pins.release()
        if status != 0:
            message = self.library.last_error().decode(errors="replace")
            raise _ERRORS.get(status, LibraryError)(message, status)

        given = [_take(form, raw, True) for form, raw in zip(self.results, results)]
        for (_, passing, form), raw, value in zip(self.parameters, raws, values):
            if passing == _LENT:
                given.append(_take(form, raw, True))
            elif passing == _LENT_VECTOR:
                value[:] = _take(form, raw, False)
            elif passing == _LENT_SLICE and not _is_shared(form, value):
                for at, element in enumerate(_take(form, raw, False)):
                    value[at] = element
        return typing.cast(_T, tuple(given) if len(given) > 1 else given[0] if given else None)

    def refuse_aliases(self, values: tuple[_Any, ...]) -> None:
        """The library finds overlaps in memory, but a list reaches it as a copy."""
        for at, (name, passing, _) in enumerate(self.parameters):
            if passing not in (_LENT_SLICE, _LENT_VECTOR):
                continue
            for other, value in enumerate(values):
                if other != at and value is values[at]:
                    raise ArgumentError(f"`{name}` is also `{self.parameters[other][0]}`")


def _holds_bytes(form: _Form) -> bool:
    return isinstance(form, _Vector) and form.element.raw is ctypes.c_uint8


def _is_shared(form: _Form, value: _Any) -> bool:
    """Whether the library works on the value's own memory."""
    return isinstance(form, _Vector) and form.count_in(value) is not None
