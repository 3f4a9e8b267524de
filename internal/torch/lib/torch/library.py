"""Operators that programs define. Their kernels are Python, which capture sees through, so fake kernels are unused."""

from __future__ import annotations

import torch
from torch import Tensor
from torch._ops import OpOverloadPacket, ops

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    Kernel = Callable[..., Any]

# The dispatch keys whose kernels run on the CPU. Gradients come from the operators that a transparent one calls.
_OPAQUE_KEYS = ("CPU", "CompositeExplicitAutograd", "CompositeExplicitAutogradNonFunctional", "default", "cpu")
_TRANSPARENT_KEYS = ("", "CompositeImplicitAutograd", "Autograd", "AutogradCPU")

_operators: dict[str, CustomOpDef] = {}


class CustomOpDef:
    def __init__(self, name: str) -> None:
        library, separator, own = name.partition("::")
        if not separator:
            raise ValueError(f'Expected the name of an operator to be "namespace::name", but got "{name}"')
        self._qualname = name
        self._kernel: Kernel | None = None
        self._transparent = False
        self._backward: Kernel | None = None
        self._setup_context: Kernel | None = None
        self._function = _autograd_function(self)

        _operators[name] = self
        own, _, overload = own.partition(".")
        packets = vars(getattr(ops, library))
        if not overload or own not in packets:
            packets[own] = OpOverloadPacket(library, own, self)
        packets[own]._define(overload or "default", self)

    def __repr__(self) -> str:
        return f"<CustomOpDef({self._qualname})>"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._kernel is None:
            raise NotImplementedError(f"{self._qualname} has no kernel for the CPU")
        if self._transparent and self._backward is None:
            return self._kernel(*args, **kwargs)
        if not torch.is_grad_enabled() or not any(isinstance(arg, Tensor) and arg.requires_grad for arg in args):
            with torch.no_grad():
                return self._kernel(*args, **kwargs)
        from inspect import signature

        bound = signature(self._kernel).bind(*args, **kwargs)
        bound.apply_defaults()
        return self._function.apply(*bound.args, **bound.kwargs)

    def register_kernel(self, device_types: str | Sequence[str] | None, fn: Kernel | None = None, /) -> Any:
        def register(kernel: Kernel) -> Kernel:
            keys = [device_types] if isinstance(device_types, str) else device_types or ["default"]
            if any(key in _OPAQUE_KEYS + _TRANSPARENT_KEYS for key in keys):
                self._kernel, self._transparent = kernel, keys[0] in _TRANSPARENT_KEYS
            return kernel

        return register if fn is None else register(fn)

    def register_autograd(self, backward: Kernel, /, *, setup_context: Kernel | None = None) -> None:
        self._backward, self._setup_context = backward, setup_context

    def register_fake(self, fn: Kernel, /) -> Kernel:
        return fn


def _autograd_function(op: Any) -> Any:
    class CustomOp(torch.autograd.Function):
        @staticmethod
        def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
            output = op._kernel(*args, **kwargs)
            if op._setup_context is not None:
                extra = {"keyword_only_inputs": kwargs} if kwargs else {}
                op._setup_context(ctx=ctx, inputs=args, output=output, **extra)
            return output

        @staticmethod
        def backward(ctx: Any, *grads: Any) -> Any:
            if op._backward is None:
                raise RuntimeError(
                    f"Trying to backward through {op._qualname} but no autograd formula was registered. "
                    "Please use register_autograd to add one."
                )
            return op._backward(ctx, *grads)

    return CustomOp


def _find(op: Any) -> CustomOpDef:
    found = _operators.get(op) if isinstance(op, str) else getattr(op, "_function", op)
    if not isinstance(found, CustomOpDef):
        raise NotImplementedError(f"{op} was not defined through torch.library, so it cannot be given kernels")
    return found


def custom_op(
    name: str,
    fn: Kernel | None = None,
    /,
    *,
    mutates_args: str | Iterable[str],
    device_types: str | Sequence[str] | None = None,
    schema: str | None = None,
    tags: object = None,
) -> Any:
    def define_from(kernel: Kernel) -> CustomOpDef:
        op = CustomOpDef(name)
        op.register_kernel(device_types, kernel)
        return op

    return define_from if fn is None else define_from(fn)


def define(qualname: str, schema: str, *, lib: Library | None = None, tags: object = ()) -> None:
    CustomOpDef(qualname)


def impl(qualname: Any, types: Any, func: Kernel | None = None, *, lib: Library | None = None) -> Any:
    """Also takes the older arguments: a Library, a name and a dispatch key."""
    if isinstance(qualname, Library):
        return impl(qualname._qualify(types), qualname.dispatch_key if func is None else func)
    return _find(qualname).register_kernel(types, func)


def register_kernel(op: Any, device_types: Any, func: Kernel | None = None, /, *, lib: Library | None = None) -> Any:
    return impl(op, device_types, func)


def register_autograd(
    op: Any, backward: Kernel, /, *, setup_context: Kernel | None = None, lib: Library | None = None
) -> None:
    _find(op).register_autograd(backward, setup_context=setup_context)


def register_fake(op: Any, func: Kernel | None = None, /, **settings: object) -> Any:
    """The operator need not exist: packages register these for native libraries that cannot be loaded."""
    return func or (lambda kernel: kernel)


impl_abstract = register_fake


class Library:
    def __init__(self, ns: str, kind: str, dispatch_key: str = "") -> None:
        if kind not in ("DEF", "IMPL", "FRAGMENT"):
            raise ValueError(f"Unsupported kind: {kind}")
        self.ns, self.kind, self.dispatch_key = ns, kind, dispatch_key

    def _qualify(self, name: Any) -> Any:
        return f"{self.ns}::{name}" if isinstance(name, str) and "::" not in name else name

    def define(self, schema: str, alias_analysis: str = "", *, tags: object = ()) -> str:
        name = schema.partition("(")[0].strip()
        CustomOpDef(self._qualify(name))
        return name

    def impl(self, op_name: Any, fn: Kernel, dispatch_key: str = "", **settings: object) -> None:
        key = dispatch_key or self.dispatch_key
        if key in _OPAQUE_KEYS + _TRANSPARENT_KEYS:
            impl(self._qualify(op_name), key, fn)
