"""The meaning of the bits in a file's mode."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)
S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK = (kind << 12 for kind in (1, 2, 4, 6, 8, 10, 12))
S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP, S_IXUSR, S_IWUSR, S_IRUSR = (1 << bit for bit in range(9))
S_IRWXO, S_IRWXG, S_IRWXU = 0o7, 0o70, 0o700
S_IEXEC, S_IWRITE, S_IREAD = S_IXUSR, S_IWUSR, S_IRUSR


def S_IMODE(mode: int, /) -> int:
    return mode & 0o7777


def S_IFMT(mode: int, /) -> int:
    return mode & 0o170000


def _is_of(kind: int) -> Callable[[int], bool]:
    return lambda mode: S_IFMT(mode) == kind


S_ISFIFO, S_ISCHR, S_ISDIR, S_ISBLK = map(_is_of, (S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK))
S_ISREG, S_ISLNK, S_ISSOCK = map(_is_of, (S_IFREG, S_IFLNK, S_IFSOCK))
