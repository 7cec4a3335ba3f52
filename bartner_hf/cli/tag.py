"""`bartner tag`."""

import sys
from itertools import islice
from typing import Annotated

import typer

from ..corpora import iter_documents, write_documents
from ..model.entities import Document
from ..model.errors import BartNerError
from .options import AllowLossOption, EncodingOption, FromOption, ToOption


def tag(
    model: Annotated[str, typer.Option(metavar="M", help="A checkpoint's folder or Hub id.")],
    text: Annotated[str | None, typer.Argument(help="The text to tag.")] = None,
    source: Annotated[str | None, typer.Option("--input", metavar="PATH", help="What to tag.")] = None,
    output: Annotated[str, typer.Option(metavar="PATH", help="By default standard output.")] = "-",
    to: ToOption = None,
    allow_loss: AllowLossOption = False,
    threshold: Annotated[float, typer.Option(min=0, max=1, help="Keep entities with at least this score.")] = 0.0,
    num_beams: Annotated[int | None, typer.Option(min=1, help="By default the model's own.")] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Windows in a batch.")] = 128,
    device: Annotated[str | None, typer.Option(help="Such as cpu or cuda:0. By default a GPU, if any.")] = None,
    format: FromOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Find the entities of a text or a file."""
    from transformers.utils.logging import disable_progress_bar

    from ..display.terminal import print_documents
    from ..inference.loading import load_pipeline
    from ..model.tagging import tag_documents

    if (text is None) == (source is None):
        raise BartNerError("give either a text or --input")
    documents = (
        iter_documents(source, format=format, encoding=encoding) if source else iter([Document("1", text or "")])
    )
    disable_progress_bar()
    ner = load_pipeline(model, device=device)
    options = {"threshold": threshold, "num_beams": num_beams, "batch_size": batch_size}
    chunks = iter(lambda: list(islice(documents, 256)), [])
    tagged = (each for chunk in chunks for each in tag_documents(ner.model, ner.processor, chunk, **options))
    if output == "-" and to is None and sys.stdout.isatty():
        print_documents(tagged, show_ids=text is None)
    else:
        write_documents(tagged, output, format=to, allow_loss=allow_loss)
