"""Downloading a file, or a snapshot of a repository."""

from __future__ import annotations

import os

from huggingface_hub import constants, utils
from huggingface_hub._native import Client

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CACHED_NO_EXIST = object()

# Arguments that describe the caller, or that huggingface_hub has retired.
_IGNORED = {
    *("library_name", "library_version", "user_agent", "tqdm_class"),
    *("resume_download", "local_dir_use_symlinks", "force_filename", "proxies"),
}


def _folder(path: str | os.PathLike[str] | None) -> str | None:
    return os.path.realpath(os.path.expanduser(path)) if path else None


def _token(token: bool | str | None) -> str | None:
    """None leaves the choice to the environment."""
    if token is True and not (token := utils.get_token()):
        raise OSError("token=True asks for a token, but there is none: set HF_TOKEN")
    return "" if token is False else token


def _client(
    repo_id: str,
    *,
    repo_type: str | None = None,
    revision: str | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
    local_dir: str | os.PathLike[str] | None = None,
    force_download: bool = False,
    local_files_only: bool = False,
    token: bool | str | None = None,
    headers: dict[str, str] | None = None,
    endpoint: str | None = None,
    etag_timeout: float | None = None,
    max_workers: int | None = None,
    dry_run: bool = False,
    **others: object,
) -> Any:
    for name in others.keys() - _IGNORED:
        raise TypeError(f"got an unexpected keyword argument '{name}'")
    if dry_run:
        raise NotImplementedError("dry_run is not implemented")
    if etag_timeout is None or "HF_HUB_ETAG_TIMEOUT" in os.environ:
        etag_timeout = constants.HF_HUB_ETAG_TIMEOUT
    return Client(
        repo_id,
        repo_type,
        revision,
        endpoint=endpoint or constants.ENDPOINT,
        cache_dir=_folder(cache_dir or constants.HF_HUB_CACHE),
        local_dir=_folder(local_dir),
        token=_token(token),
        headers=[text for header in (headers or {}).items() for text in header],
        offline=bool(local_files_only or constants.HF_HUB_OFFLINE),
        force=force_download,
        etag_timeout=etag_timeout,
        download_timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
        max_workers=max_workers,
        progress=utils._shows_progress(),
    )


def _name(subfolder: str | None, filename: str) -> str:
    return f"{subfolder}/{filename}" if subfolder else filename


def hf_hub_download(repo_id: str, filename: str, *, subfolder: str | None = None, **options: Any) -> str:
    """Gives the local path of a file, which is downloaded unless the cache has its current version."""
    return _client(repo_id, **options).file(_name(subfolder, filename))


def hf_hub_url(repo_id: str, filename: str, *, subfolder: str | None = None, **options: Any) -> str:
    return _client(repo_id, **options).url(_name(subfolder, filename))


def snapshot_download(
    repo_id: str,
    *,
    allow_patterns: list[str] | str | None = None,
    ignore_patterns: list[str] | str | None = None,
    **options: Any,
) -> str:
    """Gives a folder with the files of one commit."""
    patterns = [[given] if isinstance(given, str) else given for given in (allow_patterns, ignore_patterns)]
    return _client(repo_id, **options).snapshot(*patterns)


def try_to_load_from_cache(
    repo_id: str,
    filename: str,
    cache_dir: str | os.PathLike[str] | None = None,
    revision: str | None = None,
    repo_type: str | None = None,
) -> object:
    """Gives a path, or _CACHED_NO_EXIST for a file that the revision is known to lack, or None."""
    path = _client(repo_id, cache_dir=cache_dir, revision=revision, repo_type=repo_type).cached(filename)
    return _CACHED_NO_EXIST if path == "-" else path or None
