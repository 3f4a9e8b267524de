"""What `config.replay_record_enabled` does: a call whose capture fails is saved, and `replay` makes it again."""

from __future__ import annotations

import os
import re
from typing import Any

import torch
from torch import _logging
from torch._dynamo import _by_value, config


def record(error: Exception, function: Any, args: list[Any], kwargs: dict[str, Any], options: dict[str, Any]) -> str:
    """Gives what to tell the user, which is nothing if the call cannot be saved."""
    name = re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))
    line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
    folder = os.path.join(config.debug_dir_root, "error_recordings")
    path = os.path.join(folder, f"{name}_{type(error).__name__}_{line}.rec")

    settings = config.get_config_copy()
    settings.update(replay_record_enabled=False, suppress_errors=False, repro_after=None, log_file_name=None)
    modes = torch.is_grad_enabled(), torch.is_autocast_enabled("cpu"), torch.get_autocast_dtype("cpu")
    try:
        os.makedirs(folder, exist_ok=True)
        _by_value.save((function, args, kwargs, options, settings, modes), path)
    except Exception as problem:
        _logging.warn(f"The failing call could not be saved: {type(problem).__name__}: {problem}")
        return ""
    error.record_filename = path  # type: ignore[attr-defined]
    return f"The call is saved. To make it again: torch._dynamo.replay({path!r})"


def replay(filename: str) -> Any:
    """Compiles and makes a saved call, under the settings that it had. Only replay files that you trust."""
    function, args, kwargs, options, settings, (grad, autocast, dtype) = _by_value.load(filename)
    with config.patch(settings), torch.set_grad_enabled(grad), torch.autocast("cpu", dtype, autocast):
        return torch.compile(function, **options)(*args, **kwargs)
