"""The errors of graph capture, in PyTorch's hierarchy."""

from __future__ import annotations

from enum import Enum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from traceback import StackSummary
    from typing import Any, NoReturn

UserErrorType = Enum(
    "UserErrorType",
    "DYNAMIC_CONTROL_FLOW ANTI_PATTERN STANDARD_LIBRARY CONSTRAINT_VIOLATION DYNAMIC_DIM INVALID_INPUT INVALID_OUTPUT "
    "UNSUPPORTED_ALIASED_MUTATED_DYNAMIC_INPUTS",
    module=__name__,
)


def _restore(kind: type[Exception], args: tuple[Any, ...]) -> Exception:
    error = kind.__new__(kind)
    error.args = args
    return error


def _picklable(error: Exception) -> Exception:
    """Gives an exception itself if it survives pickling, and otherwise one with its text."""
    import pickle

    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"{type(error).__name__}: {error}")
    return error


class TorchDynamoException(RuntimeError):
    """The base of the compiler's errors."""

    frame_exec_strategy = None

    def __reduce__(self) -> tuple[Any, ...]:
        # The classes take other arguments than they keep in args, so unpickling must not call them.
        state = dict(vars(self))
        if "inner_exception" in state:
            state["inner_exception"] = _picklable(state["inner_exception"])
        return _restore, (type(self), self.args), state


class _Located(TorchDynamoException):
    skip_frame = logged = False

    def __init__(self, msg: str = "", real_stack: StackSummary | None = None) -> None:
        super().__init__(msg)
        self.msg = msg
        self.real_stack: list[Any] = real_stack or []


class Unsupported(_Located):
    """A function that was compiled with `fullgraph=True` breaks the graph. `gb_type` is the reason's name."""

    category = "unimplemented"

    def __init__(
        self,
        msg: str,
        gb_type: str = "",
        skip_frame: bool = False,
        *,
        case_name: str | None = None,
        real_stack: StackSummary | None = None,
    ) -> None:
        super().__init__(msg, real_stack)
        self.gb_type, self.skip_frame, self.case_name = gb_type, skip_frame, case_name

    def add_to_stats(self, category: str = "unimplemented") -> None:
        from torch._dynamo.utils import counters

        self.category = category
        counters[category][self.msg] += 1

    def remove_from_stats(self) -> None:
        from torch._dynamo.utils import counters

        counts = counters[self.category]
        counts[self.msg] -= 1
        if counts[self.msg] <= 0:
            del counts[self.msg]


class UncapturedHigherOrderOpError(_Located):
    """A function that was compiled with `fullgraph=True` cannot keep a `cond` or a `while_loop` in its graph."""


class CondOpArgsMismatchError(TorchDynamoException):
    """The operands of a compiled `torch.cond` are not what it takes."""


class UserError(_Located):
    """The program is valid in eager mode, but `fullgraph=True` needs it to settle a branch with `torch._check`."""

    def __init__(self, error_type: UserErrorType, msg: str, case_name: str | None = None) -> None:
        super().__init__(msg)
        self.error_type, self.message, self.case_name = error_type, msg, case_name


class TorchRuntimeError(_Located):
    """Under `fullgraph=True`, an operator refuses the sizes or dtypes of its arguments, even in an unused branch."""


class PackageError(TorchDynamoException):
    """Compiled code cannot be kept for later runs, and `config.strict_precompile` is set."""


class ConstraintViolationError(RuntimeError):
    """The program forces a size that `mark_dynamic` has marked."""


class RecompileError(TorchDynamoException):
    """A guard failed while `config.error_on_recompile` was set."""


class FailOnRecompileLimitHit(Exception):
    """A function needs more recompilations than `config.recompile_limit`, and may not run eagerly."""


class InvalidBackend(TorchDynamoException):
    """No back end has this name."""

    def __init__(self, name: str, suggestions: list[str] | None = None) -> None:
        advice = f" Did you mean {' or '.join(map(repr, suggestions))}?" if suggestions else ""
        super().__init__(f"Invalid backend: {name!r}.{advice} See `torch._dynamo.list_backends()` for the others.")
        self.name = name


