"""The names of signals, and a record of handlers. Signals belong to the host process, so none is called."""

from __future__ import annotations

from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Signals(IntEnum):
    SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE = range(1, 9)
    SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM = range(9, 16)
    SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP = range(17, 21)
    SIGWINCH = 28


class Handlers(IntEnum):
    SIG_DFL, SIG_IGN = range(2)


globals().update({**Signals.__members__, **Handlers.__members__})


def default_int_handler(signalnum: int, frame: Any, /) -> NoReturn:
    raise KeyboardInterrupt


_handlers: dict[int, Any] = {Signals.SIGINT: default_int_handler}


def getsignal(signalnum: int, /) -> Any:
    return _handlers.get(Signals(signalnum), Handlers.SIG_DFL)


def signal(signalnum: int, handler: Any, /) -> Any:
    previous, _handlers[signalnum] = getsignal(signalnum), handler
    return previous
