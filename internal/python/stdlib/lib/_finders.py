"""Imports by the finders in sys.meta_path, which are asked for a module that no file holds."""

import sys
from importlib.util import module_from_spec


def load(name: str, parent: object) -> bool:
    """Put the module in sys.modules, or return False."""
    specs = (finder.find_spec(name, getattr(parent, "__path__", None), None) for finder in tuple(sys.meta_path))
    if (spec := next(filter(None, specs), None)) is None:
        return False
    module = sys.modules[name] = module_from_spec(spec)
    try:
        if spec.loader is not None:
            spec.loader.exec_module(module)
    except BaseException:
        sys.modules.pop(name, None)
        raise
    return True
