"""Why a name could not be fetched from the Hub, found out in seconds."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import (
    GatedRepoError,
    HfHubHTTPError,
    HFValidationError,
    RepositoryNotFoundError,
    RevisionNotFoundError,
)
from huggingface_hub.utils import httpx

_SECONDS_TO_CONNECT = 5


def outage(name: str | os.PathLike, hub_options: Mapping[str, Any]) -> str | None:
    """Why only the cache can answer, if so. A download would try again for half a minute, for each file."""
    if Path(name).exists():
        return None
    timeout: Any = httpx.Timeout(constants.HF_HUB_ETAG_TIMEOUT, connect=_SECONDS_TO_CONNECT)
    try:
        url = hf_hub_url(str(name), "config.json", revision=hub_options.get("revision"))
        if constants.is_offline_mode() or hub_options.get("local_files_only"):
            return "HF_HUB_OFFLINE is set" if constants.is_offline_mode() else "local_files_only is set"
        get_hf_file_metadata(url, token=hub_options.get("token"), timeout=timeout)
    except httpx.TransportError as error:
        return f"the Hub could not be reached ({error})"
    except HfHubHTTPError as error:
        if (status := error.response.status_code) >= 500:
            return f"the Hub answered with the error {status}"
    except HFValidationError:
        pass
    return None


def commit_of(name: str | os.PathLike, hub_options: Mapping[str, Any]) -> str | None:
    """The commit that a Hub id now stands for. None if it cannot be fetched: loading it will tell why."""
    options = {key: value for key, value in hub_options.items() if key != "proxies"}
    options["local_files_only"] = bool(outage(name, hub_options))
    with suppress(OSError, ValueError, httpx.HTTPError):
        parts = Path(hf_hub_download(str(name), "config.json", **options)).parts
        return parts[-parts[::-1].index("snapshots")]
    return None


def cause_of(error: Exception, hub_options: Mapping[str, Any]) -> str:
    """transformers raises one OSError for every cause, from the Hub's own."""
    match error.__cause__ or error:
        case GatedRepoError():
            return "a gated repository: ask for access on its page, then run `hf auth login` or pass token="
        case RevisionNotFoundError():
            return f"the repository has no revision {hub_options.get('revision') or 'main'}"
        case RepositoryNotFoundError():
            return (
                "no such folder, and no model of that name on the Hub (a private one needs `hf auth login` or token=)"
            )
        case HFValidationError():
            return "no such folder"
    return " ".join(str(error).split())
