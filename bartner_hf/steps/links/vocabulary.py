"""The step that gives each entity its `link`."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import file_digest, sha256
from importlib.metadata import version
from math import exp, inf
from pathlib import Path
from typing import Any

from huggingface_hub import constants

from ... import __version__
from ...files.file import File
from ...files.folders import listed
from ...loading.onnx.cache import is_kept, keep
from ...loading.onnx.sessions import usable_cores
from ...model.entities import Document, Entity, Link, entity_rows
from ...model.errors import BartNerError
from ...model.results import with_results
from ...model.text_processor import as_document
from ..abbreviations import abbreviations_in, spell_out
from ..spellings import telling_words
from .entries import read_entries
from .index import Index, build_index
from .matching import Guess, guesses_for
from .meanings import Meanings

LEAST_SCORE = 0.3  # chosen on dev with benchmarks/linking.py
_NAMED_ELSEWHERE = 1.0  # added to the logit of an entry that the same document names exactly
_SAID_ELSEWHERE = 1.0  # and to that of a name whose other words the document has
_FAR = -5.0  # the logit of an entry that has next to nothing in common with the mention
_REMEMBERED_MENTIONS = 50_000
_LONGEST_MENTION = 1000  # characters


class Vocabulary:
    """Links entities to the entries of a table of ids and names, a list of names, or an ontology in OBO.

    With `labels`, other entities stay as they are. The file's index is built on first use, and kept by its content.
    """

    least_score = LEAST_SCORE

    def __init__(self, path: str | os.PathLike, labels: Sequence[str] | None = None) -> None:
        if isinstance(labels, str):
            raise BartNerError("labels must be a list of names, not one string")
        self.path, self.labels = Path(path).expanduser().absolute(), sorted(labels) if labels else None
        if not self.path.is_file():
            raise BartNerError(f"{path}: a vocabulary is a file, and there is none of this name")
        with self.path.open("rb") as stream:
            self._digest = file_digest(stream, "sha256").hexdigest()
        if not is_kept(folder := _place_of(self._digest)):
            entries = read_entries(File(str(path), self.path))
            keep(folder, partial(build_index, entries, Meanings(usable_cores()), source=str(path)))
        try:
            index = Index(folder)
        except (OSError, ValueError, EOFError) as error:
            raise BartNerError(f"{folder}: the index of {path} is damaged; delete this folder") from error
        # One thread: a mention is too little work to share, and a session's threads do not survive a fork.
        self._guesses = lru_cache(_REMEMBERED_MENTIONS)(partial(guesses_for, index=index, meanings=Meanings(1)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, (self.path, self.labels)

    @property
    def settings(self) -> dict[str, Any]:
        return {"--vocabulary": self._digest, "--link-labels": self.labels}

    def check_labels(self, found: Collection[str]) -> None:
        """A mistyped label would link nothing, in silence."""
        known = {label.casefold() for label in found}
        if unknown := [label for label in self.labels or () if label.casefold() not in known]:
            raise BartNerError(f"{unknown[0]!r} is to be linked, but is not among the labels {listed(found, 50)}")

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        return [replace(document, entities=self._linked(document.text, document.entities)) for document in documents]

    def link(self, text: str | Sequence[str], entities: Sequence[Any]) -> list[Any]:
        """The pipeline's results for `text`, or its `Entity`s, in their order and each with a `link`."""
        if isinstance(text, str) and all(isinstance(each, Entity) for each in entities):
            return list(self._linked(text, entities))
        document = replace(as_document(text), id="0")
        alone = ([{**each, "relations": None}] if isinstance(each, Mapping) else each for each in entities)
        bare = [with_results(document, each).entities[0].bare() for each in alone]
        rows = entity_rows(self._linked(document.text, bare), document.text, decimals=None)
        return [
            {**each, **({"link": row["link"]} if "link" in row else {})}
            for each, row in zip(entities, rows, strict=True)
        ]

    def _linked(self, text: str, entities: Sequence[Entity]) -> tuple[Entity, ...]:
        wanted = self.labels and {label.casefold() for label in self.labels}
        mentions = {each: each.text_in(text) for each in entities if not wanted or each.label.casefold() in wanted}
        abbreviations = abbreviations_in(text, entities) if mentions else {}
        short_forms = {long.casefold(): short for short, long in abbreviations.items()}
        guesses = {mention: self._best_guesses(mention, abbreviations, short_forms) for mention in {*mentions.values()}}
        named = {own[0].id for own in guesses.values() if own and own[0].logit == inf and own[0].id == own[-1].id}
        said = {*telling_words(text)} if any(own and own[0].logit < inf for own in guesses.values()) else set()
        links = {mention: self._chosen(own, named, said) for mention, own in guesses.items()}
        return tuple(replace(each, link=links[mentions[each]]) if each in mentions else each for each in entities)

    def _best_guesses(self, mention: str, abbreviations: dict[str, str], short_forms: dict[str, str]) -> list[Guess]:
        """Those for the long form. If no name has its words, the short one is looked up too."""
        guesses = self._guesses((long := spell_out(mention, abbreviations))[:_LONGEST_MENTION])
        short = short_forms.get(mention.casefold(), mention)
        if short == long or any(each.logit == inf for each in guesses):
            return guesses
        exact = [each for each in self._guesses(short[:_LONGEST_MENTION]) if each.logit == inf]
        if short in abbreviations:  # "copper toxicosis (CT)" is not the entry "computed tomography", also called CT
            near = {each.id for each in guesses if each.logit > _FAR}
            has_no_other = all(each.logit < 0 for each in guesses)
            exact = [
                e for e in exact if e.id in near or (has_no_other and telling_words(e.name) == telling_words(short))
            ]
        return exact or guesses

    def _chosen(self, guesses: Sequence[Guess], named: set[str], said: set[str]) -> Link:
        def logit(guess: Guess) -> float:
            is_said = bool(guess.unsaid) and guess.unsaid <= said
            return guess.logit + guess.is_plausible * (
                _NAMED_ELSEWHERE * (guess.id in named) + _SAID_ELSEWHERE * is_said
            )

        best = max(guesses, key=lambda each: (logit(each), each.id in named), default=None)
        if best is None or (score := 1 / (1 + exp(-logit(best)))) < self.least_score:
            return Link(None)
        return Link(best.id, best.name, score)


def _place_of(digest: str) -> Path:
    """An index is for one content of the file, and for the code and the library that made it."""
    state, here = sha256(version("tantivy").encode()), Path(__file__).parent
    for name in ("entries.py", "index.py", "meanings.py", "swaps.py", "../spellings.py"):
        state.update((here / name).read_bytes())
    name = f"{__version__}-{digest[:32]}-{state.hexdigest()[:16]}"
    return Path(constants.HF_ASSETS_CACHE, "bartner_hf", "vocabularies", name)
