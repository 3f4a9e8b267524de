"""Paths with drives, shares and either kind of slash. This is os.path on Windows."""

from __future__ import annotations

from posix import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .genericpath import Path, Syntax
else:
    from genericpath import Syntax


def _drive_length(unified: str) -> int:
    if unified.startswith("\\\\"):
        # A server and its share, or a device: \\host\share, \\?\C: and \\?\UNC\host\share.
        parts = 6 if unified.upper().startswith("\\\\?\\UNC\\") else 4
        return len("\\".join(unified.split("\\")[:parts]))
    return 2 if unified[1:2] == ":" and unified[0] != "\\" else 0


class _Windows(Syntax):
    sep, altsep, pathsep, devnull, defpath = "\\", "/", ";", "nul", "."
    _home_variable, _variable_pattern = "USERPROFILE", r"\$(\w+)|\$\{([^}]*)\}|%([^%]+)%"

    def splitroot(self, path: Path) -> tuple[str, str, str]:
        text, unified = fspath(path), self._unify(path)
        drive = _drive_length(unified)
        rest = drive + unified.startswith("\\", drive)
        return text[:drive], text[drive:rest], text[rest:]

    def isabs(self, path: Path) -> bool:
        unified = self._unify(path)
        return unified.startswith("\\\\") or unified[1:3] == ":\\"

    def normcase(self, path: Path) -> str:
        return self._unify(path).lower()

    def join(self, first: Path, *others: Path) -> str:
        separators = ("\\", "/")
        drive, root, rest = self.splitroot(first)
        for next_drive, next_root, next_rest in map(self.splitroot, others):
            if next_root or next_drive and next_drive.lower() != drive.lower():
                root, rest = next_root, ""
            elif rest and not rest.endswith(separators):
                rest += "\\"
            drive, rest = next_drive or drive, rest + next_rest

        is_bare_share = drive and not root and not drive.endswith((":", *separators))
        return drive + ("\\" if is_bare_share and rest else root) + rest


_Windows()._export(globals())
