"""torch.save and torch.load: a pickle, with the memory of its tensors stored beside it."""

from __future__ import annotations

import pickle
from collections import Counter, OrderedDict
from io import BytesIO

import torch
from torch import Tensor, _utils
from torch.storage import _CLASSES, TypedStorage, UntypedStorage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

DEFAULT_PROTOCOL = 2


class _Saver(pickle.Pickler):
    def __init__(self, file: BytesIO, protocol: int, zipped: bool) -> None:
        super().__init__(file, protocol)
        self.storages: list[tuple[Any, Any]] = []
        self._keys: dict[int, int] = {}
        self._suffix = () if zipped else (None,)

    def persistent_id(self, obj: Any) -> tuple[Any, ...] | None:
        if isinstance(obj, TypedStorage) and obj.dtype in _CLASSES:
            storage, dtype = obj.untyped(), obj.dtype
        elif isinstance(obj, UntypedStorage):
            storage, dtype = obj, torch.uint8
        else:
            return None
        key = self._keys.setdefault(storage._cdata, len(self.storages))
        if key == len(self.storages):
            self.storages.append((storage, dtype))
        elif self.storages[key][1] != dtype:
            raise RuntimeError("Cannot save multiple tensors or storages that view the same data as different types")
        return "storage", _CLASSES[dtype], str(key), "cpu", len(storage) // dtype.itemsize, *self._suffix


def save(
    obj: object,
    f: Any,
    pickle_module: Any = pickle,
    pickle_protocol: int = DEFAULT_PROTOCOL,
    _use_new_zipfile_serialization: bool = True,
) -> None:
    """Writes to a file object or a path. A path keeps its old contents until the new ones are whole."""
    _require_pickle(pickle_module)
    pickled = BytesIO()
    saver = _Saver(pickled, pickle_protocol, _use_new_zipfile_serialization)
    saver.dump(obj)
    torch._C._write_saved(f, pickled.getvalue(), saver.storages, _use_new_zipfile_serialization)


def _require_pickle(module: object) -> None:
    if module not in (None, pickle):
        raise NotImplementedError("a pickle_module other than pickle is not implemented")


class _Loader(pickle.Unpickler):
    def __init__(self, saved: Any, map_location: Any, **options: Any) -> None:
        super().__init__(BytesIO(saved.pickle), **{"encoding": "utf-8", **options})
        self._saved, self._map_location = saved, map_location
        self._storages: dict[str, TypedStorage] = {}

    def find_class(self, module: str, name: str) -> Any:
        return super().find_class("torch._tensor" if module == "torch.tensor" else module, name)

    def persistent_load(self, pid: Any) -> Any:
        match pid:
            case ("module", cls, *_):
                return cls
            case ("storage", type() as kind, str(key), str(location), int(count), *rest) if not any(rest):
                if key not in self._storages:
                    dtype = getattr(kind, "dtype", torch.uint8)
                    storage = self._saved.storage(key, dtype, count)
                    self._place(storage, location)
                    self._storages[key] = TypedStorage(wrap_storage=storage, dtype=dtype)
                return self._storages[key]
        raise pickle.UnpicklingError("the checkpoint is damaged: a reference to storage is not valid")

    def _place(self, storage: Any, location: str) -> None:
        """Checks that the storage is to go to the CPU, which is where it is."""
        wanted = self._map_location
        if callable(wanted):
            wanted = None if wanted(storage, location) is None else "cpu"
        elif isinstance(wanted, dict):
            wanted = wanted.get(location)
        if not torch._C._runs_on_cpu(wanted or location):
            raise RuntimeError(
                f"Attempting to deserialize object on the device '{wanted or location}', but Magneto runs on the CPU "
                "only. Use torch.load with map_location='cpu', or run with --cuda-as-cpu."
            )


def _get_layout(name: str) -> object:
    return {str(value): value for value in vars(torch).values() if isinstance(value, torch.layout)}[name]


