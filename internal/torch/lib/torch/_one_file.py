"""Models that come as one file, with their program: what torch.export.load and torch.jit.load share."""

from __future__ import annotations

from torch import _C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(f: Any) -> Any:
    """Gives the module in a .pt2 or a TorchScript archive, whichever the file is, on the CPU."""
    with _C._open_model(f, "any") as archive:
        if archive.is_exported:
            from torch.export import ExportedProgram

            return ExportedProgram(archive).module()

        from torch.jit._archive import read

        return read(archive, "cpu")


def run(archive: Any, source: str, **namespace: Any) -> dict[str, Any]:
    """Runs the Python that an archive's program was translated to, and gives what that defines."""
    try:
        exec(compile(source, "<stored program>", "exec"), namespace)
    except NotImplementedError as error:
        raise NotImplementedError(f"{archive.label}: {error}") from None
    except (SyntaxError, NameError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise damaged(archive, f"its program is not valid ({error})") from error
    return namespace


def damaged(archive: Any, cause: str) -> RuntimeError:
    return RuntimeError(f"{archive.label}: the file is damaged: {cause}")
