"""The parts of NumPy that are about Python's own protocols: iterators, subscripts, callbacks and contexts."""

from __future__ import annotations

from itertools import product

from numpy import _native as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class flatiter:
    """An array's elements as one sequence, in row-major order."""

    def __init__(self, base: Any) -> None:
        self.base, self.index = base, 0

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> flatiter:
        return self

    def __next__(self) -> Any:
        if self.index == len(self):
            raise StopIteration
        self.index += 1
        return self[self.index - 1]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int) and 0 <= key < len(self) and not self.base.flags.c_contiguous:
            return self.base[np.unravel_index(key, self.base.shape)]
        found = self.base.ravel()[key]
        return found.copy() if isinstance(key, slice) else found

    def __setitem__(self, key: Any, values: Any) -> None:
        np.put(self.base, key if isinstance(key, int) else np.arange(len(self))[key], values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(self.base.ravel(), dtype, copy=copy)

    def copy(self) -> Any:
        return self.base.flatten()


class flagsobj:
    aligned = True

    def __init__(self, array: Any) -> None:
        self._array = array
        self.c_contiguous, self.f_contiguous, self.owndata, _ = array._flags
        self.contiguous, self.fortran = self.c_contiguous, self.f_contiguous

    @property
    def writeable(self) -> bool:
        return self._array._flags[3]

    @writeable.setter
    def writeable(self, value: bool) -> None:
        self._array.setflags(write=value)

    @staticmethod
    def _attribute(key: str) -> str:
        return {"C": "contiguous", "F": "fortran", "W": "writeable", "O": "owndata", "A": "aligned"}.get(
            key, key.lower()
        )

    def __getitem__(self, key: str) -> bool:
        return getattr(self, self._attribute(key))

    def __setitem__(self, key: str, value: bool) -> None:
        setattr(self, self._attribute(key), value)

    def __repr__(self) -> str:
        return "".join(
            f"  {key} : {self[key]}\n" for key in "C_CONTIGUOUS F_CONTIGUOUS OWNDATA WRITEABLE ALIGNED".split()
        )


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    return product(*map(range, shape[0] if len(shape) == 1 and isinstance(shape[0], tuple) else shape))


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    arr = np.asarray(arr)
    return zip(ndindex(arr.shape), arr.ravel())


def nditer(op: Any, *args: Any, **options: Any) -> Iterator[Any]:
    if args or options:
        raise NotImplementedError("nditer with flags or options is not implemented in Magneto's NumPy")
    if isinstance(op, (list, tuple)):
        return zip(*map(nditer, np.broadcast_arrays(*op)))
    return map(np.asarray, np.ravel(op, "K"))


class _Subscripted:
    """Calls a function with the items of a subscript."""

    def __init__(self, function: Callable[[tuple[Any, ...]], Any], alone: Callable[[Any], Any] | None = None) -> None:
        self._function, self._alone = function, alone

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            return self._function(key)
        return self._alone(key) if self._alone else self._function((key,))


def _spread(item: Any) -> Any:
    """Turns a slice into its numbers. An imaginary step is a count of points, the last of which is the stop."""
    if isinstance(item, str):
        raise NotImplementedError("a string in r_ or c_ is not implemented in Magneto's NumPy")
    if not isinstance(item, slice):
        return item
    if isinstance(item.step, complex):
        return np.linspace(item.start or 0, item.stop, int(abs(item.step)))
    return np.arange(item.start or 0, item.stop, item.step)


def _grid(items: tuple[slice, ...], sparse: bool) -> Any:
    vectors = list(map(_spread, items))
    dtype = np.result_type(*vectors)
    return np.meshgrid(*(vector.astype(dtype) for vector in vectors), indexing="ij", sparse=sparse)


s_ = _Subscripted(tuple, lambda key: key)
index_exp = _Subscripted(tuple)
r_ = _Subscripted(lambda items: np.concatenate([np.atleast_1d(_spread(item)) for item in items]))
c_ = _Subscripted(lambda items: np.column_stack(list(map(_spread, items))))
mgrid = _Subscripted(lambda items: np.stack(_grid(items, False)), _spread)
ogrid = _Subscripted(lambda items: _grid(items, True), _spread)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float, **kwargs: Any) -> Any:
    return function(*np.indices(shape, dtype), **kwargs)


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **kwargs: Any) -> Any:
    lanes = np.moveaxis(arr, axis, -1)
    outer, axis = lanes.shape[:-1], axis % lanes.ndim
    results = np.stack([func1d(lanes[index], *args, **kwargs) for index in ndindex(outer)])
    inner = range(results.ndim - 1)
    results = results.reshape(outer + results.shape[1:])
    return np.moveaxis(results, [len(outer) + i for i in inner], [axis + i for i in inner])


