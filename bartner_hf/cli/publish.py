"""`bartner publish`."""

from pathlib import Path
from typing import Annotated

import typer

from ..files.guard import check_output
from ..model.errors import BartNerError
from .options import MODEL_HELP


def publish(
    model: Annotated[str, typer.Argument(metavar="M", help=MODEL_HELP)],
    repo: Annotated[str | None, typer.Option(metavar="ID", help="The Hub repository to upload to.")] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the repository here instead of uploading it.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Make a new repository private.")] = False,
    dataset: Annotated[str | None, typer.Option(metavar="NAME", help="The corpus's name, for the card.")] = None,
    license: Annotated[str | None, typer.Option(metavar="ID", help="The weights' licence, such as mit.")] = None,
    example: Annotated[str | None, typer.Option(metavar="TEXT", help="The text in the card's snippet.")] = None,
) -> None:
    """Make a complete Hub repository of a model: weights, tokenizer, code, card and recipe."""
    from ..loading.checkpoints import load_checkpoint
    from ..publishing.export import check_repo_id, export, facts_of, upload

    if repo is None and output is None:
        raise BartNerError("give --repo ID to upload, or --output DIR to write the folder")
    check_output(output, model=model, folder=True)
    if output is None:
        check_repo_id(repo or "")
    elif any(output.expanduser().glob("*")):
        raise BartNerError(f"{output} is not empty, and what it holds would be published too: choose another folder")
    name = repo or (output or Path()).resolve().name
    facts = facts_of(model, name, dataset=dataset, license=license, example=example)
    if output is None:
        print(upload(*load_checkpoint(model), facts, private=private or None).repo_url)
    else:
        export(*load_checkpoint(model), facts, output)
