"""Whether a model trained on split words does as well on ordinary prose.

    python benchmarks/prose.py conll2003/eng.testb

Each sentence is written as a person would, `"It's (Oslo)."` for `" It 's ( Oslo ) . "`, and tagged as raw text.
"""

import argparse
import re
from dataclasses import replace

from bartner_hf import Document, load_pipeline
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation import strict_counts
from bartner_hf.model.tagging import tag_documents

_JOINS_THE_WORD_BEFORE = re.compile(r"[.,;:!?%)\]]+|n't|'(s|re|ve|ll|d|m)?", re.IGNORECASE)
_JOINS_THE_WORD_AFTER = re.compile(r"[(\[$]")


def detokenise(document: Document) -> Document:
    text, moved, is_quoting, is_joined = "", {}, False, True
    for start, end in document.words or ():
        word = document.text[start:end]
        if not (is_joined or _JOINS_THE_WORD_BEFORE.fullmatch(word) or (word == '"' and is_quoting)):
            text += " "
        moved[start], moved[end] = len(text), len(text) + len(word)
        text += word
        is_quoting ^= word == '"'
        is_joined = bool(_JOINS_THE_WORD_AFTER.fullmatch(word)) or (word == '"' and is_quoting)
    entities = (replace(e, spans=tuple((moved[a], moved[b]) for a, b in e.spans)) for e in document.entities)
    return Document(document.id, text, tuple(entities))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="a file of sentences split into words")
    parser.add_argument("--model", default="conll03")
    options = parser.parse_args()
    split = read_documents(options.corpus)
    if not all(document.words for document in split):
        parser.error("expected sentences that are split into words")
    ner = load_pipeline(options.model)
    for name, gold in (("split words", split), ("prose", list(map(detokenise, split)))):
        counts = strict_counts(gold, tag_documents(ner.model, ner.processor, gold))
        print(f"{name}: precision {counts.precision:.2%}, recall {counts.recall:.2%}, F1 {counts.f1:.2%}", flush=True)


if __name__ == "__main__":
    main()
