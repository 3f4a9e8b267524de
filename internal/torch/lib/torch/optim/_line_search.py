"""A search along a direction for a step that meets the strong Wolfe conditions (Nocedal and Wright, section 3.5)."""

from __future__ import annotations

from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_DECREASE = 1e-4
_CURVATURE = 0.9
_SHORTEST_MOVE = 1e-9


class Point:
    """The loss and its gradient at some step along a direction."""

    def __init__(self, step: Any, loss: float, grad: Tensor, direction: Tensor) -> None:
        self.step, self.loss, self.grad = step, loss, grad
        self.slope = grad.dot(direction)


def _cubic_minimum(a: Point, b: Point, lowest: Any, highest: Any) -> Any:
    """Finds, within bounds, the minimum of the cubic that has both points' losses and slopes."""
    left, right = (a, b) if a.step <= b.step else (b, a)
    bend = left.slope + right.slope - 3 * (left.loss - right.loss) / (left.step - right.step)
    discriminant = bend**2 - left.slope * right.slope
    if not discriminant >= 0:
        return (lowest + highest) / 2
    root = discriminant.sqrt()
    part = (right.slope + root - bend) / (right.slope - left.slope + 2 * root)
    return min(max(right.step - (right.step - left.step) * part, lowest), highest)


class WolfeSearch:
    """Lengthens the step until two points bracket a good one, and then narrows the bracket."""

    def __init__(self, probe: Callable[[Any], Point], start: Point, direction: Tensor, retries: int) -> None:
        self.probe, self.start, self.retries = probe, start, retries
        self.reach = direction.abs().max()
        self.attempts = 0

    def _retry(self, step: Any) -> Point:
        self.attempts += 1
        return self.probe(step)

    def _falls_too_little(self, point: Point) -> bool:
        return bool(point.loss > self.start.loss + _DECREASE * point.step * self.start.slope)

    def _is_flat(self, point: Point) -> bool:
        return bool(abs(point.slope) <= -_CURVATURE * self.start.slope)

    def run(self, step: Any) -> Point:
        near, far = self.start, self.probe(step)
        while self.attempts < self.retries:
            if self._falls_too_little(far) or (self.attempts > 1 and far.loss >= near.loss):
                return self._narrow(near, far)
            if self._is_flat(far):
                return far
            if far.slope >= 0:
                return self._narrow(near, far)
            step = _cubic_minimum(near, far, far.step + 0.01 * (far.step - near.step), far.step * 10)
            near, far = far, self._retry(step)
        return self.start if self.start.loss <= far.loss else far

    def _narrow(self, a: Point, b: Point) -> Point:
        best, other = (a, b) if a.loss <= b.loss else (b, a)
        stalled = False
        while self.attempts < self.retries and abs(other.step - best.step) * self.reach >= _SHORTEST_MOVE:
            step, stalled = _step_between(best, other, stalled)
            point = self._retry(step)
            if self._falls_too_little(point) or point.loss >= best.loss:
                best, other = (best, point) if best.loss <= point.loss else (point, best)
            elif self._is_flat(point):
                return point
            elif point.slope * (other.step - best.step) >= 0:
                best, other = point, best
            else:
                best = point
        return best


def _step_between(a: Point, b: Point, stalled: bool) -> tuple[Any, bool]:
    """Chooses the next step. It may lie close to an end of the bracket, but not twice in a row."""
    low, high = min(a.step, b.step), max(a.step, b.step)
    step, margin = _cubic_minimum(a, b, low, high), 0.1 * (high - low)
    if not min(high - step, step - low) < margin:
        return step, False
    if not stalled and low < step < high:
        return step, True
    return (high - margin if high - step < step - low else low + margin), False