def piecewise(x: Any, condlist: Any, funclist: Any, *args: Any, **kwargs: Any) -> Any:
    x = np.asarray(x)
    conditions = list(np.asarray(condlist, bool).reshape(-1, *x.shape))
    if len(funclist) == len(conditions) + 1:
        conditions.append(~np.any(conditions, axis=0))
    result = np.zeros_like(x)
    for condition, piece in zip(conditions, funclist, strict=True):
        result[condition] = piece(x[condition], *args, **kwargs) if callable(piece) else piece
    return result


class vectorize:
    """Calls a function for each element of its broadcast arguments. The first result decides the dtype."""

    def __init__(
        self, pyfunc: Callable[..., Any], otypes: Any = None, excluded: Any = (), signature: Any = None
    ) -> None:
        if signature is not None:
            raise NotImplementedError("vectorize with a signature is not implemented in Magneto's NumPy")
        self.pyfunc, self.otypes, self.excluded = pyfunc, otypes, set(excluded or ())

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        given: dict[Any, Any] = dict(enumerate(args)) | kwargs
        varying = [key for key in given if key not in self.excluded]
        arrays = np.broadcast_arrays(*(given[key] for key in varying))
        results = []
        for items in zip(*(array.ravel().tolist() for array in arrays)):
            given.update(zip(varying, items))
            results.append(self.pyfunc(*(given[i] for i in range(len(args))), **{key: given[key] for key in kwargs}))

        several = bool(results) and isinstance(results[0], tuple)
        columns: list[Any] = list(zip(*results)) if several else [results]
        dtypes = self.otypes or [np.asarray(column[0]).dtype.char for column in columns]
        outputs = [np.fromiter(column, dtype).reshape(arrays[0].shape) for column, dtype in zip(columns, dtypes)]
        return tuple(outputs) if several else outputs[0]


def base_repr(number: int, base: int = 2, padding: int = 0) -> str:
    if not 2 <= base <= 36:
        raise ValueError("Bases must lie between 2 and 36.")
    rest, digits = abs(int(number)), ""
    while rest:
        rest, digit = divmod(rest, base)
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[digit] + digits
    return "-" * (number < 0) + ("0" * padding + digits or "0")


def binary_repr(num: int, width: int | None = None) -> str:
    if width is None:
        return base_repr(num)
    return base_repr(int(num) + (num < 0) * (1 << width)).zfill(width)


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: float | None = None,
    suppress: bool | None = None,
    **options: Any,
) -> None:
    if options.pop("legacy", None):
        raise NotImplementedError("legacy printing is not implemented in Magneto's NumPy")
    if unknown := options.keys() - np.get_printoptions().keys():
        raise TypeError(f"set_printoptions() got an unexpected keyword argument '{unknown.pop()}'")
    options.update(
        precision=precision, threshold=threshold, edgeitems=edgeitems, linewidth=linewidth, suppress=suppress
    )
    np._set_printoptions({"formatter": None} | options)


class printoptions:
    def __init__(self, *args: Any, **options: Any) -> None:
        self._args, self._options = args, options

    def __enter__(self) -> dict[str, Any]:
        self._saved = np.get_printoptions()
        set_printoptions(*self._args, **self._options)
        return np.get_printoptions()

    def __exit__(self, *exception: object) -> None:
        np._set_printoptions(self._saved)


def array2string(
    a: Any,
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
    prefix: str = "",
    *,
    suffix: str = "",
    **options: Any,
) -> str:
    options.update(linewidth=max_line_width, precision=precision, suppress=suppress_small)
    return np._array2string(a, options, separator, prefix, suffix)


# Arithmetic never warns, so these settings are only remembered.
_errors = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}


def geterr() -> dict[str, str]:
    return dict(_errors)


def seterr(all: str | None = None, **kinds: str | None) -> dict[str, str]:
    before = geterr()
    _errors.update({kind: kinds.get(kind) or all or action for kind, action in before.items()})
    return before


class errstate:
    def __init__(self, *, call: object = None, **kinds: str | None) -> None:
        self._kinds = kinds

    def __enter__(self) -> None:
        self._saved = seterr(**self._kinds)

    def __exit__(self, *exception: object) -> None:
        _errors.update(self._saved)

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        from functools import wraps

        @wraps(function)
        def within(*args: Any, **kwargs: Any) -> Any:
            with errstate(**self._kinds):
                return function(*args, **kwargs)

        return within
