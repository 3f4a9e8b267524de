"""Reading the programs that PyTorch's torch.export.save writes."""

from __future__ import annotations

from collections import namedtuple
from io import BytesIO

from _unavailable import placeholders

import torch
from torch import Tensor, _one_file
from torch.export import _run
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NoReturn, Self

ValueRanges = namedtuple("ValueRanges", ["lower", "upper"])
ExportGraphSignature = namedtuple(
    "ExportGraphSignature",
    ["parameters", "buffers", "non_persistent_buffers", "lifted_tensor_constants", "user_inputs", "user_outputs"],
)

_EXAMPLES = "data/sample_inputs/model.pt"


def load(
    f: Any, *, extra_files: dict[str, Any] | None = None, expected_opset_version: object = None
) -> ExportedProgram:
    """Reads a .pt2 archive from a path or a file object. The file runs no code of its choosing."""
    with torch._C._open_model(f, "export") as archive:
        for name in archive.names:
            if extra_files is not None and name.startswith("extra/"):
                extra_files[name.removeprefix("extra/")] = archive.read(name).decode()
        return ExportedProgram(archive)


class _Reader:
    """Finds an archive's tensors. Those that shared memory when they were saved do so again."""

    def __init__(self, archive: Any) -> None:
        self._archive = archive
        self._records: dict[str, Any] = {}

    def tensor(self, name: str, kind: str, place: Any) -> Tensor:
        if isinstance(place, tuple):
            tensor = self._view(name, *place)
        elif place is None:
            folder = "weights" if kind in ("parameter", "buffer") else "constants"
            tensor = self._unpickled(f"data/{folder}/model.pt").get(name)
        else:
            tensor = self._unpickled(place)
        if not isinstance(tensor, Tensor):
            raise _one_file.damaged(self._archive, f"it has no tensor {name!r}")
        return Parameter(tensor, tensor.requires_grad) if kind == "parameter" else tensor.detach()

    def _unpickled(self, record: str) -> Any:
        if record not in self._records:
            self._records[record] = torch.load(BytesIO(self._archive.read(record)), "cpu", weights_only=True)
        return self._records[record]

    def _view(self, name: str, record: str, dtype: Any, sizes: Any, strides: Any, offset: int, learns: bool) -> Tensor:
        if record not in self._records:
            self._records[record] = self._archive.storage(record)
        try:
            return (
                torch.empty(0, dtype=dtype).set_(self._records[record], offset, sizes, strides).requires_grad_(learns)
            )
        except (RuntimeError, TypeError) as error:
            raise _one_file.damaged(self._archive, f"tensor {name!r} does not fit record {record} ({error})") from None


class ExportedModule(Module):
    """Runs an exported program. Its submodules only hold the tensors, under the names that the model had for them."""

    code: str

    def train(self, mode: bool = True) -> Self:
        if mode != self.training:
            was = "training" if self.training else "evaluation"
            raise NotImplementedError(f"the program was exported in {was} mode, which is fixed: export it again")
        return self

    def _place(self, name: str, kind: str, tensor: Tensor) -> None:
        *path, last = name.split(".")
        owner: Module = self
        for step in path:
            if step not in owner._modules:
                owner._modules[step] = Module()
            owner = owner._modules[step]
        registries = {"parameter": owner._parameters, "constant": vars(owner)}
        registries.get(kind, owner._buffers)[last] = tensor
        if kind == "transient":
            owner._non_persistent_buffers_set.add(last)


class ExportedProgram:
    """A graph with its tensors, and the ranges of its inputs' sizes."""

    def __init__(self, archive: Any) -> None:
        self._source = archive.exported_source()
        self._program = _one_file.run(archive, self._source, __run__=_run)
        self._examples = archive.read(_EXAMPLES) if _EXAMPLES in archive.names else b""

        reader = _Reader(archive)
        self._kinds = {name: kind for name, kind, _ in self._program["STATE"]}
        tensors = {name: reader.tensor(name, kind, place) for name, kind, place in self._program["STATE"]}
        self.state_dict = {name: tensors[name] for name in self._named("parameter", "buffer")}
        self.constants = {name: tensors[name] for name in self._named("transient", "constant")}
        self.range_constraints = {
            size: ValueRanges(-torch.inf if lower is None else lower, torch.inf if upper is None else upper)
            for size, (lower, upper) in self._program["RANGES"].items()
        }
        self.graph_signature = ExportGraphSignature(
            self._named("parameter"),
            self._named("buffer", "transient"),
            self._named("transient"),
            self._named("constant"),
            self._program["INPUTS"],
            self._program["OUTPUTS"],
        )

    def _named(self, *kinds: str) -> tuple[str, ...]:
        return tuple(name for name, kind in self._kinds.items() if kind in kinds)

    def module(self, check_guards: bool = True) -> ExportedModule:
        """Gives a module that runs the graph on the program's own tensors. It always checks its arguments."""
        members = {"forward": self._program["forward"], "code": str(self)}
        module: ExportedModule = type("GraphModule", (ExportedModule,), members)()
        module.training = self._program["TRAINING"]
        for name, tensor in (self.state_dict | self.constants).items():
            module._place(name, self._kinds[name], tensor)
        return module

    @property
    def example_inputs(self) -> Any:
        """The positional and the keyword arguments that the model was exported with, or None."""
        return torch.load(BytesIO(self._examples), "cpu", weights_only=True) if self._examples else None

    def named_parameters(self) -> Iterator[tuple[str, Tensor]]:
        return ((name, self.state_dict[name]) for name in self.graph_signature.parameters)

    def parameters(self) -> Iterator[Tensor]:
        return (parameter for _, parameter in self.named_parameters())

    def named_buffers(self) -> Iterator[tuple[str, Tensor]]:
        tensors = self.state_dict | self.constants
        return ((name, tensors[name]) for name in self.graph_signature.buffers)

    def buffers(self) -> Iterator[Tensor]:
        return (buffer for _, buffer in self.named_buffers())

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise RuntimeError("an ExportedProgram cannot be called: call its module()")

    def __str__(self) -> str:
        return str(self._source[self._source.index("\ndef ") + 1 :])

    def __getattr__(self, name: str) -> Any:
        if name in ("graph", "graph_module", "run_decompositions", "call_spec", "module_call_graph"):
            raise NotImplementedError(f"ExportedProgram.{name} is not implemented: print the program to see its graph")
        raise AttributeError(f"'ExportedProgram' object has no attribute {name!r}")


def register_dataclass(cls: type, *, serialized_type_name: str | None = None) -> None:
    """Makes the programs that are loaded from now on give this class, where they would give a stand-in."""
    from torch.utils import _pytree

    _pytree.register_dataclass(cls, serialized_type_name=serialized_type_name)


__getattr__ = placeholders(__name__, "Magneto loads exported programs, but does not make them: use torch.compile")
