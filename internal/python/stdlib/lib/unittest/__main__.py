"""The command that finds and runs tests."""

from ._running import main

main(None)
