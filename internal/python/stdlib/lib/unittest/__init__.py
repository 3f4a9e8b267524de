"""Tests as methods of classes."""

from ._loading import TestLoader, TestSuite, defaultTestLoader
from ._running import TextTestResult, TextTestRunner, main
from .case import SkipTest, TestCase, TestResult, expectedFailure, skip, skipIf, skipUnless

__all__ = [
    "SkipTest", "TestCase", "TestLoader", "TestResult", "TestSuite", "TextTestResult", "TextTestRunner",
    "defaultTestLoader", "expectedFailure", "main", "skip", "skipIf", "skipUnless",
]  # fmt: skip
