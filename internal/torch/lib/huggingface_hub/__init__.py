"""Downloads from the Hugging Face Hub, into the cache that the package of this name keeps."""

from _unavailable import placeholders

from huggingface_hub import constants as constants
from huggingface_hub import errors as errors
from huggingface_hub import utils as utils
from huggingface_hub.file_download import _CACHED_NO_EXIST as _CACHED_NO_EXIST
from huggingface_hub.file_download import hf_hub_download as hf_hub_download
from huggingface_hub.file_download import hf_hub_url as hf_hub_url
from huggingface_hub.file_download import snapshot_download as snapshot_download
from huggingface_hub.file_download import try_to_load_from_cache as try_to_load_from_cache
from huggingface_hub.hf_api import HfApi as HfApi
from huggingface_hub.utils import get_token as get_token

__version__ = "1.32.0"

_api = HfApi()
model_info, repo_info, list_repo_files = _api.model_info, _api.repo_info, _api.list_repo_files

__getattr__ = placeholders(__name__, utils.ONLY_DOWNLOADS)
