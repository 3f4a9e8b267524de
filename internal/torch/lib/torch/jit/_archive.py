"""Reading a TorchScript archive: its constants, its code, and then the pickle of its module."""

from __future__ import annotations

import pickle

import torch
from torch import Tensor, _one_file
from torch.jit import _run
from torch.jit._module import RecursiveScriptModule
from torch.serialization import _WeightsLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(f: Any, map_location: Any, extra_files: dict[str, Any] | None) -> Any:
    with torch._C._open_model(f, "jit") as archive:
        if extra_files:
            found = [name for name in extra_files if "extra/" + name in archive.names]
            extra_files.update({name: archive.read("extra/" + name) for name in found})
        return read(archive, map_location)


class _Loader(_WeightsLoader):
    """Finds the archive's own classes too."""

    def __init__(self, archive: Any, name: str, map_location: Any, classes: dict[str, Any]) -> None:
        super().__init__(archive.saved(name), map_location)
        self._archive, self._name, self._classes = archive, name, classes

    def find_class(self, module: str, name: str) -> Any:
        if module == "torch.jit._pickle":
            return lambda value, *type_name: value  # it only tells a container's type
        if (module, name) == ("torch", "device"):
            return _run.device
        if module.startswith("__torch__.torch.classes.") or name == "_rebuild_qtensor":
            what = "quantized tensors" if name == "_rebuild_qtensor" else f"the C++ class {module[10:]}.{name}"
            raise NotImplementedError(f"{self._archive.label}: it needs {what}, which Magneto does not have")
        return self._classes.get(f"{module}.{name}") or super().find_class(module, name)

    def _call_bare(self, function: Any, argument: Any) -> Any:
        """TorchScript writes the value of an enum with no tuple around it."""
        return function(argument)

    def _set_state(self, obj: Any, state: Any) -> None:
        if type(obj) not in self._classes.values():
            raise pickle.UnpicklingError(f"it sets attributes of a {type(obj)}")
        if isinstance(obj, RecursiveScriptModule):
            RecursiveScriptModule.__init__(obj)
        if "__setstate__" in vars(type(obj)):
            obj.__setstate__(state)
            return
        for name, value in state.items():
            setattr(obj, name, value)

    def read(self) -> Any:
        try:
            return self.load()
        except (pickle.UnpicklingError, EOFError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise _one_file.damaged(self._archive, f"{self._name}.pkl is not valid ({error})") from error


def _integer(constant: object) -> Any:
    if isinstance(constant, Tensor) and constant.dim() == 0 and constant.dtype == torch.int64:
        return constant.item()
    return None


def read(archive: Any, map_location: Any) -> Any:
    constants = _Loader(archive, "constants", map_location, {}).read()
    source = archive.script_source([_integer(constant) for constant in constants])
    classes = _one_file.run(archive, source, __run__=_run, CONSTANTS=constants)["CLASSES"]
    module = _Loader(archive, "data", map_location, classes).read()
    if not isinstance(module, RecursiveScriptModule):
        raise _one_file.damaged(archive, "it holds no module")
    return module
