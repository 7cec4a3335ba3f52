"""`bartner serve`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from ..extras import require
from ..limits import ServerLimits as Limits
from ..loading.pipelines import load_pipeline
from ..model.labels import described
from ..starters import OPEN_MODEL
from .options import LinkingFlags, LoadingFlags, ModelOption, Names, TaggingFlags, flag, names_flag

_UPLOAD_HELP = "The same for files, and for Label Studio."


def serve(
    model: ModelOption = OPEN_MODEL,
    host: Annotated[str, flag(None, "0.0.0.0 lets other machines in.", metavar="H")] = "127.0.0.1",
    port: Annotated[int, flag(None, "0 takes any free one.", min=0, max=65535, metavar="N")] = 8000,
    labels: Annotated[Names, names_flag("Model", "What to find when a request names no labels.", "A,B")] = None,
    max_body_bytes: Annotated[int, flag("Limits", "A larger request gets 413.", min=1)] = Limits.max_body_bytes,
    max_upload_bytes: Annotated[int, flag("Limits", _UPLOAD_HELP, min=1)] = Limits.max_upload_bytes,
    max_texts: Annotated[int, flag("Limits", "A request with more gets 413.", min=1)] = Limits.max_texts,
    max_queue: Annotated[int, flag("Limits", "With this many waiting, a request gets 429.", min=1)] = Limits.max_queue,
    *,
    loading: LoadingFlags,
    tagging: TaggingFlags,
    linking: LinkingFlags,
) -> None:
    """Answer over HTTP, with a page to try it on. If BARTNER_API_KEY is set, requests must give that key."""
    require("serve", "fastapi", "uvicorn", "prometheus_client", "python_multipart")
    from ..integrations.server.app import create_app
    from ..integrations.server.running import run_server

    def make_app() -> Any:
        steps, ner = linking.steps(), load_pipeline(model, **asdict(loading))
        for step in () if ner.config.is_open else steps:  # a request may ask an open model for any label
            step.check_labels(ner.config.labels)
        return create_app(
            ner,
            name=Path(model).name or "bartner",
            limits=Limits(max_body_bytes, max_upload_bytes, max_texts, max_queue),
            api_key=os.environ.get("BARTNER_API_KEY"),
            steps=steps,
            labels=described(labels) if labels else None,
            **asdict(tagging),
        )

    run_server(make_app, host, port)
