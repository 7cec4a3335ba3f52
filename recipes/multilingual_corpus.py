"""Gathers the corpus of the `multilingual` starter, as a folder of splits.

    python recipes/multilingual_corpus.py uner/ --english wfb.jsonl btc.jsonl --output corpus/

`uner/` has a folder of splits for each language. With `--leave-out da`, Danish is not trained on, and is all of dev.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from bartner_hf import Document
from bartner_hf.corpora import read_documents, read_splits, write_documents
from bartner_hf.model.entities import sort_entities

LABELS = {"PER": "PER", "ORG": "ORG", "LOC": "LOC", "/person": "PER", "/organization": "ORG", "/location": "LOC"}
# 1k-WFB-g keeps these apart, where Universal NER would mostly have a place or an organisation.
DOUBTFUL = ("/building", "/broadcast_network", "/fictional_character", "/government", "/news_agency", "/transit")


def english(path: Path) -> Iterator[Document]:
    """The records whose labels say what Universal NER's would. It has no rule for a tweet's handles and tags."""
    for document in read_documents(path):
        kept = {replace(each, label=LABELS[each.label]) for each in document.entities if each.label in LABELS}
        has_one_label_each = len(kept) == len({each.spans for each in kept})
        is_doubtful = any(each.label.startswith(DOUBTFUL) for each in document.entities)
        if has_one_label_each and not is_doubtful and not {"@", "#"} & set(document.text):
            yield replace(document, entities=sort_entities(kept))


def sample(documents: Sequence[Document], most: int) -> list[Document]:
    """`most` records with entities and a third as many without, in their order. More would teach little."""
    chosen: list[int] = []
    for has_entities, count in ((True, most), (False, most // 3)):
        own = [number for number, each in enumerate(documents) if bool(each.entities) == has_entities]
        chosen += Random(0).sample(own, min(count, len(own)))
    return [documents[number] for number in sorted(chosen)]


def named(source: str, documents: Sequence[Document]) -> list[Document]:
    return [replace(each, id=f"{source}-{each.id}", document=source) for each in documents]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("uner", type=Path)
    parser.add_argument("--english", type=Path, nargs="*", default=[], help="1k-WFB-g and the Broad Twitter Corpus")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--most", type=int, default=2600, help="sentences with entities, of each language")
    parser.add_argument("--leave-out", metavar="LANGUAGE")
    options = parser.parse_args()
    languages = {folder.name: read_splits(folder) for folder in sorted(options.uner.iterdir())}
    if options.leave_out and options.leave_out not in languages:
        parser.error(f"--leave-out must be one of {', '.join(languages)}")
    corpus: dict[str, list[Document]] = {"train": [], "dev": [], "test": []}
    for language, splits in languages.items():
        if language != options.leave_out:
            corpus["train"] += named(language, sample(splits["train"], options.most))
        if options.leave_out in (None, language):
            corpus["dev"] += named(language, splits["dev"])
        if options.leave_out is None:
            corpus["test"] += named(language, splits["test"])
    for path in options.english:
        corpus["train"] += named(path.name.partition(".")[0], sample(list(english(path)), options.most // 4))
    options.output.mkdir(parents=True, exist_ok=True)
    for split, documents in corpus.items():
        if documents:
            write_documents(documents, options.output / f"{split}.jsonl")
            print(f"{split}: {len(documents)} records, {sum(len(each.entities) for each in documents)} entities")


if __name__ == "__main__":
    main()
