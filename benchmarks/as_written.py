"""How a model does on text as people write it: in another case, wrapped, as whole documents, and in everyday layouts.

    python benchmarks/as_written.py conll2003/eng.testb --everyday benchmarks/everyday/test.jsonl
    python benchmarks/as_written.py chia/test --model chia --forms original,upper,wrapped

A corpus gets strict F1 in each form, on the model's labels. An everyday text is right if all its entities are.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from bartner_hf import Document, Entity, load_pipeline
from bartner_hf.corpora import read_documents
from bartner_hf.evaluation import score_documents
from bartner_hf.model.tagging import tag_documents

WIDTH = 60
_MARKED = re.compile(r"⟦(\w+):(.*?)⟧", re.DOTALL)

Form = Callable[[Sequence[Document]], list[Document]]


def recased(change: Callable[[str], str]) -> Form:
    """A letter whose other case is longer, such as ß, stays, so that the offsets do."""
    return lambda documents: [
        replace(each, text="".join(new if len(new := change(old)) == 1 else old for old in each.text))
        for each in documents
    ]


def wrapped(documents: Sequence[Document]) -> list[Document]:
    """As raw text, with a line break for the last space that fits in a line."""
    too_long = re.compile(rf"(?=[^\r\n]{{{WIDTH + 1}}})([^\r\n]{{1,{WIDTH}}}) (?=\S)|[^\r\n]+")
    return [
        replace(each, words=None, text=too_long.sub(lambda line: f"{line[1]}\n" if line[1] else line[0], each.text))
        for each in documents
    ]


def whole(between: str) -> Form:
    """The sentences of each source document as one raw text."""

    def join(sentences: Iterator[Document]) -> Document:
        text, entities = "", []
        for sentence in sentences:
            for each in sentence.entities:
                entities.append(replace(each, spans=tuple((a + len(text), b + len(text)) for a, b in each.spans)))
            text += sentence.text + between
        return Document(sentence.id, text, tuple(entities))

    return lambda documents: [join(own) for _, own in groupby(documents, lambda each: each.document or each.id)]


FORMS: dict[str, Form] = {
    "original": list,
    "lower": recased(str.lower),
    "upper": recased(str.upper),
    "wrapped": wrapped,
    "documents": whole("\n"),
    "documents-in-one-line": whole(" "),
}


def read_everyday(path: Path) -> Iterator[Document]:
    """Each text without its marks. Its `document` is its kind."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        row = json.loads(line)
        entities = []
        for mark in _MARKED.finditer(row["text"]):
            start = len(_MARKED.sub(r"\2", row["text"][: mark.start()]))
            entities.append(Entity(mark[1], ((start, start + len(mark[2])),)))
        yield Document(str(number), _MARKED.sub(r"\2", row["text"]), tuple(entities), document=row["kind"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--model", default="conll03")
    parser.add_argument("--forms", default=",".join(FORMS), help="by default all: %(default)s")
    parser.add_argument("--everyday", type=Path, metavar="FILE")
    parser.add_argument("--mistakes", action="store_true", help="print the everyday texts that are wrong")
    options = parser.parse_args()
    if unknown := set(options.forms.split(",")) - FORMS.keys():
        parser.error(f"no such form: {', '.join(sorted(unknown))}")
    ner = load_pipeline(options.model)
    labels = ner.processor.labels
    if options.everyday:
        gold, right = list(read_everyday(options.everyday)), Counter[str | None]()
        for wanted, found in zip(gold, tag_documents(ner.model, ner.processor, gold), strict=True):
            is_right = {each for each in wanted.entities if each.label in labels} == set(found.entities)
            right[wanted.document] += is_right
            if options.mistakes and not is_right:
                print(repr(found.text), [(each.label, each.text_in(found.text)) for each in found.entities])
        kinds = ", ".join(f"{kind} {right[kind]}/{n}" for kind, n in Counter(each.document for each in gold).items())
        print(f"everyday: {right.total()} of {len(gold)} right ({kinds})", flush=True)
    if options.corpus:
        corpus = read_documents(options.corpus, labels=labels)
        for name in options.forms.split(","):
            gold = FORMS[name](corpus)
            report = score_documents(gold, tag_documents(ner.model, ner.processor, gold))
            print(f"{name}: precision {report['precision']:.2%}, recall {report['recall']:.2%}, F1 {report['f1']:.2%}")


if __name__ == "__main__":
    main()