class ShortenTraceback(TorchDynamoException):
    """An error whose traceback PyTorch trims. Magneto's have no frames of the compiler to drop."""

    def __init__(self, *args: object, first_useful_frame: object = None) -> None:
        super().__init__(*args)
        self.first_useful_frame = None

    def remove_dynamo_frames(self) -> ShortenTraceback:
        return self


class BackendCompilerFailed(ShortenTraceback):
    """A user's back end raised `inner_exception`."""

    def __init__(self, backend_fn: object, inner_exception: Exception, first_useful_frame: object = None) -> None:
        self.backend_name = getattr(backend_fn, "__name__", "?")
        self.inner_exception = inner_exception
        super().__init__(f"backend={self.backend_name!r} raised:\n{type(inner_exception).__name__}: {inner_exception}")


class InternalTorchDynamoError(TorchDynamoException):
    """Magneto failed to record or compile a graph."""


# Nothing raises the rest. They exist so that imports and handlers work.


class RestartAnalysis(TorchDynamoException):
    def __init__(self, *args: object, restart_reason: str | None = None) -> None:
        super().__init__(*args)
        self.restart_reason = restart_reason


class ObservedException(TorchDynamoException):
    def __init__(self, *args: object, real_stack: StackSummary | None = None, **details: object) -> None:
        super().__init__(*args)
        self.real_stack: list[Any] = real_stack or []


class ObservedUserStopIteration(ObservedException):
    @property
    def value(self) -> object:
        return self.args[0] if self.args else None


def _derive(base: type, names: str) -> None:
    for name in names.split():
        globals()[name] = type(name, (base,), {"__module__": __name__})


_derive(_Located, "StepUnsupported")
_derive(
    TorchDynamoException,
    "InfiniteGeneratorError ResetRequired ResumePrologueTracingError SkipFrame "
    "UnknownPropertiesDuringBackwardTrace UnsafeScriptObjectError",
)
_derive(
    RestartAnalysis,
    "AutogradGradRestartAnalysis CompileCollectiveRestartAnalysis RequiresGradRestartAnalysis "
    "SpeculationRestartAnalysis TensorifyScalarRestartAnalysis UnspecializeRestartAnalysis",
)
_derive(
    ObservedException,
    "FakeTensorObservedException ObservedAttributeError ObservedGeneratorExit ObservedLookupError "
    "ObservedNotImplementedError ObservedRuntimeError ObservedTypeError",
)
_derive(globals()["ObservedLookupError"], "ObservedIndexError ObservedKeyError")
_derive(NotImplementedError, "UnhandledDescriptorError")
_derive(RuntimeError, "TritonUnavailableError")


observed_exception_map: dict[type[BaseException], type[ObservedException]] = {
    kind: globals()[f"Observed{kind.__name__}"]
    for kind in (
        AttributeError, GeneratorExit, IndexError, KeyError, LookupError, NotImplementedError, RuntimeError, TypeError,
    )
}  # fmt: skip
observed_exception_map[StopIteration] = ObservedUserStopIteration


def get_dynamo_observed_exception(exc_type: type[Exception]) -> type[ObservedException]:
    if exc_type not in observed_exception_map:
        _derive(ObservedException, name := f"Observed{exc_type.__name__}Error")
        observed_exception_map[exc_type] = globals()[name]
    return observed_exception_map[exc_type]


def unimplemented(
    *, gb_type: str, context: str, explanation: str, hints: list[str], skip_frame: bool = False, **options: Any
) -> NoReturn:
    """Raises Unsupported in PyTorch's form, for back ends that refuse a graph."""
    lines = [gb_type, f"Explanation: {explanation}", *(f"Hint: {hint}" for hint in hints), f"Context: {context}"]
    raise Unsupported("\n  ".join(lines), gb_type, skip_frame) from options.get("from_exc")
