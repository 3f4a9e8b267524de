"""Compares results with those of PyTorch. To record them, run a program under PyTorch with RECORD=1."""

import json
import math
import os

import torch


def plain(value):
    if isinstance(value, torch.Tensor):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return float(f"{value:.10g}") if isinstance(value, float) else value


def agree(a, b):
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(agree(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(agree, a, b))
    return math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-12) if isinstance(a, float) else a == b


def compare(program, results):
    """The record lies beside the program, and has a line for each key of results."""
    path, results = program.removesuffix(".py") + ".json", plain(results)
    if os.environ.get("RECORD"):
        with open(path, "w") as file:
            lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in results.items()]
            file.write("{\n" + ",\n".join(lines) + "\n}\n")
    with open(path) as file:
        expected = json.load(file)
    assert results.keys() == expected.keys(), results.keys() ^ expected.keys()
    wrong = [name for name in results if not agree(results[name], expected[name])]
    assert not wrong, "".join(f"\n{name}\n   got {results[name]}\n   not {expected[name]}" for name in wrong)
