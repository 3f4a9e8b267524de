"""The assert methods of a test case."""

from __future__ import annotations

import operator
import re
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn, Self


def show(value: object) -> str:
    try:
        return repr(value)
    except Exception:
        return object.__repr__(value)


def _relation(holds: Callable[[Any, Any], object], complaint: str) -> Any:
    def check(self: Assertions, first: Any, second: Any, msg: Any = None) -> None:
        if not holds(first, second):
            self._refuse(complaint.format(show(first), show(second)), msg)

    return check


def _quality(holds: Callable[[Any], object], complaint: str) -> Any:
    def check(self: Assertions, expr: Any, msg: Any = None) -> None:
        if not holds(expr):
            self._refuse(complaint.format(show(expr)), msg)

    return check


def _same_counts(first: Iterable[Any], second: Iterable[Any]) -> bool:
    a, b = list(first), list(second)
    return len(a) == len(b) and all(a.count(item) == b.count(item) for item in a)


def _is_close(first: Any, second: Any, places: int | None, delta: Any) -> bool:
    if first == second:
        return True
    distance = abs(first - second)
    return round(distance, 7 if places is None else places) == 0 if delta is None else distance <= delta


class _Expectation:
    """A block that must raise, or warn of, one of some classes."""

    def __init__(self, case: Assertions, expected: Any, pattern: Any) -> None:
        self._case, self.expected, self._pattern, self._culprit = case, expected, pattern, ""

    def apply(self, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        self.msg = None if args else keywords.get("msg")
        if not args:
            return self
        self._culprit = f" by {getattr(args[0], '__name__', args[0])}"
        with self:
            args[0](*args[1:], **keywords)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if error is None:
            self._miss("raised")
        if not isinstance(error, self.expected):
            return False
        self.exception = error
        if not self._fits(error):
            self._case._refuse(
                f'"{getattr(self._pattern, "pattern", self._pattern)}" does not match "{error}"', self.msg
            )
        return True

    def _fits(self, error: BaseException) -> bool:
        return self._pattern is None or re.search(self._pattern, str(error)) is not None

    def _miss(self, verb: str) -> NoReturn:
        self._case._refuse(f"{getattr(self.expected, '__name__', self.expected)} not {verb}{self._culprit}", self.msg)


class _WarningExpectation(_Expectation):
    def __enter__(self) -> Self:
        self._catcher = warnings.catch_warnings(record=True)
        self.warnings: Any = self._catcher.__enter__()
        warnings.simplefilter("always")
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> Any:
        self._catcher.__exit__(kind, error, traceback)
        for found in self.warnings:
            if isinstance(found.message, self.expected) and self._fits(found.message):
                self.warning, self.filename, self.lineno = found.message, found.filename, found.lineno
                return
        if error is None:
            self._miss("triggered")


class Assertions:
    failureException: type[BaseException] = AssertionError
    longMessage, maxDiff = True, 640

    def fail(self, msg: Any = None) -> NoReturn:
        raise self.failureException(msg)

    def _formatMessage(self, msg: Any, complaint: str) -> str:
        return complaint if msg is None else f"{complaint} : {msg}" if self.longMessage else msg

    def _refuse(self, complaint: str, msg: Any) -> NoReturn:
        self.fail(self._formatMessage(msg, complaint))

    assertTrue = _quality(bool, "{} is not true")
    assertFalse = _quality(operator.not_, "{} is not false")
    assertIsNone = _quality(lambda value: value is None, "{} is not None")
    assertIsNotNone = _quality(lambda value: value is not None, "unexpectedly None")

    assertEqual = _relation(operator.eq, "{} != {}")
    assertListEqual = assertTupleEqual = assertDictEqual = assertSetEqual = assertMultiLineEqual = assertEqual
    assertNotEqual = _relation(operator.ne, "{} == {}")
    assertSequenceEqual = _relation(lambda a, b: list(a) == list(b), "Sequences differ: {} != {}")
    assertCountEqual = _relation(_same_counts, "Element counts were not equal: {} and {}")
    assertIs = _relation(operator.is_, "{} is not {}")
    assertIsNot = _relation(operator.is_not, "unexpectedly identical: {}")
    assertIn = _relation(lambda a, b: a in b, "{} not found in {}")
    assertNotIn = _relation(lambda a, b: a not in b, "{} unexpectedly found in {}")
    assertIsInstance = _relation(isinstance, "{} is not an instance of {}")
    assertNotIsInstance = _relation(lambda a, b: not isinstance(a, b), "{} is an instance of {}")
    assertLess = _relation(operator.lt, "{} not less than {}")
    assertLessEqual = _relation(operator.le, "{} not less than or equal to {}")
    assertGreater = _relation(operator.gt, "{} not greater than {}")
    assertGreaterEqual = _relation(operator.ge, "{} not greater than or equal to {}")
    assertRegex = _relation(lambda text, regex: re.search(regex, text), "Regex didn't match: {1} not found in {0}")
    assertNotRegex = _relation(lambda text, regex: not re.search(regex, text), "Regex matched: {1} in {0}")

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        if not _is_close(first, second, places, delta):
            margin = f"{7 if places is None else places} places" if delta is None else f"{delta!r} delta"
            self._refuse(f"{first!r} != {second!r} within {margin} ({abs(first - second)!r} difference)", msg)

    def assertNotAlmostEqual(self, a: Any, b: Any, places: Any = None, msg: Any = None, delta: Any = None) -> None:
        if _is_close(a, b, places, delta):
            self._refuse(f"{a!r} == {b!r} within the margin", msg)

    def assertRaises(self, expected_exception: Any, *call: Any, **keywords: Any) -> Any:
        return _Expectation(self, expected_exception, None).apply(call, keywords)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *call: Any, **keywords: Any) -> Any:
        return _Expectation(self, expected_exception, expected_regex).apply(call, keywords)

    def assertWarns(self, expected_warning: Any, *call: Any, **keywords: Any) -> Any:
        return _WarningExpectation(self, expected_warning, None).apply(call, keywords)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *call: Any, **keywords: Any) -> Any:
        return _WarningExpectation(self, expected_warning, expected_regex).apply(call, keywords)
