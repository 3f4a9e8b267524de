"""Running tests from the command line, and reporting on them."""

from __future__ import annotations

import sys
import time
from importlib import import_module

from ._loading import TestSuite, defaultTestLoader
from .case import TestResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MARKS = {"ok": ".", "FAIL": "F", "ERROR": "E", "expected failure": "x", "unexpected success": "u"}
_NO_TESTS = 5


class TextTestResult(TestResult):
    def __init__(self, stream: Any, verbosity: int) -> None:
        super().__init__()
        self.stream, self._verbosity = stream, verbosity

    def announce(self, test: Any, outcome: str) -> None:
        if self._verbosity > 0:
            self.stream.write(f"{test} ... {outcome}\n" if self._verbosity > 1 else _MARKS.get(outcome, "s"))
            self.stream.flush()

    def verdict(self) -> str:
        counts = {
            "failures": self.failures,
            "errors": self.errors,
            "skipped": self.skipped,
            "expected failures": self.expectedFailures,
            "unexpected successes": self.unexpectedSuccesses,
        }
        details = ", ".join(f"{name}={len(tests)}" for name, tests in counts.items() if tests)
        word = "FAILED" if not self.wasSuccessful() else "OK" if self.testsRun or self.skipped else "NO TESTS RAN"
        return word + (details and f" ({details})")


class TextTestRunner:
    def __init__(
        self, stream: Any = None, descriptions: bool = True, verbosity: int = 1, failfast: bool = False
    ) -> None:
        self.stream, self.verbosity, self.failfast = stream or sys.stderr, verbosity, failfast

    def run(self, test: Any) -> TextTestResult:
        result, start, rule = TextTestResult(self.stream, self.verbosity), time.perf_counter(), "-" * 70
        result.failfast = self.failfast
        test(result)
        self.stream.write("\n" * (self.verbosity > 0))
        for word, problems in (("ERROR", result.errors), ("FAIL", result.failures)):
            for case, report in problems:
                self.stream.write(f"{'=' * 70}\n{word}: {case}\n{rule}\n{report}\n")
        ran = f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {time.perf_counter() - start:.3f}s"
        self.stream.write(f"{rule}\n{ran}\n\n{result.verdict()}\n")
        return result


def _options(argv: list[str], verbosity: int) -> Any:
    from argparse import ArgumentParser

    parser = ArgumentParser()
    parser.add_argument("tests", nargs="*", help="modules, classes or methods to run")
    parser.add_argument("-v", "--verbose", dest="verbosity", action="store_const", const=2, default=verbosity)
    parser.add_argument("-q", "--quiet", dest="verbosity", action="store_const", const=0, default=verbosity)
    parser.add_argument("-f", "--failfast", action="store_true", help="stop at the first failure")
    parser.add_argument("-k", dest="part", default="", help="run only the tests whose name has this part")
    parser.add_argument("-s", "--start-directory", default=".", help="where to discover tests")
    parser.add_argument("-p", "--pattern", default="test*.py", help="the files to discover")
    return parser.parse_args(argv[1:])


class main:
    def __init__(self, module: Any = "__main__", *, argv: Any = None, exit: bool = True, verbosity: int = 1) -> None:
        options, loader = _options(argv or sys.argv, verbosity), defaultTestLoader
        module = import_module(module) if isinstance(module, str) else module
        if options.tests and options.tests[0] != "discover":
            suite = TestSuite(loader.loadTestsFromName(name, module) for name in options.tests)
        elif module:
            suite = loader.loadTestsFromModule(module)
        else:
            suite = loader.discover([*options.tests[1:], options.start_directory][0], options.pattern)
        suite = TestSuite(case for case in suite._cases() if options.part in case.id())
        self.result = TextTestRunner(verbosity=options.verbosity, failfast=options.failfast).run(suite)
        if exit:
            sys.exit(_NO_TESTS if self.result.verdict() == "NO TESTS RAN" else not self.result.wasSuccessful())
