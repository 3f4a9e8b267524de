"""Tries what a back end makes of a graph on copies of the inputs, and compares it with eager mode."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._dynamo import config
from torch._dynamo.backends import lookup_backend
from torch.nn.parameter import Parameter

Function = Callable[..., Any]
Results = dict[str, Tensor]

# How many times as far from the float64 result as eager mode's a result may be.
_ERROR_RATIO = 3


class AccuracyError(RuntimeError):
    """A back end's results are not eager mode's."""


def verifying(backend: Any) -> Function:
    """Gives the back end that `config.verify_correctness` puts in place of another."""
    compiler = compiler_for(backend)

    def verified(module: Any, inputs: list[Any]) -> Any:
        return compile_and_try(compiler, module, inputs, compare=True)

    verified.__name__ = name_of(compiler)
    return verified


def compiler_for(backend: Any) -> Function:
    """Gives a back end as a function. The default one is told of weights and symbols, so it works as usual."""
    if backend != "inductor":
        return lookup_backend(backend)

    def inductor(module: Any, inputs: list[Any]) -> Function:
        states = [node.meta.get("is_state") for node in module.graph.find_nodes(op="placeholder")]
        graph, dynamic = module.forward, is_symbolic(module) or None

        # Tensors that are reached from self count as weights, and each class has its own cache of graphs.
        class Call:
            def __init__(self, values: Sequence[Any]) -> None:
                self.state = [value for value, state in zip(values, states, strict=True) if state]

            def forward(self, *others: Any) -> Any:
                sources = iter(others), iter(self.state)
                return graph(*[next(sources[bool(state)]) for state in states])

        def run(*values: Any) -> Any:
            others = [value for value, state in zip(values, states, strict=True) if not state]
            return torch.compile(Call(values).forward, dynamic=dynamic)(*others)

        return run

    return inductor


def is_symbolic(module: Any) -> bool:
    return any(re.search(r"\bs\d", node.meta.get("layout", "")) for node in module.graph.nodes)


def name_of(compiler: Function) -> str:
    return getattr(compiler, "__name__", "?")


def compile_and_try(compiler: Function, module: Any, inputs: list[Any], compare: bool) -> Function:
    """Gives what a back end makes of a graph, once that has run. With `compare`, wrong results raise AccuracyError."""
    eager, code = module.forward, module.code  # the back end may edit the module
    backward = not config.repro_forward_only
    expected = _try(eager, inputs, backward)
    if expected is None and backward:
        expected, backward = _try(eager, inputs, False), False

    # A built-in back end compiles the module in turn, on any call, and trying that too would never end.
    made = compiler(module, inputs)
    candidate = config.patch(verify_correctness=False, repro_after=None)(made) if callable(made) else made
    if expected is None or not callable(made):
        return candidate  # the call is about to meet the program's own error, or the host to refuse the result

    found = _run(candidate, inputs, backward)
    if compare and (fault := _find_fault(found, expected, lambda: _run_in_float64(eager, inputs, backward))):
        raise AccuracyError(f"incorrect results of backend {name_of(compiler)}: {fault}. The graph is:\n{code}")
    return candidate


def _try(function: Function, inputs: Sequence[Any], backward: bool) -> Results | None:
    try:
        return _run(function, inputs, backward)
    except Exception:
        return None


def _run(function: Function, inputs: Sequence[Any], backward: bool) -> Results:
    """Gives the outputs, the inputs as the run left them, and their gradients."""
    tensors = {i: value for i, value in enumerate(inputs) if isinstance(value, Tensor)}
    leaves = {i: leaf_copy(tensor) for i, tensor in tensors.items()}
    copies = {i: leaf if tensors[i].is_leaf else leaf.clone() for i, leaf in leaves.items()}
    state = torch.get_rng_state()
    try:
        outputs = list(function(*(copies.get(i, value) for i, value in enumerate(inputs))))
        results = {f"output {i}": output for i, output in enumerate(outputs)}
        results |= {f"input {i} after the run": copy for i, copy in copies.items()}
        if backward:
            results |= _gradients(outputs, {i: leaf for i, leaf in leaves.items() if leaf.requires_grad})
        return results
    finally:
        torch.set_rng_state(state)


def _gradients(outputs: list[Tensor], leaves: dict[int, Tensor]) -> Results:
    roots = [output for output in outputs if output.requires_grad]
    # Equal weights would hide faults: the gradient of a softmax's sum is zero.
    seeds = [torch.linspace(0.5, 1.5, x.numel(), dtype=torch.float32).reshape(x.shape).to(x.dtype) for x in roots]
    grads: Sequence[Tensor | None] = [None] * len(leaves)
    if roots and leaves:
        grads = torch.autograd.grad(roots, list(leaves.values()), seeds, allow_unused=True)
    return {
        f"the gradient of input {i}": torch.zeros_like(leaf) if grad is None else grad
        for (i, leaf), grad in zip(leaves.items(), grads, strict=True)
    }


def leaf_copy(tensor: Tensor) -> Tensor:
    # The graph's views count on the strides, so a tensor with gaps is copied with them.
    span = 1 + sum((size - 1) * stride for size, stride in zip(tensor.shape, tensor.stride(), strict=True))
    memory = tensor.detach().as_strided((span if tensor.numel() else 0,), (1,)).clone()
    copy = memory.as_strided(tensor.shape, tensor.stride()).detach()
    if isinstance(tensor, Parameter):
        return Parameter(copy, tensor.requires_grad)
    return copy.requires_grad_(tensor.requires_grad)


def _run_in_float64(eager: Function, inputs: Sequence[Any], backward: bool) -> Results | None:
    def widened(value: Any) -> Any:
        return value.double() if isinstance(value, Tensor) and value.is_floating_point() else value

    def without_draws(*values: Any) -> Any:
        state = torch.get_rng_state()
        outputs = eager(*values)
        if not torch.equal(state, torch.get_rng_state()):
            raise RuntimeError("wider random numbers are other numbers")
        return outputs

    return _try(without_draws, list(map(widened, inputs)), backward) if config.same_two_models_use_fp64 else None


def _find_fault(found: Results, expected: Results, run_in_float64: Callable[[], Results | None]) -> str | None:
    if found.keys() != expected.keys():
        return "the number of outputs differs"
    tolerance, exact_only = config.repro_tolerance, not config.repro_ignore_non_fp
    suspects = [name for name in expected if not agree(found[name], expected[name], tolerance, exact_only)]
    precise = run_in_float64() if suspects else None
    for name in suspects:
        ours, theirs = found[name].detach(), expected[name].detach()
        if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
            return f"{name} is {ours.dtype}{list(ours.shape)}, not {theirs.dtype}{list(theirs.shape)}"
        if precise is None or not is_as_precise(ours, theirs, precise[name]):
            return f"{name} differs by up to {(_wide(ours) - _wide(theirs)).abs().max().item():.3g}"
    return None


def agree(found: Tensor, expected: Tensor, tolerance: float, integers: bool = True, equal_nan: bool = True) -> bool:
    if (found.shape, found.dtype) != (expected.shape, expected.dtype):
        return False
    if not (expected.is_floating_point() or expected.is_complex()):
        return not integers or torch.equal(found, expected)
    return bool(torch.allclose(found, expected, rtol=tolerance, atol=tolerance, equal_nan=equal_nan))


def is_as_precise(found: Tensor, expected: Tensor, precise: Tensor) -> bool:
    """Tells whether a difference is only rounding, which eager mode has about as much of."""
    if not expected.is_floating_point() or precise.shape != expected.shape:
        return False
    ours, theirs = ((x.detach().double() - precise.detach()).square().mean().sqrt().item() for x in (found, expected))
    return bool(ours <= _ERROR_RATIO * theirs < float("inf"))


def _wide(tensor: Tensor) -> Tensor:
    return tensor if tensor.is_complex() else tensor.double()
