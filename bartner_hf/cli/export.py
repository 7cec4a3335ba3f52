"""`bartner export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..publishing.standalone import export_standalone
from .options import MODEL_HELP


def export(
    model: Annotated[str, typer.Argument(metavar="M", help=MODEL_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    quantize: Annotated[str | None, typer.Option(metavar="int8", help="Smaller, and faster.")] = None,
) -> None:
    """Write a folder that tags with ONNX Runtime, without torch or this package: python DIR/tag.py"""
    export_standalone(model, output, quantize=quantize)
