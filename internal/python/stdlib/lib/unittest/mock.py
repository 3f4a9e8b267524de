"""Objects that stand in for others and remember their calls, and patches that put them in place."""

from __future__ import annotations

import functools
from pkgutil import resolve_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any


class _Sentinels:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, type(name, (), {"__repr__": lambda _: f"sentinel.{name}"})())


class _Anything:
    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


sentinel, ANY = _Sentinels(), _Anything()
DEFAULT = sentinel.DEFAULT


class _Call:
    """The arguments of a call, and the path from the mock to what was called."""

    def __init__(self, path: str = "", args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None) -> None:
        self._path, self.args, self.kwargs = path, args, kwargs or {}

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return _Call(self._path, args, kwargs)

    def __getattr__(self, name: str) -> _Call:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Call(f"{self._path}.{name}")

    def __getitem__(self, index: Any) -> Any:
        return ((self._path[1:],) * bool(self._path) + (self.args, self.kwargs))[index]

    def __eq__(self, other: Any) -> bool:
        return tuple(other) == tuple(self) if isinstance(other, (_Call, tuple)) else False

    def __repr__(self) -> str:
        shown = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.kwargs.items())]
        return f"call{self._path}({', '.join(shown)})"

    def __iter__(self) -> Iterator[Any]:
        return iter(self[:])


call = _Call()


def _is_exception(value: object) -> bool:
    return isinstance(value, BaseException) or isinstance(value, type) and issubclass(value, BaseException)


class NonCallableMock:
    def __new__(cls, /, *args: Any, **options: Any) -> Any:
        """Give each mock a class of its own, which can take its special methods."""
        return object.__new__(type(cls.__name__, (cls,), {}))

    def __init__(
        self, spec: Any = None, *, wraps: Any = None, name: str = "mock", spec_set: Any = None, **more: Any
    ) -> None:
        spec = spec_set if spec is None else spec
        names = spec if spec is None or isinstance(spec, list) else dir(spec)
        vars(self).update(_names=names, _wraps=wraps, _name=name, _parent=None, _step="", _children={})
        vars(self).update(_result=DEFAULT, side_effect=None, call_args_list=[], mock_calls=[])
        if names is not spec:
            cls: Any = type(self)
            cls._claimed = spec if isinstance(spec, type) else type(spec)
        self.configure_mock(**more)

    __class__: Any = property(lambda self: vars(type(self)).get("_claimed", type(self)))
    called = property(lambda self: bool(self.call_args_list))
    call_count = property(lambda self: len(self.call_args_list))
    call_args = property(lambda self: self.call_args_list[-1] if self.called else None)
    method_calls = property(lambda self: [c for c in self.mock_calls if c._path and "()" not in c._path])

    @property
    def return_value(self) -> Any:
        return self._child("()") if self._result is DEFAULT else self._result

    @return_value.setter
    def return_value(self, value: Any) -> None:
        self._result = value

    def _child(self, step: str, **options: Any) -> Any:
        if step not in self._children:
            child = (MagicMock if isinstance(self, _Magic) else Mock)(name=self._name + step, **options)
            vars(child).update(_parent=self, _step=step)
            self._children[step] = child
        return self._children[step]

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "assert")) or self._names is not None and name not in self._names:
            raise AttributeError(f"Mock object has no attribute {name!r}")
        return self._child(f".{name}", wraps=None if self._wraps is None else getattr(self._wraps, name))

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "side_effect" and not (value is None or callable(value) or _is_exception(value)):
            value = iter(value)
        if name.startswith("__") and callable(value):
            setattr(type(self), name, value)
        else:
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} name={self._name!r} id='{id(self)}'>"

    def configure_mock(self, **settings: Any) -> None:
        for path, value in settings.items():
            *owners, name = path.split(".")
            setattr(functools.reduce(getattr, owners, self), name, value)

    def reset_mock(self) -> None:
        vars(self).update(call_args_list=[], mock_calls=[])
        for child in self._children.values():
            child.reset_mock()

    def _require(self, holds: object, expected: str) -> None:
        if not holds:
            raise AssertionError(f"Expected {self._name!r} {expected}. Calls: {self.call_args_list}.")

    def assert_called(self) -> None:
        self._require(self.called, "to have been called")

    def assert_not_called(self) -> None:
        self._require(not self.called, "to not have been called")

    def assert_called_once(self) -> None:
        self._require(self.call_count == 1, "to have been called once")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._require(self.call_args == call(*args, **kwargs), f"to have last had {call(*args, **kwargs)}")

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_called_once()
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        self._require(call(*args, **kwargs) in self.call_args_list, f"to have had {call(*args, **kwargs)}")

    def assert_has_calls(self, calls: Iterable[_Call], any_order: bool = False) -> None:
        wanted, made = list(calls), self.mock_calls
        in_order = any(made[start : start + len(wanted)] == wanted for start in range(len(made) + 1))
        self._require(in_order or any_order and all(one in made for one in wanted), f"to have had {wanted}")


