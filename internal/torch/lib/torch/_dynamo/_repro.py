"""What `config.repro_after` does: a graph on which a back end fails becomes a script that fails in the same way."""

from __future__ import annotations

import copy
import os
import re
import tempfile
import traceback
from typing import Any

import torch
from torch import Tensor, _logging, fx
from torch._dynamo import _by_value, config
from torch._dynamo._shrink import shrink
from torch._dynamo._verify import AccuracyError, Function, compile_and_try, compiler_for, is_symbolic, name_of
from torch.fx._source import Source

_WHOLE, _ALWAYS, _ACCURACY = 1, 3, 4
_LONGEST_LITERAL = 64
_COMPARISON = ("repro_tolerance", "repro_ignore_non_fp", "repro_forward_only", "same_two_models_use_fp64")


def watching(backend: Any) -> Function:
    """Gives the back end that takes another's place."""
    compiler = compiler_for(backend)
    compare = config.repro_level == _ACCURACY or bool(config.verify_correctness)

    def watched(module: fx.GraphModule, inputs: list[Any]) -> Any:
        original = copy.deepcopy(module)  # the back end may edit its own
        if config.repro_level == _ALWAYS:
            _write(original, inputs, backend, None)
        try:
            return compile_and_try(compiler, module, inputs, compare)
        except Exception as error:
            wanted = _signature(error)

            def fails_alike(part: fx.GraphModule, values: list[Any]) -> bool:
                try:
                    compile_and_try(compiler, part, values, compare)
                except Exception as other:
                    return _signature(other) == wanted
                return False

            state = torch.get_rng_state()
            case = (original, inputs) if config.repro_level == _WHOLE else shrink(original, inputs, fails_alike)
            torch.set_rng_state(state)
            _write(*case, backend, error)
            raise

    watched.__name__ = name_of(compiler)
    return watched


def _signature(error: Exception) -> object:
    """Tells one fault from another. Messages will not do, since they change with the graph."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return type(error), place.filename != "<graph>" and (place.filename, place.lineno)


def _write(module: fx.GraphModule, inputs: list[Any], backend: Any, error: Exception | None) -> None:
    try:
        os.makedirs(config.debug_dir_root, exist_ok=True)
        folder = tempfile.mkdtemp(prefix="repro_", dir=config.debug_dir_root)
        script = _Script(folder, module, inputs, backend, error)
        with open(path := os.path.join(folder, "repro.py"), "w", encoding="utf-8") as file:
            file.write(script.text)
    except Exception as problem:
        _logging.warn(f"No script could be written for this graph: {problem}")
    else:
        calls = sum(node.op.startswith("call") for node in module.graph.nodes)
        _logging.warn(f"A script with {calls} of the graph's calls is in {path}")


class _Script:
    """The text of a script. What no literal can spell goes in a file beside it."""

    def __init__(
        self, folder: str, module: fx.GraphModule, inputs: list[Any], backend: Any, error: Exception | None
    ) -> None:
        self._folder = folder
        source = Source(module.graph)
        objects = {name: value for name, value in source.globals.items() if name[0] == "_"}
        values = dict(zip(module.graph.find_nodes(op="placeholder"), inputs, strict=True))
        # Weights are globals, since the compiler does more with tensors that are no arguments.
        arguments = ", ".join(node.name for node in values if not node.meta.get("is_state"))

        outcome = "is about to get this graph" if error is None else f"raises {type(error).__name__} on this graph"
        lines = [f"# The back end {name_of(compiler_for(backend))!r} {outcome}.", ""]
        lines += ["import math", "import operator", "import os", "", "import torch", "", ""]
        lines += [f"def forward({arguments}):", *_body(source.src), "", ""]
        lines += ["_here = os.path.dirname(os.path.abspath(__file__))"]
        lines += [f"{node.name} = {self._value(node.name, value)}" for node, value in values.items()]
        lines += [f"_backend = {backend!r}" if isinstance(backend, str) else self._object("_backend", backend)]
        lines += [self._object(name, value) for name, value in objects.items()]
        lines += ["", *_settings(error), ""]
        options = "backend=_backend" + ", dynamic=True" * is_symbolic(module)
        lines += [f"_outputs = torch.compile(forward, {options})({arguments})"]
        if not config.repro_forward_only and not isinstance(error, AccuracyError):
            lines += ["if _roots := [x for x in _outputs if x.requires_grad]:"]
            lines += ["    torch.autograd.backward(_roots, [torch.ones_like(x) for x in _roots])"]
        self.text = "\n".join([*lines, ""])

    def _value(self, name: str, value: Any) -> str:
        if not isinstance(value, Tensor):
            return f"float('{value}')" if isinstance(value, float) else repr(value)

        plain = value.detach().as_subclass(Tensor)
        if 0 < plain.numel() <= _LONGEST_LITERAL and plain.is_contiguous() and not plain.is_complex():
            items = repr(plain.tolist()).replace("inf", "math.inf").replace("nan", "math.nan")
            text = f"torch.tensor({items}, dtype={plain.dtype})"
        else:
            torch.save(plain, os.path.join(self._folder, f"{name}.pt"))
            text = f"torch.load(os.path.join(_here, '{name}.pt'))"
        return text + ".requires_grad_()" * value.requires_grad + ".clone()" * (not value.is_leaf)

    def _object(self, name: str, value: Any) -> str:
        try:
            _by_value.save(value, os.path.join(self._folder, f"{name[1:]}.rec"))
        except Exception as problem:
            _logging.warn(f"The script cannot run until {name} is supplied: {problem}")
            return f"raise NotImplementedError({f'{name} could not be saved, so define it here'!r})"
        return f"{name} = torch._dynamo._by_value.load(os.path.join(_here, '{name[1:]}.rec'))"


def _body(function: str) -> list[str]:
    """Gives a function's statements without the assignments that free its variables, since some are now globals."""
    return [re.sub(r";  (\w+ = )+None$", "", line) for line in function.splitlines()[1:]]


def _settings(error: Exception | None) -> list[str]:
    settings: dict[str, Any] = {"repro_after": None}
    if isinstance(error, AccuracyError):
        settings |= {"verify_correctness": True, **{name: getattr(config, name) for name in _COMPARISON}}
    lines = [f"torch._dynamo.config.{name} = {value!r}" for name, value in settings.items()]
    if not torch.is_grad_enabled():
        lines.append("torch.set_grad_enabled(False)")
    if torch.is_autocast_enabled("cpu"):
        lines.append(f"torch.autocast('cpu', {torch.get_autocast_dtype('cpu')}).__enter__()")
    return lines
