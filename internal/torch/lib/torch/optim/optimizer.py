"""What all optimizers share: groups of parameters, their state, and hooks."""

from __future__ import annotations

from collections import OrderedDict, defaultdict
from collections.abc import Iterable
from functools import wraps

import torch
from torch import Tensor
from torch.utils.hooks import RemovableHandle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Hook = Callable[..., Any]
    Hooks = OrderedDict[int, Hook]

StateDict = dict[str, "Any"]
ParamsT = Iterable[Tensor] | Iterable[StateDict] | Iterable[tuple[str, Tensor]]


class _Required:
    def __repr__(self) -> str:
        return "<required parameter>"


required = _Required()
"""The default of a setting that each group must give."""

_before_every_step: Hooks = OrderedDict()
_after_every_step: Hooks = OrderedDict()


def _register(hooks: Hooks, hook: Hook, prepend: bool = False) -> RemovableHandle:
    handle = RemovableHandle(hooks)
    hooks[handle.id] = hook
    hooks.move_to_end(handle.id, last=not prepend)
    return handle


def register_optimizer_step_pre_hook(hook: Hook) -> RemovableHandle:
    return _register(_before_every_step, hook)


def register_optimizer_step_post_hook(hook: Hook) -> RemovableHandle:
    return _register(_after_every_step, hook)


def _with_hooks(step: Hook) -> Hook:
    @wraps(step)
    def hooked(*args: Any, **kwargs: Any) -> Any:
        self = args[0]
        self._opt_called = True
        if type(self).step is not hooked:  # a subclass's step has run the hooks already
            return step(*args, **kwargs)

        for hook in (*_before_every_step.values(), *self._hooks["before step"].values()):
            if (changed := hook(self, args, kwargs)) is not None:
                if not isinstance(changed, tuple) or len(changed) != 2:
                    raise RuntimeError(f"{hook} must return None or a tuple of (new_args, new_kwargs), not {changed}.")
                args, kwargs = changed
        result = step(*args, **kwargs)
        for hook in (*self._hooks["after step"].values(), *_after_every_step.values()):
            hook(self, args, kwargs)
        return result

    return hooked


class Optimizer:
    """A subclass gives its settings as defaults, keeps what it knows of a parameter in state, and defines step."""

    defaults: dict[str, Any]
    state: defaultdict[Any, Any]
    param_groups: list[dict[str, Any]]
    _hooks: dict[str, Hooks]
    _opt_called: bool

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "step" in vars(cls):
            cls.step = _with_hooks(cls.step)  # type: ignore[method-assign]

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        # Copies, and subclasses that wrap another optimizer, never call __init__.
        self = super().__new__(cls)
        events = ("step", "save", "load")
        self._hooks = {f"{when} {event}": OrderedDict() for when in ("before", "after") for event in events}
        self._opt_called = False
        return self

    def __init__(self, params: ParamsT, defaults: dict[str, Any]) -> None:
        if isinstance(params, Tensor):
            raise TypeError(
                "params argument given to the optimizer should be an iterable of Tensors or dicts, "
                f"but got {torch.typename(params)}"
            )
        self.defaults = defaults
        self.state = defaultdict(dict)
        self.param_groups = []

        given: list[Any] = list(params)
        if not given:
            raise ValueError("optimizer got an empty parameter list")
        for group in given if isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)

    def __getstate__(self) -> dict[str, Any]:
        return {"defaults": self.defaults, "state": self.state, "param_groups": self.param_groups}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def __repr__(self) -> str:
        text = f"{type(self).__name__} ("
        for index, group in enumerate(self.param_groups):
            text += f"\nParameter Group {index}\n"
            text += "".join(f"    {name}: {group[name]}\n" for name in sorted(group) if name != "params")
        return text + ")"

    def step(self, closure: Any = None) -> Any:
        """Updates the parameters. The closure, if there is one, computes the loss and its gradients."""
        raise NotImplementedError

    def zero_grad(self, set_to_none: bool = True) -> None:
        for group in self.param_groups:
            for param in group["params"]:
                if set_to_none:
                    param.grad = None
                elif (grad := param.grad) is not None:
                    (grad.requires_grad_(False) if grad.grad_fn is None else grad.detach_()).zero_()

    def add_param_group(self, param_group: dict[str, Any]) -> None:
        if not isinstance(param_group, dict):
            raise TypeError(f"param_group must be a dict, but got {type(param_group)}")
        _list_parameters(param_group)
        for param in param_group["params"]:
            if not isinstance(param, Tensor):
                kind = torch.typename(param)
                raise TypeError(f"optimizer can only optimize Tensors, but one of the params is {kind}")
            if not (param.is_leaf or param.retains_grad or self.defaults.get("differentiable")):
                raise ValueError("can't optimize a non-leaf Tensor")

        for name, default in self.defaults.items():
            if param_group.setdefault(name, default) is required:
                raise ValueError(f"parameter group didn't specify a value of required optimization parameter {name}")
        _check_distinct(param_group, self.param_groups)
        self.param_groups.append(param_group)

    def state_dict(self) -> StateDict:
        """Gives the state and the groups, with each parameter replaced by its position."""
        for hook in self._hooks["before save"].values():
            hook(self)

        positions: dict[Tensor, int] = {}
        for position, param in enumerate(_parameters(self.param_groups)):
            positions.setdefault(param, position)
        groups = [
            {name: value for name, value in group.items() if name != "params"}
            | {"params": [positions[param] for param in group["params"]]}
            for group in self.param_groups
        ]
        state = {positions[key] if isinstance(key, Tensor) else key: value for key, value in self.state.items()}
        return self._edited("after save", {"state": state, "param_groups": groups})

    def load_state_dict(self, state_dict: StateDict) -> None:
        from copy import deepcopy

        saved = self._edited("before load", dict(state_dict))
        groups = deepcopy(saved["param_groups"])
        if len(groups) != len(self.param_groups):
            raise ValueError("loaded state dict has a different number of parameter groups")
        if any(len(new["params"]) != len(old["params"]) for new, old in zip(groups, self.param_groups)):
            raise ValueError(
                "loaded state dict contains a parameter group that doesn't match the size of optimizer's group"
            )

        params = dict(zip(_parameters(groups), _parameters(self.param_groups)))
        state: defaultdict[Any, Any] = defaultdict(dict)
        for key, value in saved["state"].items():
            state[params.get(key, key)] = _suited(value, params[key]) if key in params else value
        for new, old in zip(groups, self.param_groups):
            new["params"] = old["params"]
            if "param_names" in old:
                new.setdefault("param_names", old["param_names"])
        self.__setstate__({"state": state, "param_groups": groups})

        for hook in self._hooks["after load"].values():
            hook(self)

    def _edited(self, event: str, state_dict: StateDict) -> StateDict:
        for hook in self._hooks[event].values():
            if (replacement := hook(self, state_dict)) is not None:
                state_dict = replacement
        return state_dict

    def register_step_pre_hook(self, hook: Hook) -> RemovableHandle:
        return _register(self._hooks["before step"], hook)

    def register_step_post_hook(self, hook: Hook) -> RemovableHandle:
        return _register(self._hooks["after step"], hook)

    def register_state_dict_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return _register(self._hooks["before save"], hook, prepend)

    def register_state_dict_post_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return _register(self._hooks["after save"], hook, prepend)

    def register_load_state_dict_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return _register(self._hooks["before load"], hook, prepend)

    def register_load_state_dict_post_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        return _register(self._hooks["after load"], hook, prepend)


