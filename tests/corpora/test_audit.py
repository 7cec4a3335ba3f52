from bartner_hf import BartNerProcessor
from bartner_hf.corpora import read_documents, read_splits
from bartner_hf.corpora.audit import audit
from tests import tiny

CHIA_LABELS = (
    "Condition Qualifier Value Drug Procedure Temporal Measurement Person Observation Reference_point Negation "
    "Multiplier Mood Device Visit"
)


def test_nearly_all_of_chia_can_be_expressed(corpora):
    labels = CHIA_LABELS.split()
    test = read_splits(corpora / "chia/brat.tar.gz", labels=labels)["test"]
    processor = BartNerProcessor(tiny.tiny_tokenizer(), labels, newline_ends_sentence=True, window_size=1024)
    report = audit({"test": test}, processor)
    assert report["entities"] == 3454 and report["best_possible_recall"] >= 0.997


def test_conlls_mean_lengths_are_near_the_papers(corpora):
    documents = read_documents(corpora / "conll2003/eng.testb")
    report = audit({"test": documents}, BartNerProcessor(tiny.tiny_tokenizer(), ["LOC", "MISC", "ORG", "PER"]))
    assert report["mean_length"]["span"] == 3 and round(report["mean_length"]["word"], 2) == 2.44
