"""Running other programs. A runtime whose files are confined cannot."""

from __future__ import annotations

import errno
import io
import os
import shutil
import sys
import threading

from _process import start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

PIPE, STDOUT, DEVNULL = -1, -2, -3


class SubprocessError(Exception):
    pass


class CalledProcessError(SubprocessError):
    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        self.returncode, self.cmd, self.output, self.stdout, self.stderr = returncode, cmd, output, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' returned non-zero exit status {self.returncode}."


class TimeoutExpired(SubprocessError):
    def __init__(self, cmd: Any, timeout: Any, output: Any = None, stderr: Any = None) -> None:
        self.cmd, self.timeout, self.output, self.stdout, self.stderr = cmd, timeout, output, output, stderr

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"CompletedProcess({', '.join(shown)})"


_SHELL = ("cmd", "/c") if os.name == "nt" else ("/bin/sh", "-c")


def _stream_number(choice: Any, own: int) -> int:
    return own if choice is None else choice if isinstance(choice, int) else choice.fileno()


def _find_program(name: str, environment: Any) -> str:
    found = name if os.path.dirname(name) else shutil.which(name, path=environment.get("PATH", os.defpath))
    if found is None:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return found


class Popen:
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(
        self,
        args: Any,
        bufsize: int = -1,
        executable: Any = None,
        stdin: Any = None,
        stdout: Any = None,
        stderr: Any = None,
        *,
        close_fds: bool = True,
        shell: bool = False,
        cwd: Any = None,
        env: Any = None,
        universal_newlines: bool | None = None,
        text: bool | None = None,
        encoding: str | None = None,
        errors: str | None = None,
    ) -> None:
        argv = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
        argv = [*_SHELL, *argv] if shell else argv
        env = os.environ if env is None else env
        streams = [_stream_number(choice, own) for own, choice in enumerate((stdin, stdout, stderr))]
        sys.stdout.flush()
        program = _find_program(os.fsdecode(executable or argv[0]), env)
        self._process = start(program, argv, [f"{name}={value}" for name, value in env.items()], cwd or ".", *streams)
        is_text = text or universal_newlines or encoding or errors
        self.stdin, self.stdout, self.stderr = (
            io.TextIOWrapper(pipe, encoding, errors) if pipe and is_text else pipe for pipe in self._process.pipes
        )
        self.args, self.pid = args, self._process.pid
        self.returncode: Any = None
        self._outputs: list[Any] = [None, None]
        self._carriers: list[threading.Thread] = []

    def poll(self) -> int | None:
        self.returncode = self._process.wait(0)
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        self.returncode = self._process.wait(-1 if timeout is None else max(timeout, 0))
        if self.returncode is None:
            raise TimeoutExpired(self.args, timeout)
        return self.returncode

    def _carry(self, stream: Any, data: Any, index: int) -> None:
        """Feed or drain one pipe. Each has a thread, so that a full one cannot block the others."""
        try:
            if stream is not self.stdin:
                self._outputs[index - 1] = stream.read()
            elif data:
                stream.write(data)
            stream.close()
        except BrokenPipeError:
            pass  # the child did not want all of its input

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        for index, stream in enumerate(() if self._carriers else (self.stdin, self.stdout, self.stderr)):
            if stream:
                self._carriers.append(threading.Thread(target=self._carry, args=(stream, input, index), daemon=True))
                self._carriers[-1].start()
        self.wait(timeout)
        for carrier in self._carriers:
            carrier.join()
        return self._outputs[0], self._outputs[1]

    def send_signal(self, sig: int) -> None:
        self._process.signal(sig)

    def terminate(self) -> None:
        self.send_signal(15)

    def kill(self) -> None:
        self.send_signal(9)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        for stream in filter(None, (self.stdin, self.stdout, self.stderr)):
            stream.close()
        self.wait()


def run(
    args: Any, *, input: Any = None, capture_output: bool = False, timeout: Any = None, check: bool = False, **rest: Any
) -> CompletedProcess:
    if input is not None:
        rest["stdin"] = PIPE
    if capture_output:
        rest.update(stdout=PIPE, stderr=PIPE)
    with Popen(args, **rest) as process:
        try:
            outputs = process.communicate(input, timeout)
        except BaseException:
            process.kill()
            process.communicate()
            raise
    completed = CompletedProcess(args, process.returncode, *outputs)
    if check:
        completed.check_returncode()
    return completed


def call(args: Any, **options: Any) -> int:
    return run(args, **options).returncode


def check_call(args: Any, **options: Any) -> int:
    return call(args, check=True, **options)


def check_output(args: Any, **options: Any) -> Any:
    return run(args, stdout=PIPE, check=True, **options).stdout


def getstatusoutput(cmd: str) -> tuple[int, str]:
    completed = run(cmd, shell=True, text=True, stdout=PIPE, stderr=STDOUT)
    return completed.returncode, completed.stdout.removesuffix("\n")


def getoutput(cmd: str) -> str:
    return getstatusoutput(cmd)[1]
