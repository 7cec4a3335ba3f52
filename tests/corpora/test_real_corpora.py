"""The counts that the corpora and the specimens are known to have."""

import pytest

from bartner_hf.corpora import read_documents, read_splits, write_documents

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")]

SPECIMENS = {
    "conll_iob1": (19, 55),
    "conll_iob2": (25, 9),
    "conll_bioes/ncbi-disease.devel.head.tsv": (20, 16),
    "conll_bioes/resume.demo.dev.char.bmes": (10, 34),
    "conll2012": (8, 3),
    "germeval2014": (30, 42),
    "layered_bio": (12, 29),
    "lu_roth/genia.test.head.data": (12, 31),
    "lu_roth/shibuya.genia_sample.train.data": (48, 174),
    "dai_inline": (4, 25),
    # These two hold one document each, and every sentence of it is a record.
    "dygie_biaffine/bartner_readme_genia.jsonlines": (6, 14),
    "dygie_biaffine/scierc_article.json": (8, 25),
    "entity_mentions_jsonl": (10, 42),
    "doccano/bsner.head.jsonl": (20, 34),
    "doccano/official_export.jsonl": (3, 4),
    "doccano/official_import.jsonl": (3, 3),
    "doccano/official_relation_import.jsonl": (1, 4),
    "label_studio/testing_ls_full.json": (2, 13),
    "label_studio/testing_ls.json": (2, 34),
    "prodigy": (5, 6),
    "pubtator": (4, 17),
}
CHIA_LABELS = (
    "Condition Qualifier Value Drug Procedure Temporal Measurement Person Observation Reference_point Negation "
    "Multiplier Mood Device Visit"
)


def counts(documents):
    return len(documents), sum(len(document.entities) for document in documents)


@pytest.mark.parametrize("name", SPECIMENS)
def test_specimens(corpora, name):
    assert counts(read_documents(corpora / "formats" / name)) == SPECIMENS[name]


@pytest.mark.parametrize(
    ("name", "labels", "expected"),
    [
        ("conll2003", None, [(14041, 23499), (3250, 5942), (3453, 5648)]),
        ("genia", None, [(15023, 45153), (1669, 5365), (1854, 5506)]),
        ("cadec", None, [(5340, 4428), (1097, 898), (1160, 990)]),
        ("cadec/brat.tar.gz", ["ADR"], [(875, 4430), (187, 898), (188, 990)]),
        # Train has 31,722 as written. Five of them repeat another once fragments are sorted, trimmed and merged.
        ("chia", CHIA_LABELS.split(), [(1574, 31717), (110, 3092), (172, 3454)]),
    ],
)
def test_corpora(corpora, name, labels, expected):
    splits = read_splits(corpora / name, labels=labels)
    assert [counts(splits[split]) for split in ("train", "dev", "test")] == expected
    if name == "cadec":
        assert [sum(e.is_discontinuous for d in split for e in d.entities) for split in splits.values()] == [
            491,
            94,
            94,
        ]


@pytest.mark.parametrize("name", ["cadec", "chia"])
def test_brat_comes_back_unchanged(corpora, tmp_path, name):
    documents = read_documents(corpora / name / "brat.tar.gz/test")
    write_documents(documents, tmp_path, format="brat")
    assert read_documents(tmp_path) == documents
