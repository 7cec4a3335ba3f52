import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf import BartNerError, BartNerWarning, Document, Entity
from bartner_hf.corpora import read_documents, write_documents
from bartner_hf.model.entities import join_words, normalize_spans, sort_entities, spans_of_words
from tests.corpora.views import read

pytestmark = pytest.mark.filterwarnings("ignore::bartner_hf.BartNerWarning")

LABELS = ["B-cell", "drug", "Drug", "A/B", "O", "病"]
WORDS = ["Oslo", "O", "B-X", "#", "#tag", "=", '"', ",", "1,2", "7", "word", "tag", "{", "é", "\U0001f9ea", "|", "_"]
KNEE = Document(
    "note",
    "Left knee pain and swelling. Took aspirin81mg. It helped.",
    sort_entities(
        [
            Entity("Finding", ((0, 14),)),
            Entity("Part", ((5, 9),)),
            Entity("Finding", ((0, 9), (19, 27))),
            Entity("Drug", ((34, 37),)),
            Entity("Odd", ((43, 49),)),
        ]
    ),
)


@st.composite
def raw_corpora(draw, *, fragments, labels):
    documents = []
    for id in draw(st.lists(st.text("a/.%1 é", min_size=1, max_size=4), min_size=1, max_size=3, unique=True)):
        text = draw(st.text('ab \t\r\n\ufeff\u2028\x85\u0301é\U0001f9ea"\\', max_size=12))
        pairs = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
        drawn = draw(st.lists(st.tuples(st.sampled_from(labels), st.lists(pairs, max_size=fragments)), max_size=4))
        entities = [Entity(x, normalize_spans(text, s)) for x, s in drawn if any(text[a:b].strip() for a, b in s)]
        documents.append(Document(id, text, sort_entities(entities)))
    return documents


@st.composite
def split_corpora(draw, *, flat):
    documents = []
    for position in range(1, draw(st.integers(2, 4))):
        text, words = join_words(draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6)))
        indices = st.sets(st.integers(0, len(words) - 1), min_size=1).map(sorted)
        if flat:
            cuts = draw(indices)
            groups = [range(a, b) for a, b in zip(cuts, [*cuts[1:], len(words)], strict=True) if draw(st.booleans())]
        else:
            groups = draw(st.lists(indices, max_size=3))
        labels = st.sampled_from([*LABELS, "Side effect"])
        entities = sort_entities(Entity(draw(labels), spans_of_words(words, group)) for group in groups)
        documents.append(Document(str(position), text, entities, words))
    return documents


CORPORA = {
    "jsonl": raw_corpora(fragments=3, labels=[*LABELS, "Side effect"]) | split_corpora(flat=False),
    "brat": raw_corpora(fragments=3, labels=LABELS),
    "doccano": raw_corpora(fragments=1, labels=[*LABELS, "Side effect"]),
    "label-studio": raw_corpora(fragments=1, labels=[*LABELS, "Side effect"]),
    "conll": split_corpora(flat=True),
    "w2ner": split_corpora(flat=False),
    "dai": split_corpora(flat=False),
}


@pytest.mark.parametrize("format", CORPORA)
@given(data=st.data())
def test_round_trip(tmp_path_factory, format, data):
    documents, path = data.draw(CORPORA[format]), tmp_path_factory.mktemp("trip") / "out"
    write_documents(iter(documents), path, format=format)
    # A few lines of Dai's format may not show which of the two inline formats they are in.
    back = read_documents(path, format="dai" if format == "dai" else None)
    assert sorted(back, key=lambda d: d.id) == sorted(documents, key=lambda d: d.id)


@pytest.mark.parametrize("format", ["jsonl", "conll", "w2ner", "brat", "doccano", "label-studio"])
def test_the_ids_of_sentences_survive(tmp_path, format):
    sentence = Document("s 7", "Oslo", words=((0, 4),))
    write_documents([sentence, replace(sentence, id="t")], tmp_path / "out", format=format)
    assert [document.id for document in read_documents(tmp_path / "out")] == ["s 7", "t"]


@pytest.mark.parametrize(
    ("format", "count"), [("conll", 4), ("w2ner", 2), ("dai", 2), ("doccano", 1), ("label-studio", 1)]
)
def test_a_loss_is_refused_with_its_count_unless_allowed(tmp_path, format, count):
    path = tmp_path / "out"
    path.write_text("before")
    with pytest.raises(BartNerError, match=f"{format} cannot hold {count} entit.*--allow-loss"):
        write_documents([KNEE], path, format=format)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "before")]
    with pytest.warns(BartNerWarning, match=f"cannot hold {count} entit"):
        write_documents([KNEE], path, format=format, allow_loss=True)
    assert sum(len(entities) for _, entities in read(path)) == 5 - count


def test_raw_text_becomes_sentences_of_iob2(capsys):
    write_documents([Document("a", "Saw New York. Fine", (Entity("LOC", ((4, 12),)),))], "-", format="conll")
    assert capsys.readouterr().out == "-DOCSTART-\tO\n\nSaw\tO\nNew\tB-LOC\nYork\tI-LOC\n.\tO\n\nFine\tO\n\n"


def test_what_would_break_the_format_is_refused(tmp_path):
    with pytest.raises(BartNerError, match="1 with white space in the label"):
        write_documents([Document("a", "Rash", (Entity("Side effect", ((0, 4),)),))], tmp_path / "a", format="brat")
    with pytest.raises(BartNerError, match="dai cannot hold document a, which has a word"):
        write_documents([Document("a", "New York", words=((0, 8),))], tmp_path / "a", format="dai")
    assert not list(tmp_path.iterdir())


def test_csv_cells_stay_text(tmp_path):
    documents = [Document("=1+1", "-5 mg @home", (Entity("+dose", ((0, 2), (6, 11)), 0.5),)), Document("@b", "Fine")]
    write_documents(documents, tmp_path / "out.csv", format="csv")
    assert list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())) == [
        ["id", "label", "text", "start", "end", "spans", "score", "context"],
        ["'=1+1", "'+dose", "'-5 @home", "0", "11", "[[0, 2], [6, 11]]", "0.5", "'-5 mg @home"],
        ["'@b", "", "", "", "", "", "", ""],
    ]
