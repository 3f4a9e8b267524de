"""Finding tests, and running them in groups."""

from __future__ import annotations

import os
import sys
from fnmatch import fnmatch
from importlib import import_module
from itertools import groupby

from .case import TestCase, TestResult, doModuleCleanups

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


class TestSuite:
    def __init__(self, tests: Iterable[Any] = ()) -> None:
        self._tests = list(tests)
        self.addTest, self.addTests = self._tests.append, self._tests.extend

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def _cases(self) -> list[Any]:
        return [case for test in self for case in (test._cases() if isinstance(test, TestSuite) else [test])]

    def countTestCases(self) -> int:
        return len(self._cases())

    def run(self, result: TestResult) -> TestResult:
        for name, cases in groupby(self._cases(), lambda case: type(case).__module__):
            module = sys.modules.get(name)
            if _fixture(result, module, "setUpModule"):
                for cls, members in groupby(cases, type):
                    _run_class(result, cls, members)
                _fixture(result, module, "tearDownModule")
            result.attempt(f"tearDownModule ({name})", doModuleCleanups)
        return result

    __call__ = run


def _fixture(result: TestResult, owner: Any, name: str) -> bool:
    if not hasattr(owner, name) or getattr(owner, "__unittest_skip__", False):
        return True
    return result.attempt(f"{name} ({owner.__name__})", getattr(owner, name))


def _run_class(result: TestResult, cls: type, cases: Iterable[TestCase]) -> None:
    if _fixture(result, cls, "setUpClass"):
        for case in cases:
            if result.wasSuccessful() or not result.failfast:
                case(result)
        _fixture(result, cls, "tearDownClass")
    _fixture(result, cls, "doClassCleanups")


def _is_case_class(found: object) -> bool:
    return isinstance(found, type) and issubclass(found, TestCase)


class TestLoader:
    testMethodPrefix = "test"

    def getTestCaseNames(self, cls: Any) -> list[str]:
        return [name for name in dir(cls) if name.startswith(self.testMethodPrefix) and callable(getattr(cls, name))]

    def loadTestsFromTestCase(self, cls: Any) -> TestSuite:
        return TestSuite(map(cls, self.getTestCaseNames(cls)))

    def loadTestsFromModule(self, module: Any) -> TestSuite:
        classes = filter(_is_case_class, (getattr(module, name) for name in dir(module)))
        suite = TestSuite(map(self.loadTestsFromTestCase, classes))
        return module.load_tests(self, suite, None) if hasattr(module, "load_tests") else suite

    def loadTestsFromName(self, name: str, module: Any = None) -> TestSuite:
        from pkgutil import resolve_name

        name = f"{module.__name__}.{name}" if module else name.removesuffix(".py").replace(os.sep, ".")
        if isinstance(found := resolve_name(name), type(sys)):
            return self.loadTestsFromModule(found)
        if _is_case_class(found):
            return self.loadTestsFromTestCase(found)
        owner, _, method = name.rpartition(".")
        return TestSuite([resolve_name(owner)(method)])

    def discover(self, start_dir: str, pattern: str = "test*.py") -> TestSuite:
        from pkgutil import walk_packages

        sys.path.insert(0, os.path.abspath(start_dir))
        names = [info.name for info in walk_packages([start_dir])]
        wanted = (name for name in names if fnmatch(name.rpartition(".")[2] + ".py", pattern))
        return TestSuite(self.loadTestsFromModule(import_module(name)) for name in wanted)


defaultTestLoader = TestLoader()
