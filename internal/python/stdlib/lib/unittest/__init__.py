"""Tests as methods of classes."""

from ._loading import TestLoader, TestSuite, defaultTestLoader
from ._running import TextTestResult, TextTestRunner, main
from .case import (
    SkipTest,
    TestCase,
    TestResult,
    addModuleCleanup,
    enterModuleContext,
    expectedFailure,
    skip,
    skipIf,
    skipUnless,
)

__all__ = [
    "SkipTest", "TestCase", "TestLoader", "TestResult", "TestSuite", "TextTestResult", "TextTestRunner",
    "addModuleCleanup", "defaultTestLoader", "enterModuleContext", "expectedFailure", "main",
    "skip", "skipIf", "skipUnless",
]  # fmt: skip