def _full_name(value: Any) -> str:
    return str(value) if isinstance(value, torch.dtype) else f"{value.__module__}.{value.__qualname__}"


# What builds tensors and plain data, and can do nothing else.
_HARMLESS: dict[str, Any] = {"_codecs.encode": str.encode} | {
    _full_name(value): value
    for value in [
        *(set, bytearray, complex, OrderedDict, Counter, Tensor, torch.Size, torch.device, _get_layout),
        *(TypedStorage, UntypedStorage, *_CLASSES.values(), torch._tensor._rebuild_from_type_v2),
        *(value for name, value in vars(_utils).items() if name.startswith("_rebuild_")),
        *(value for value in vars(torch._C).values() if isinstance(value, torch.dtype)),
    ]
}

_trusted: list[Any] = []


class _WeightsLoader(_Loader):
    """Finds only what is harmless or trusted, so that the file can run no code of its choosing."""

    def find_class(self, module: str, name: str) -> Any:
        full_name = f"{'builtins' if module == '__builtin__' else module}.{name}"
        if full_name == "torch.nn.parameter.Parameter":
            return torch.nn.Parameter
        allowed = _HARMLESS | _trusted_by_name()
        if full_name not in allowed:
            raise pickle.UnpicklingError(
                f"Weights only load failed. Unsupported global: GLOBAL {full_name} was not an allowed global by "
                "default. If you trust the file, allow it with torch.serialization.add_safe_globals, or pass "
                "weights_only=False, which lets the file run any code."
            )
        return allowed[full_name]

    def _set_state(self, obj: Any, state: Any) -> None:
        # Anything else could be a class or a function, which the whole program shares.
        if type(obj) is not OrderedDict and type(obj) not in _trusted_by_name().values():
            raise pickle.UnpicklingError(f"Weights only load failed. The file sets attributes of a {type(obj)}.")
        super()._set_state(obj, state)  # type: ignore[misc]  # only Magneto's pickle has this hook


def load(
    f: Any,
    map_location: Any = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    **pickle_load_args: Any,
) -> Any:
    """Reads what save wrote. With mmap, tensors are read from the file as they are used."""
    _require_pickle(pickle_module)
    if mmap and hasattr(f, "read"):
        raise ValueError("f must be a file path in order to use the mmap argument")
    if str(f).endswith(".safetensors") and not _is_saved(f):
        from safetensors.torch import load_file

        return load_file(f)
    restricted = pickle_module is None if weights_only is None else weights_only
    if not restricted and torch._C._is_torchscript(f):
        import warnings

        warnings.warn("the file is a TorchScript archive, so torch.load hands it to torch.jit.load", stacklevel=2)
        return torch.jit.load(f, map_location)
    with torch._C._open_saved(f, bool(mmap)) as saved:
        return (_WeightsLoader if restricted else _Loader)(saved, map_location, **pickle_load_args).load()


def _is_saved(path: Any) -> bool:
    """Whether a file starts as a zip archive or as the older format does, whatever its name says."""
    with open(path, "rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\x80\x02\x8a\x0a")


def _trusted_by_name() -> dict[str, Any]:
    pairs = [entry if isinstance(entry, tuple) else (entry, _full_name(entry)) for entry in _trusted]
    return {name: value for value, name in pairs}


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """Lets load use these classes and functions. Each may come in a pair with the name that files give it."""
    _trusted.extend(safe_globals)


def get_safe_globals() -> list[Any]:
    return list(_trusted)


def clear_safe_globals() -> None:
    _trusted.clear()


class safe_globals:
    """add_safe_globals for the length of a block."""

    def __init__(self, safe_globals: Iterable[Any]) -> None:
        self._entries = list(safe_globals)

    def __enter__(self) -> None:
        add_safe_globals(self._entries)

    def __exit__(self, *exception: object) -> None:
        for entry in self._entries:
            if entry in _trusted:
                _trusted.remove(entry)
