"""Runs against a hub that has owner/model."""

import os
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError, RevisionNotFoundError
from huggingface_hub.utils import EntryNotFoundError, RepositoryNotFoundError
from tokenizers import Tokenizer

REPO = "owner/model"


def failure(kind, *args, **options):
    try:
        hub.hf_hub_download(*args, **options)
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def refused():
    failure(PermissionError, REPO, "config.json")


def online():
    assert hub.try_to_load_from_cache(REPO, "config.json") is None
    failure(LocalEntryNotFoundError, REPO, "config.json", local_files_only=True)
    path = hub.hf_hub_download(repo_id=REPO, filename="model.bin", subfolder="onnx", library_name="timm")
    assert Path(path).read_text() == "weights"
    assert hub.hf_hub_url(REPO, "a b", revision="refs/pr/1").endswith("/owner/model/resolve/refs%2Fpr%2F1/a%20b")

    assert failure(EntryNotFoundError, REPO, "absent").response.status_code == 404
    assert hub.try_to_load_from_cache(REPO, "absent") is hub._CACHED_NO_EXIST
    failure(RepositoryNotFoundError, "owner/other", "config.json")
    failure(RevisionNotFoundError, REPO, "config.json", revision="v2")
    failure(HFValidationError, "/a/folder", "config.json")

    folder = hub.snapshot_download(REPO, allow_patterns="*.json", ignore_patterns=["tok*"])
    assert sorted(os.listdir(folder)) == ["config.json", "onnx"]
    assert os.path.basename(folder) == hub.model_info(REPO).sha
    local = Path(os.environ["HF_HOME"], "mes modèles")
    hub.snapshot_download(REPO, local_dir=local)
    assert (local / "onnx/model.bin").read_text() == "weights" and not (local / "config.json").is_symlink()
    assert Tokenizer.from_pretrained(REPO).get_vocab_size() == 300


def cached():
    assert Path(hub.hf_hub_download(REPO, "config.json")).read_text() == "{}"
