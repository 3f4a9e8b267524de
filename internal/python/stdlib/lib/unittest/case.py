"""One test, with what prepares for it and cleans up after it."""

from __future__ import annotations

import traceback
from contextlib import contextmanager

from ._assertions import Assertions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn


class SkipTest(Exception):
    pass


def skip(reason: Any) -> Any:
    def mark(test: Any) -> Any:
        test.__unittest_skip__, test.__unittest_skip_why__ = True, reason if isinstance(reason, str) else ""
        return test

    return mark(reason) if callable(reason) else mark


def skipIf(condition: object, reason: str) -> Any:
    return skip(reason) if condition else lambda test: test


def skipUnless(condition: object, reason: str) -> Any:
    return skipIf(not condition, reason)


def expectedFailure(test: Any) -> Any:
    test.__unittest_expecting_failure__ = True
    return test


_module_cleanups: list[Any] = []


def addModuleCleanup(function: Callable[..., object], /, *args: Any, **keywords: Any) -> None:
    _module_cleanups.append(lambda: function(*args, **keywords))


def enterModuleContext(cm: Any) -> Any:
    entered = cm.__enter__()
    addModuleCleanup(cm.__exit__, None, None, None)
    return entered


def doModuleCleanups() -> None:
    _run_all(_module_cleanups, lambda call: call())


class TestResult:
    def __init__(self) -> None:
        self.testsRun, self.failfast = 0, False
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def announce(self, test: Any, outcome: str) -> None:
        """Learn how a test ended, in the words of a verbose report."""

    def add_problem(self, test: Any, error: BaseException) -> None:
        if isinstance(error, SkipTest):
            self.skipped.append((test, str(error)))
            return self.announce(test, f"skipped {str(error)!r}")
        is_failure = isinstance(error, AssertionError)
        (self.failures if is_failure else self.errors).append((test, _describe(error)))
        self.announce(test, "FAIL" if is_failure else "ERROR")

    def attempt(self, test: Any, step: Callable[[], object]) -> bool:
        """Run a step, and report whether it raised nothing."""
        try:
            step()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.add_problem(test, error)
            return False
        return True


def _describe(error: BaseException) -> str:
    return "".join(entry for entry in traceback.format_exception(error) if "<embedded>/unittest/" not in entry)


def _run_all(calls: list[Any], attempt: Callable[[Callable[[], object]], object]) -> None:
    while calls:
        attempt(calls.pop())


class TestCase(Assertions):
    _class_cleanups: list[Any] = []

    def __init__(self, methodName: str = "runTest") -> None:
        self._testMethodName = methodName
        self._cleanups: list[Any] = []

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls._class_cleanups = []

    def setUp(self) -> None:
        """Prepare for each test."""

    def tearDown(self) -> None:
        """Clean up after each test."""

    @classmethod
    def setUpClass(cls) -> None:
        """Prepare for the tests of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Clean up after the tests of the class."""

    def addCleanup(self, function: Callable[..., object], /, *args: Any, **keywords: Any) -> None:
        self._cleanups.append(lambda: function(*args, **keywords))

    @classmethod
    def addClassCleanup(cls, function: Callable[..., object], /, *args: Any, **keywords: Any) -> None:
        cls._class_cleanups.append(lambda: function(*args, **keywords))

    @classmethod
    def doClassCleanups(cls) -> None:
        _run_all(cls._class_cleanups, lambda call: call())

    def enterContext(self, cm: Any) -> Any:
        entered = cm.__enter__()
        self.addCleanup(cm.__exit__, None, None, None)
        return entered

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    @contextmanager
    def subTest(self, msg: Any = None, **params: Any) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._result is None:
                raise
            label = ", ".join(f"{name}={value!r}" for name, value in params.items())
            self._result.add_problem(f"{self}{'' if msg is None else f' [{msg}]'}{label and f' ({label})'}", error)

    _result: TestResult | None = None

    def id(self) -> str:
        return f"{type(self).__module__}.{type(self).__qualname__}.{self._testMethodName}"

    def __str__(self) -> str:
        return f"{self._testMethodName} ({self.id()})"

    def countTestCases(self) -> int:
        return 1

    def _marked(self, mark: str) -> Any:
        return getattr(self, mark, None) or getattr(getattr(self, self._testMethodName), mark, None)

    def _run_steps(self, result: TestResult) -> None:
        self._result = result
        if result.attempt(self, self.setUp):
            result.attempt(self, getattr(self, self._testMethodName))
            result.attempt(self, self.tearDown)
        _run_all(self._cleanups, lambda call: result.attempt(self, call))

    def _run_expecting_failure(self, result: TestResult) -> None:
        self._run_steps(inner := TestResult())
        if inner.wasSuccessful():
            result.unexpectedSuccesses.append(self)
        result.expectedFailures += (inner.failures + inner.errors)[:1]
        result.announce(self, "unexpected success" if inner.wasSuccessful() else "expected failure")

    def run(self, result: TestResult | None = None) -> TestResult:
        result = result or TestResult()
        result.testsRun += 1
        problems = len(result.failures) + len(result.errors) + len(result.skipped)
        if self._marked("__unittest_skip__"):
            result.add_problem(self, SkipTest(self._marked("__unittest_skip_why__") or ""))
        elif self._marked("__unittest_expecting_failure__"):
            self._run_expecting_failure(result)
        else:
            self._run_steps(result)
            if problems == len(result.failures) + len(result.errors) + len(result.skipped):
                result.announce(self, "ok")
        return result

    def __call__(self, result: TestResult | None = None) -> TestResult:
        return self.run(result)
