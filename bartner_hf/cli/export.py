"""`bartner export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..publishing.standalone import export_standalone
from .options import MODEL_HELP


def export(
    model: Annotated[str, typer.Argument(metavar="M", help=MODEL_HELP)],
    output: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    quantize: Annotated[str, typer.Option(metavar="auto|int8|none", help="By default int8 for a starter.")] = "auto",
) -> None:
    """Write a folder that tags with ONNX Runtime, without torch or this package: python DIR/tag.py"""
    export_standalone(model, output, quantize=quantize)
