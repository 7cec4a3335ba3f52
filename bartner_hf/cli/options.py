"""Flags that several commands share.

A dataclass here is a group: a command with the parameter `reading: ReadingFlags` gets a flag for each field. Fields
are named as the keyword arguments that they are passed to, so a new flag is one new field.
"""

from dataclasses import Field, asdict, dataclass, fields, make_dataclass
from typing import Annotated, Any, cast

import typer

from ..corpora import READ_FORMATS, WRITE_FORMATS, ReadOptions
from ..model.errors import BartNerError
from ..model.labels import described, split_names
from ..model.options import NO_OPTIONS, Options
from ..model.settings import BACKENDS
from ..starters import STARTERS


def flag(panel: str | None, help: str, *names: str, **settings: Any) -> object:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


def names_flag(panel: str | None, help: str, metavar: str | None) -> object:
    """A flag whose value is split at its commas, and whose repeats add up. Its type is `Names`."""
    return flag(panel, help, metavar=metavar, callback=lambda given: split_names(",".join(given)) if given else None)


Names = list[str] | None

MODEL_HELP = f"A starter ({', '.join(STARTERS)}), a checkpoint's folder or Hub id, or an adapter file."
_FROM_HELP = f"The input's format, by default told from its content: {', '.join(READ_FORMATS)}."
_TO_HELP = f"The output's format, by default as its name says, or else jsonl: {', '.join(WRITE_FORMATS)}."
_ENCODING_HELP = "The encoding of files without a BOM, such as cp1252. By default UTF-8."
_VOCABULARY_HELP = "Link entities to its entries: a table of ids and names (CSV, XLSX), a list of names, or OBO."
_COLUMNS_HELP = "The word column, then the tag columns: names, or numbers from 1. By default told from the content."
_BACKEND_HELP = "auto is torch on a GPU, and otherwise ONNX Runtime wherever it can do the work."
_QUANTIZE_HELP = "int8 is faster on a CPU, and auto is int8 for a starter. `bartner agreement` says what it changes."

ModelOption = Annotated[str, typer.Option("--model", metavar="M", help=MODEL_HELP)]
KeptLabels = Annotated[Names, names_flag("Reading", "Keep only these labels.", "A,B")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object, with scores from 0 to 1.")]
NewlineOption = Annotated[
    bool, typer.Option("--newline-ends-sentence", help="In raw text, end a sentence at every line break.")
]
PredictedFromOption = Annotated[
    str | None, typer.Option(metavar="FORMAT", help="The predictions' format, by default told from their content.")
]
ToOption = Annotated[str | None, typer.Option("--to", metavar="FORMAT", help=_TO_HELP)]
AllowLossOption = Annotated[
    bool, typer.Option("--allow-loss", help="Leave out entities that the output's format cannot hold, and count them.")
]


@dataclass(frozen=True)
class ReadingFlags:
    """How a corpus is read: `read_documents(path, **reading.options())`."""

    format: Annotated[str | None, flag("Reading", _FROM_HELP, "--from", metavar="FORMAT")] = None
    skip_bad: Annotated[bool, flag("Reading", "Skip damaged records and count them.", "--skip-bad")] = False
    encoding: Annotated[str | None, flag("Reading", _ENCODING_HELP, metavar="NAME")] = None
    tag_names: Annotated[Names, names_flag("Reading", "What the integer tags 0, 1, 2 stand for.", "O,B-X,I-X")] = None
    columns: Annotated[Names, names_flag("Reading", _COLUMNS_HELP, "WORD,TAG")] = None

    def options(self, labels: Names = None) -> ReadOptions:
        """The readers' keyword arguments. Fields that a subclass adds are not among them."""
        own = {name: value for name, value in asdict(self).items() if name in ReadOptions.__annotations__}
        return cast(ReadOptions, own | {"labels": labels})


@dataclass(frozen=True)
class LoadingFlags:
    """How a model is loaded: `load_pipeline(model, **asdict(loading))`."""

    device: Annotated[str | None, flag("Model", "Such as cpu or cuda:0. By default a GPU, if any.")] = None
    quantize: Annotated[str, flag("Model", _QUANTIZE_HELP, metavar="auto|int8|none")] = "auto"
    backend: Annotated[str, flag("Model", _BACKEND_HELP, metavar="|".join(BACKENDS))] = "auto"


@dataclass(frozen=True)
class LinkingFlags:
    """What follows the model if it is asked for: `Tagger(model, options, steps=linking.steps())`."""

    vocabulary: Annotated[str | None, flag("Linking", _VOCABULARY_HELP, metavar="FILE")] = None
    link_labels: Annotated[Names, names_flag("Linking", "Link only the entities with these labels.", "A,B")] = None

    def steps(self) -> tuple[Any, ...]:
        if self.vocabulary is None:
            if self.link_labels:
                raise BartNerError("--link-labels needs --vocabulary")
            return ()
        from ..steps.links.vocabulary import Vocabulary

        return (Vocabulary(self.vocabulary, self.link_labels),)


def _flag_of(option: Field[Any]) -> tuple[str, Any, Any]:
    known, kind = option.metadata, Names if "parse" in option.metadata else option.type
    metavar = known.get("metavar") or "|".join(known.get("choices", ())) or None
    settings = {"metavar": metavar, "min": known.get("ge"), "max": known.get("le")}
    made = (
        names_flag("Model", known["description"], metavar)
        if kind == Names
        else flag("Model", known["description"], **settings)
    )
    return option.name, Annotated[kind, made], option.default


class _Tagging:
    def __post_init__(self) -> None:
        for option in fields(Options):
            if "parse" in option.metadata and (names := getattr(self, option.name, None)):
                setattr(self, option.name, option.metadata["parse"](names))

    def options(self, labels: Names = None) -> Options:
        return NO_OPTIONS.but(labels=described(labels) if labels else None, **vars(self))


# How a loaded model tags. Each command says for itself what `--labels` means.
_FLAGS = [_flag_of(each) for each in fields(Options) if each.metadata.get("flag") and each.name != "labels"]
TaggingFlags: Any = make_dataclass("TaggingFlags", _FLAGS, bases=(_Tagging,))
