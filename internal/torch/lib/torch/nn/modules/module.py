"""The base of all layers: a tree of submodules, parameters and buffers."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections import OrderedDict
    from collections.abc import Callable, Iterator, Mapping
    from typing import Any, Self

    from torch.nn.modules._state import _IncompatibleKeys
    from torch.utils.hooks import RemovableHandle

    Hook = Callable[..., Any]

_CALL_HOOKS = ("_forward_pre_hooks", "_forward_hooks", "_backward_pre_hooks", "_backward_hooks")
_INTERCEPTORS = frozenset((*_CALL_HOOKS, "_compiled_call_impl"))
_REGISTRIES = ("_parameters", "_buffers", "_modules")


class _HookTable:
    """A module's table of hooks, made on first use. A module that has none is called without looking for any."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, module: Module | None, owner: type | None = None) -> Any:
        if module is None:
            return self
        from collections import OrderedDict

        table: dict[int, Any] = OrderedDict()
        Module.__setattr__(module, self.name, table)
        return table


class Module:
    """The base class of models and layers. Subclasses assign their parts in `__init__` and define `forward`."""

    training: bool
    _parameters: dict[str, Any]
    _buffers: dict[str, Any]
    _modules: dict[str, Any]
    _non_persistent_buffers_set: set[str]

    call_super_init = False
    dump_patches = False
    _version = 1
    _compiled_call_impl: Hook | None = None
    # Whether a call may have more to do than `forward`. Capture guards on this one flag.
    _intercepted = False

    _forward_pre_hooks = _HookTable()
    _forward_pre_hooks_with_kwargs = _HookTable()
    _forward_hooks = _HookTable()
    _forward_hooks_with_kwargs = _HookTable()
    _forward_hooks_always_called = _HookTable()
    _backward_pre_hooks = _HookTable()
    _backward_hooks = _HookTable()
    _state_dict_pre_hooks = _HookTable()
    _state_dict_hooks = _HookTable()
    _load_state_dict_pre_hooks = _HookTable()
    _load_state_dict_post_hooks = _HookTable()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if not self.call_super_init and (args or kwargs):
            extra = f"keyword argument {next(iter(kwargs))!r}" if kwargs else "positional argument"
            raise TypeError(f"{type(self).__name__}.__init__() got an unexpected {extra}")
        self.__dict__.update(training=True, _parameters={}, _buffers={}, _non_persistent_buffers_set=set(), _modules={})
        if self.call_super_init:
            super().__init__(*args, **kwargs)

    # Calls

    def _forward_unimplemented(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError(f'Module [{type(self).__name__}] is missing the required "forward" function')

    forward: Callable[..., Any] = _forward_unimplemented

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._intercepted:
            return (self._compiled_call_impl or self._call_impl)(*args, **kwargs)
        return self.forward(*args, **kwargs)

    def _call_impl(self, /, *args: Any, **kwargs: Any) -> Any:
        return _hooks().call(self, args, kwargs)

    def compile(self, *args: Any, **kwargs: Any) -> None:
        """Makes later calls of this module go through `torch.compile`."""
        self._compiled_call_impl = torch.compile(self._call_impl, *args, **kwargs)

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> RemovableHandle:
        marks = {"_forward_pre_hooks_with_kwargs": with_kwargs}
        return self._add_hook("_forward_pre_hooks", hook, prepend, **marks)

    def register_forward_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False, always_call: bool = False
    ) -> RemovableHandle:
        marks = {"_forward_hooks_with_kwargs": with_kwargs, "_forward_hooks_always_called": always_call}
        return self._add_hook("_forward_hooks", hook, prepend, **marks)

    def register_full_backward_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return self._add_hook("_backward_pre_hooks", hook, prepend)

    def register_full_backward_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return self._add_hook("_backward_hooks", hook, prepend)

    def register_backward_hook(self, hook: Hook) -> RemovableHandle:
        raise NotImplementedError("register_backward_hook is not implemented: use register_full_backward_hook")

    def _add_hook(self, table: str, hook: Hook, prepend: bool = False, **marks: bool) -> RemovableHandle:
        handle: RemovableHandle = _hooks().add(self, table, hook, prepend, marks)
        return handle

    # Members

    def __getattr__(self, name: str) -> Any:
        state = self.__dict__
        for registry in _REGISTRIES:
            if registry in state and name in state[registry]:
                return state[registry][name]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        state = self.__dict__
        if isinstance(value, Parameter):
            self._vacate(name, "parameters")
            self.register_parameter(name, value)
        elif name in state.get("_parameters", ()):
            _require_member(value, Parameter, "parameter", name)
            self.register_parameter(name, value)
        elif isinstance(value, Module):
            self._vacate(name, "modules")
            self._modules[name] = value
        elif name in state.get("_modules", ()):
            _require_member(value, Module, "child module", name)
            self._modules[name] = value
        elif isinstance(value, Tensor) and getattr(value, "_is_buffer", False):
            self.register_buffer(name, value, value.persistent)
        elif name in state.get("_buffers", ()):
            _require_member(value, Tensor, "buffer", name)
            self._buffers[name] = value
        else:
            if name in _INTERCEPTORS:
                state["_intercepted"] = True
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        for registry in _REGISTRIES:
            if name in self.__dict__[registry]:
                del self.__dict__[registry][name]
                self._non_persistent_buffers_set.discard(name)
                return
        super().__delattr__(name)

    def __dir__(self) -> list[str]:
        names = [*dir(type(self)), *self.__dict__, *self._parameters, *self._buffers, *self._modules]
        return sorted(name for name in names if not name[0].isdigit())

    def __getstate__(self) -> dict[str, Any]:
        """Has every table of hooks, since PyTorch expects them in a module that it unpickles."""
        from collections import OrderedDict

        state: dict[str, Any] = {table: OrderedDict() for table in _HOOK_TABLES} | self.__dict__
        return {name: value for name, value in state.items() if name not in ("_compiled_call_impl", "_intercepted")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update({name: value for name, value in state.items() if name not in _HOOK_TABLES or value})
        if any(table in self.__dict__ for table in _CALL_HOOKS):
            self._intercepted = True

    def _vacate(self, name: str, kind: str) -> None:
        """Frees a name for a parameter or a submodule. One that replaces its like keeps its place in the order."""
        if "_modules" not in self.__dict__:
            raise AttributeError(f"cannot assign {kind} before Module.__init__() call")
        self.__dict__.pop(name, None)
        self._non_persistent_buffers_set.discard(name)
        for registry in _REGISTRIES:
            if registry != "_" + kind:
                self.__dict__[registry].pop(name, None)

    def _register(self, kind: str, name: str, value: Any, expected: builtins.type) -> None:
        registry = self.__dict__.get(f"_{kind}s")
        if registry is None:
            raise AttributeError(f"cannot assign {kind} before Module.__init__() call")
        if not isinstance(name, str):
            raise TypeError(f"{kind} name should be a string. Got {type(name).__name__}")
        if not name or "." in name:
            raise KeyError(f'{kind} name can\'t be empty or contain ".", got: {name!r}')
        if name not in registry and (name in self.__dict__ or hasattr(self, name)):
            raise KeyError(f"attribute {name!r} already exists")
        _require_member(value, expected, kind, name)
        if expected is Parameter and value is not None and value.grad_fn is not None:
            raise ValueError(f"Cannot assign non-leaf Tensor to parameter {name!r}")
        registry[name] = value

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        self._register("parameter", name, param, Parameter)

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        self._register("buffer", name, tensor, Tensor)
        if persistent:
            self._non_persistent_buffers_set.discard(name)
        else:
            self._non_persistent_buffers_set.add(name)

    def add_module(self, name: str, module: Module | None) -> None:
        self._register("module", name, module, Module)

    def register_module(self, name: str, module: Module | None) -> None:
        self.add_module(name, module)

    def get_submodule(self, target: str) -> Module:
        module = self
        for name in target.split(".") if target else ():
            module = _find_member(module, name, Module)
        return module

    def set_submodule(self, target: str, module: Module, strict: bool = False) -> None:
        if not target or not isinstance(module, Module):
            raise ValueError("set_submodule needs a target name and an nn.Module")
        path, _, name = target.rpartition(".")
        parent = self.get_submodule(path)
        if strict or hasattr(parent, name):
            _find_member(parent, name, Module)
        setattr(parent, name, module)

    def get_parameter(self, target: str) -> Parameter:
        path, _, name = target.rpartition(".")
        return _find_member(self.get_submodule(path), name, Parameter)

    def get_buffer(self, target: str) -> Any:
        path, _, name = target.rpartition(".")
        module = self.get_submodule(path)
        if name not in module._buffers:
            raise AttributeError(f"{module._get_name()} has no buffer `{name}`")
        return module._buffers[name]

    # Walks

    def named_modules(
        self, memo: set[Module] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Module]]:
        memo = set() if memo is None else memo
        if self in memo:
            return
        if remove_duplicate:
            memo.add(self)
        yield prefix, self
        for name, child in self._modules.items():
            if child is not None:
                yield from child.named_modules(memo, _join(prefix, name), remove_duplicate)

    def named_children(self) -> Iterator[tuple[str, Module]]:
        return self._named_members("_modules", "", recurse=False, remove_duplicate=True)

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        return self._named_members("_parameters", prefix, recurse, remove_duplicate)

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        return self._named_members("_buffers", prefix, recurse, remove_duplicate)

    def _named_members(
        self, registry: str, prefix: str, recurse: bool, remove_duplicate: bool
    ) -> Iterator[tuple[str, Any]]:
        seen = set()
        owners = self.named_modules(prefix=prefix, remove_duplicate=remove_duplicate) if recurse else [(prefix, self)]
        for path, owner in owners:
            for name, member in getattr(owner, registry).items():
                if member is not None and member not in seen:
                    if remove_duplicate:
                        seen.add(member)
                    yield _join(path, name), member

    def modules(self) -> Iterator[Module]:
        return (module for _, module in self.named_modules())

    def children(self) -> Iterator[Module]:
        return (child for _, child in self.named_children())

    def parameters(self, recurse: bool = True) -> Iterator[Parameter]:
        return (parameter for _, parameter in self.named_parameters(recurse=recurse))

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        return (buffer for _, buffer in self.named_buffers(recurse=recurse))

    def apply(self, fn: Callable[[Module], object]) -> Self:
        """Calls fn on every module of the tree, children first."""
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    # Training

    def train(self, mode: bool = True) -> Self:
        if not isinstance(mode, bool):
            raise ValueError("training mode is expected to be boolean")
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        return self.train(False)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        for parameter in self.parameters():
            if set_to_none:
                parameter.grad = None
            elif parameter.grad is not None:
                parameter.grad.detach_().zero_()

    # Conversions

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        """Converts every tensor. Parameters stay the same objects, so optimizers and ties still hold."""
        for child in self.children() if recurse else ():
            child._apply(fn)
        with torch.no_grad():
            for parameter in self.parameters(recurse=False):
                grad = parameter.grad
                parameter.data = fn(parameter)
                if grad is not None:
                    grad.data = fn(grad)
        for name, buffer in self._buffers.items():
            if buffer is not None:
                self._buffers[name] = fn(buffer)
        return self

    def to(self, *args: Any, **kwargs: Any) -> Self:
        _, dtype, _, memory_format = torch._C._parse_to(*args, **kwargs)
        if dtype is not None and not (dtype.is_floating_point or dtype.is_complex):
            raise TypeError(f"nn.Module.to only accepts floating point or complex dtypes, but got dtype={dtype}")

        def convert(tensor: Tensor) -> Tensor:
            if dtype is not None and (tensor.is_floating_point() or tensor.is_complex()):
                tensor = tensor.to(dtype)
            if memory_format is not None and tensor.dim() in (4, 5):
                tensor = tensor.to(memory_format=memory_format)
            return tensor

        return self._apply(convert)

    def to_empty(self, *, device: Any, recurse: bool = True) -> Self:
        return self._apply(lambda tensor: torch.empty_like(tensor, device=device), recurse)

    def _to_float(self, dtype: torch.dtype) -> Self:
        return self._apply(lambda tensor: tensor.to(dtype) if tensor.is_floating_point() else tensor)

    def float(self) -> Self:
        return self._to_float(torch.float32)

    def double(self) -> Self:
        return self._to_float(torch.float64)

    def half(self) -> Self:
        return self._to_float(torch.float16)

    def bfloat16(self) -> Self:
        return self._to_float(torch.bfloat16)

    def type(self, dst_type: Any) -> Self:
        return self._apply(lambda tensor: tensor.type(dst_type))

    def cpu(self) -> Self:
        return self

    def cuda(self, device: Any = None) -> Self:
        return self.to("cuda")

    def share_memory(self) -> Self:
        """Workers are threads, which share all memory already."""
        return self

    # Saving and loading

    def state_dict(self, destination: Any = None, prefix: str = "", keep_vars: bool = False) -> OrderedDict[str, Any]:
        state: OrderedDict[str, Any] = _state().collect(self, destination, prefix, keep_vars)
        return state

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> _IncompatibleKeys:
        unmatched: _IncompatibleKeys = _state().load(self, state_dict, strict, assign)
        return unmatched

    def _save_to_state_dict(self, destination: dict[str, Any], prefix: str, keep_vars: bool) -> None:
        _state().save_own(self, destination, prefix, keep_vars)

    def _load_from_state_dict(
        self,
        state_dict: dict[str, Any],
        prefix: str,
        local_metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        _state().load_own(self, state_dict, prefix, local_metadata, strict, missing_keys, unexpected_keys, error_msgs)

    def get_extra_state(self) -> Any:
        raise RuntimeError("get_extra_state is called only on modules that override it")

    def set_extra_state(self, state: Any) -> None:
        raise RuntimeError("set_extra_state is called only on modules that override it")

    def register_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        return self._add_hook("_state_dict_pre_hooks", hook)

    def register_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        return self._add_hook("_state_dict_hooks", hook)

    _register_state_dict_hook = register_state_dict_post_hook

    def register_load_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        return self._register_load_state_dict_pre_hook(hook, with_module=True)

    def _register_load_state_dict_pre_hook(self, hook: Hook, with_module: bool = False) -> RemovableHandle:
        return self._add_hook("_load_state_dict_pre_hooks", _state().LoadHook(hook, with_module))

    def register_load_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        return self._add_hook("_load_state_dict_post_hooks", hook)

    # Printing

    def _get_name(self) -> str:
        return type(self).__name__

    def extra_repr(self) -> str:
        return ""

    def _child_lines(self) -> list[str]:
        return [f"({name}): {child!r}" for name, child in self._modules.items()]

    def __repr__(self) -> str:
        extra, children = self.extra_repr(), self._child_lines()
        if not children and "\n" not in extra:
            return f"{self._get_name()}({extra})"
        body = "\n".join([extra, *children] if extra else children).replace("\n", "\n  ")
        return f"{self._get_name()}(\n  {body}\n)"


_HOOK_TABLES = tuple(name for name, member in vars(Module).items() if isinstance(member, _HookTable))


def _join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


def _require_member(value: Any, expected: type, kind: str, name: str) -> None:
    if value is not None and not isinstance(value, expected):
        found = type(value).__name__
        raise TypeError(f"cannot assign {found!r} as {kind} {name!r} ({expected.__name__} or None expected)")


def _find_member(module: Module, name: str, expected: type) -> Any:
    if not hasattr(module, name):
        raise AttributeError(f"{module._get_name()} has no attribute `{name}`")
    member = getattr(module, name)
    if not isinstance(member, expected):
        raise AttributeError(f"`{name}` is not an nn.{expected.__name__}")
    return member


def _hooks() -> Any:
    import torch.nn.modules._hooks as hooks

    return hooks


def _state() -> Any:
    import torch.nn.modules._state as state

    return state


def __getattr__(name: str) -> Any:
    """Finds the hooks that apply to every module, such as register_module_forward_hook."""
    if name.startswith("register_module_"):
        return getattr(_hooks(), name)
    if name == "_IncompatibleKeys":
        return _state()._IncompatibleKeys
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _addindent(s_: str, numSpaces: int) -> str:
    return s_.replace("\n", "\n" + " " * numSpaces)
