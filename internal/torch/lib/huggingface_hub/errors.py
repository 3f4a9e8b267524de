"""The exceptions of a download."""

from __future__ import annotations

from types import SimpleNamespace


class HFValidationError(ValueError):
    """A name that the hub does not allow."""


class FileMetadataError(OSError):
    """An answer that is not a hub's."""


class OfflineModeIsEnabled(ConnectionError):
    """Programs catch it, though a download in offline mode raises LocalEntryNotFoundError."""


class HfHubHTTPError(OSError):
    """The hub's refusal. Its response has the status_code."""

    response: SimpleNamespace


class RepositoryNotFoundError(HfHubHTTPError):
    """A repository that does not exist, or is private."""


class GatedRepoError(RepositoryNotFoundError):
    """A repository whose owner must grant access."""


class RevisionNotFoundError(HfHubHTTPError):
    """A branch, tag or commit that the repository lacks."""


class EntryNotFoundError(Exception):
    """A file that cannot be had."""


class RemoteEntryNotFoundError(HfHubHTTPError, EntryNotFoundError):
    """A file that the repository lacks."""


class LocalEntryNotFoundError(FileNotFoundError, EntryNotFoundError):
    """A file that is not in the cache, while the hub cannot be asked."""


def _raise(kind: str, message: str, status: int) -> None:
    error = globals().get(kind, ConnectionError)(message)
    if status:
        error.response = SimpleNamespace(status_code=status)
    raise error
