"""Running a module or a file as a script."""

from __future__ import annotations

import os
import sys
from importlib.util import find_spec
from typing import Any

from _importer import read

type _Namespace = dict[str, Any]


def _execute(path: str, given: _Namespace | None, own: _Namespace, alter_sys: bool) -> _Namespace:
    module = type(sys)(own["__name__"])
    vars(module).update(given or {}, __file__=path, __loader__=None, __cached__=None, **own)
    code = compile(read(path), path, "exec")
    if not alter_sys:
        exec(code, vars(module))
        return vars(module)
    name = module.__name__
    displaced, program = sys.modules.get(name), sys.argv[:1]
    sys.modules[name], sys.argv[:1] = module, [path]
    try:
        exec(code, vars(module))
    finally:
        sys.argv[:1] = program
        sys.modules.pop(name, None)
        if displaced is not None:
            sys.modules[name] = displaced
    return dict(vars(module))


def run_module(
    mod_name: str, init_globals: _Namespace | None = None, run_name: str | None = None, alter_sys: bool = False
) -> _Namespace:
    spec = find_spec(mod_name)
    if spec is not None and spec.submodule_search_locations is not None:
        return run_module(f"{mod_name}.__main__", init_globals, run_name, alter_sys)
    if spec is None or not spec.origin:
        raise ImportError(f"No module named {mod_name}")
    own = {"__name__": run_name or mod_name, "__package__": spec.parent, "__spec__": spec}
    return _execute(spec.origin, init_globals, own, alter_sys)


def run_path(path_name: Any, init_globals: _Namespace | None = None, run_name: str | None = None) -> _Namespace:
    path, name = os.fsdecode(path_name), run_name or "<run_path>"
    own = {"__name__": name, "__package__": name.rpartition(".")[0], "__spec__": None}
    if not os.path.isdir(path):
        return _execute(path, init_globals, own, True)
    sys.path.insert(0, path)
    try:
        return _execute(os.path.join(path, "__main__.py"), init_globals, own, True)
    finally:
        sys.path.remove(path)
