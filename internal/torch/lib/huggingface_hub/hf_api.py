"""What the hub says of a repository."""

from __future__ import annotations

from types import SimpleNamespace

from _unavailable import placeholders

from huggingface_hub import file_download
from huggingface_hub.utils import ONLY_DOWNLOADS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class HfApi:
    def __init__(self, endpoint: str | None = None, token: bool | str | None = None, **options: Any) -> None:
        self._options = {"endpoint": endpoint, "token": token, **options}

    def _with(self, options: dict[str, Any]) -> dict[str, Any]:
        return self._options | {name: value for name, value in options.items() if value is not None}

    def hf_hub_download(self, repo_id: str, filename: str, **options: Any) -> str:
        return file_download.hf_hub_download(repo_id, filename, **self._with(options))

    def snapshot_download(self, repo_id: str, **options: Any) -> str:
        return file_download.snapshot_download(repo_id, **self._with(options))

    def repo_info(self, repo_id: str, **options: Any) -> SimpleNamespace:
        """The fields of the hub's answer, such as id, sha, tags and siblings."""
        import json

        fields = json.loads(file_download._client(repo_id, **self._with(options)).info())
        fields["siblings"] = [SimpleNamespace(**file) for file in fields.get("siblings") or ()]
        return SimpleNamespace(**fields)

    model_info = repo_info

    def list_repo_files(self, repo_id: str, **options: Any) -> list[str]:
        return [file.rfilename for file in self.repo_info(repo_id, **options).siblings]

    def __getattr__(self, name: str) -> Any:
        return placeholders("huggingface_hub.HfApi", ONLY_DOWNLOADS)(name)