class Mock(NonCallableMock):
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self.call_args_list.append(call(*args, **kwargs))
        mock, path = self, ""
        while mock is not None:
            mock.mock_calls.append(_Call(path, args, kwargs))
            mock, path = mock._parent, mock._step + path
        result = effect = DEFAULT if self.side_effect is None else self.side_effect
        if effect is not DEFAULT and not _is_exception(effect):
            result = effect(*args, **kwargs) if callable(effect) else next(effect)
        if _is_exception(result) and (result is effect or not callable(effect)):
            raise result
        if result is not DEFAULT:
            return result
        return (
            self._wraps(*args, **kwargs) if self._wraps is not None and self._result is DEFAULT else self.return_value
        )


class _Special:
    """A special method that is a mock of its own."""

    def __init__(self, name: str, result: Any) -> None:
        self._step, self._result = f".__{name}__", result

    def __get__(self, mock: Any, owner: type) -> Any:
        if mock is None:
            return self
        child = mock._child(self._step, return_value=self._result)
        if self._step == ".__iter__" and child.side_effect is None:
            child.side_effect = lambda: iter(child.return_value)
        return child


class _Magic:
    pass


for _name, _result in {
    **dict.fromkeys("enter getitem setitem delitem next add sub mul truediv matmul neg".split(), DEFAULT),
    **{"exit": False, "len": 0, "iter": (), "contains": False, "bool": True, "int": 1, "index": 1, "float": 1.0},
}.items():
    setattr(_Magic, f"__{_name}__", _Special(_name, _result))


class MagicMock(_Magic, Mock):
    pass


class NonCallableMagicMock(_Magic, NonCallableMock):
    pass


class PropertyMock(Mock):
    def __get__(self, instance: object, owner: object = None) -> Any:
        return self()

    def __set__(self, instance: object, value: object) -> None:
        self(value)


class _Patch:
    """A change that can be a context, decorate a function or a class of tests, or be started and stopped."""

    def __init__(self, change: Callable[[], tuple[Any, Callable[[], object]]], passes_mock: bool) -> None:
        self._change, self._passes_mock = change, passes_mock
        self._undo: list[Callable[[], object]] = []

    def start(self) -> Any:
        value, undo = self._change()
        self._undo.append(undo)
        return value

    def stop(self, *details: object) -> None:
        if self._undo:
            self._undo.pop()()

    __enter__, __exit__ = start, stop

    def __call__(self, target: Any) -> Any:
        if isinstance(target, type):
            for name in [name for name in dir(target) if name.startswith("test")]:
                setattr(target, name, self(getattr(target, name)))
            return target
        function, patches = getattr(target, "_patched", (target, []))
        patches = [*patches, self]

        @functools.wraps(function)
        def patched(*args: Any, **keywords: Any) -> Any:
            from contextlib import ExitStack

            with ExitStack() as stack:
                values = [stack.enter_context(one) for one in patches]
                return function(*args, *(v for v, one in zip(values, patches) if one._passes_mock), **keywords)

        vars(patched)["_patched"] = function, patches
        return patched


def _replace(owner: Any, name: str, new: Any, create: bool) -> tuple[Any, Callable[[], object]]:
    own = getattr(owner, "__dict__", {})
    if not (create or hasattr(owner, name) or isinstance(owner, type(functools)) and name in _builtin_names()):
        raise AttributeError(f"{owner!r} does not have the attribute {name!r}")
    old = own.get(name, DEFAULT) if hasattr(owner, "__dict__") else getattr(owner, name)
    inherited = getattr(owner, name, DEFAULT)
    setattr(owner, name, new)
    if old is DEFAULT and name not in own:
        old = inherited  # a descriptor or __setattr__ keeps it elsewhere
    return new, lambda: delattr(owner, name) if old is DEFAULT else setattr(owner, name, old)


def _builtin_names() -> list[str]:
    return dir(resolve_name("builtins"))


class _Patcher:
    def __call__(self, target: str, new: Any = DEFAULT, **options: Any) -> _Patch:
        owner, _, attribute = target.rpartition(".")
        return self.object(owner, attribute, new, **options)

    def object(
        self,
        target: Any,
        attribute: str,
        new: Any = DEFAULT,
        *,
        create: bool = False,
        new_callable: Any = None,
        **more: Any,
    ) -> _Patch:
        def change() -> tuple[Any, Callable[[], Any]]:
            owner, options = resolve_name(target) if isinstance(target, str) else target, {**more}
            if options.pop("autospec", None) or options.get("spec") is True:
                options["spec"] = getattr(owner, attribute)
            if new_callable is None:
                options["name"] = attribute
            return _replace(owner, attribute, (new_callable or MagicMock)(**options) if new is DEFAULT else new, create)

        return _Patch(change, passes_mock=new is DEFAULT)

    def dict(self, in_dict: Any, values: Any = (), clear: bool = False, **more: Any) -> _Patch:
        def change() -> tuple[Any, Callable[[], Any]]:
            mapping = resolve_name(in_dict) if isinstance(in_dict, str) else in_dict
            original = {**mapping}
            if clear:
                mapping.clear()
            mapping.update(values, **more)
            return mapping, lambda: mapping.clear() or mapping.update(original)

        return _Patch(change, passes_mock=False)


patch = _Patcher()
