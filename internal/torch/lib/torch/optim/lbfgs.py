"""Limited-memory BFGS, a quasi-Newton method over all parameters as one vector."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.optim._elementwise import Setting, Table, check_settings
from torch.optim._line_search import Point, WolfeSearch
from torch.optim.optimizer import Optimizer, ParamsT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LEAST_CURVATURE = 1e-10


class LBFGS(Optimizer):
    """Its state is kept under the first parameter, with the names that PyTorch's checkpoints use."""

    def __init__(
        self, params: ParamsT, lr: Setting = 1, max_iter: int = 20, max_eval: int | None = None,
        tolerance_grad: float = 1e-7, tolerance_change: float = 1e-9, history_size: int = 100,
        line_search_fn: str | None = None, *, maximize: bool = False,
    ) -> None:
        defaults = dict(
            lr=lr, max_iter=max_iter, max_eval=max_iter * 5 // 4 if max_eval is None else max_eval,
            tolerance_grad=tolerance_grad, tolerance_change=tolerance_change, history_size=history_size,
            line_search_fn=line_search_fn, maximize=maximize,
        )
        check_settings(defaults)
        super().__init__(params, defaults)
        if len(self.param_groups) != 1:
            raise ValueError("LBFGS doesn't support per-parameter options (parameter groups)")

    @torch.no_grad()
    def step(self, closure: Callable[[], Any]) -> Any:
        [group] = self.param_groups
        if group["line_search_fn"] not in (None, "strong_wolfe"):
            raise RuntimeError("only 'strong_wolfe' is supported")
        state = self.state[group["params"][0]]
        state.setdefault("func_evals", 0)
        state.setdefault("n_iter", 0)
        return _Descent(closure, group, state).run()


class _Descent:
    """One call of step."""

    def __init__(self, closure: Callable[[], Any], group: Table, state: Table) -> None:
        self.closure, self.group, self.state = closure, group, state
        self.params: list[Tensor] = group["params"]
        self.evaluations = 0

    def run(self) -> Any:
        group, state = self.group, self.state
        tolerance = group["tolerance_change"]
        result, loss, grad = self._evaluate()

        for remaining in reversed(range(group["max_iter"])):
            if grad.abs().max() <= group["tolerance_grad"]:
                break
            direction, step = self._propose(grad)
            state.update(d=direction, t=step, prev_flat_grad=grad, prev_loss=loss)
            start = Point(0, loss, grad, direction)
            if start.slope > -tolerance:
                break

            if group["line_search_fn"]:
                found = self._search(start, direction, step)
                step, loss, grad = found.step, found.loss, found.grad
                state["t"] = step
            self._move(direction, step)
            if remaining and not group["line_search_fn"]:
                _, loss, grad = self._evaluate()

            has_stalled = (direction * step).abs().max() <= tolerance or abs(loss - start.loss) < tolerance
            if has_stalled or self.evaluations >= group["max_eval"]:
                break
        return result

    def _evaluate(self) -> tuple[Any, float, Tensor]:
        """Gives the closure's result, and the loss and gradient that are to be minimised."""
        with torch.enable_grad():
            result = self.closure()
        self.evaluations += 1
        self.state["func_evals"] += 1
        grad = torch.cat([(torch.zeros_like(p) if p.grad is None else p.grad).reshape(-1) for p in self.params])
        return (result, -float(result), -grad) if self.group.get("maximize") else (result, float(result), grad)

    def _move(self, direction: Tensor, step: Any) -> None:
        for param, part in zip(self.params, direction.split([param.numel() for param in self.params])):
            param.add_(part.view_as(param), alpha=float(step))

    def _search(self, start: Point, direction: Tensor, step: Any) -> Point:
        origin = [param.clone() for param in self.params]

        def probe(step: Any) -> Point:
            self._move(direction, step)
            _, loss, grad = self._evaluate()
            torch._foreach_copy_(self.params, origin)
            return Point(step, loss, grad, direction)

        return WolfeSearch(probe, start, direction, self.group["max_eval"] - self.evaluations).run(step)

    def _propose(self, grad: Tensor) -> tuple[Tensor, Any]:
        """Gives a direction, and the step to try along it."""
        state, lr = self.state, self.group["lr"]
        state["n_iter"] += 1
        if state["n_iter"] == 1:
            state.update(old_dirs=[], old_stps=[], ro=[], H_diag=1)
            return -grad, min(1.0, 1.0 / grad.abs().sum()) * lr
        self._remember(grad - state["prev_flat_grad"], state["d"] * state["t"])
        return self._times_inverse_hessian(-grad), lr

    def _remember(self, change: Tensor, move: Tensor) -> None:
        """Notes how the gradient changed over the last move."""
        curvature = change.dot(move)
        if curvature > _LEAST_CURVATURE:
            for name, item in ("old_dirs", change), ("old_stps", move), ("ro", 1.0 / curvature):
                self.state[name] = [*self.state[name], item][-self.group["history_size"] :]
            self.state["H_diag"] = curvature / change.dot(change)

    def _times_inverse_hessian(self, vector: Tensor) -> Tensor:
        """The two-loop recursion. It overwrites the vector."""
        history = list(zip(self.state["old_dirs"], self.state["old_stps"], self.state["ro"]))
        weights = []
        for change, move, scale in reversed(history):
            weights.append(move.dot(vector) * scale)
            vector.addcmul_(change, weights[-1], value=-1)
        vector.mul_(self.state["H_diag"])
        for change, move, scale in history:
            vector.addcmul_(move, weights.pop() - change.dot(vector) * scale)
        return vector