def _parameters(groups: list[dict[str, Any]]) -> list[Any]:
    return [param for group in groups for param in group["params"]]


def _list_parameters(group: dict[str, Any]) -> None:
    """Makes a group's parameters a list, and moves their names, if they have any, to a list beside it."""
    given = group["params"]
    if isinstance(given, set):
        raise TypeError(
            "optimizer parameters need to be organized in ordered collections, but the ordering of tensors in sets "
            "will change between runs. Please use a list instead."
        )
    items = [given] if isinstance(given, Tensor) else list(given)
    group["params"] = [item[1] if isinstance(item, tuple) else item for item in items]
    if names := [item[0] for item in items if isinstance(item, tuple)]:
        if len(names) != len(items):
            raise ValueError("all optimizer params should be with/without names. Some param names are missing")
        group["param_names"] = names


def _check_distinct(group: dict[str, Any], others: list[dict[str, Any]]) -> None:
    distinct = set(group["params"])
    if len(distinct) < len(group["params"]):
        from warnings import warn

        warn("optimizer contains a parameter group with duplicate parameters", stacklevel=4)
    if others and ("param_names" in group) != ("param_names" in others[0]):
        raise ValueError("all optimizer param groups should be with/without names.")
    if not distinct.isdisjoint(_parameters(others)):
        raise ValueError("some parameters appear in more than one parameter group")


def _suited(state: Any, param: Tensor) -> Any:
    """Casts saved state to its parameter's dtype. A count of steps would not survive that."""
    if isinstance(state, Tensor):
        return state.to(param.dtype) if param.is_floating_point() else state
    if isinstance(state, dict):
        return {name: value if name == "step" else _suited(value, param) for name, value in state.items()}
    if isinstance(state, (list, tuple)):
        return type(state)(_suited(value, param) for value in state)
    return state


def _use_grad_for_differentiable(step: Hook) -> Hook:
    """Optimizers that were copied from PyTorch's decorate their step with this."""

    @wraps(step)
    def stepping(self: Optimizer, *args: Any, **kwargs: Any) -> Any:
        with torch.set_grad_enabled(self.defaults["differentiable"]):
            return step(self, *args, **kwargs)

    return stepping


def _default_to_fused_or_foreach(params: object, differentiable: bool, use_fused: bool = False) -> tuple[bool, bool]:
    """On the CPU, neither is the default."""
    return False, False


def _get_value(x: Any) -> Any:
    return x.item() if isinstance(x, Tensor) and not torch.compiler.is_compiling() else x
