import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf import BartNerError, BartNerProcessor, Document, Entity
from bartner_hf.model.entities import join_words, sort_entities, spans_of_words
from bartner_hf.model.linearization import Reading, WordEntity
from bartner_hf.model.settings import REPRESENTATIONS
from bartner_hf.model.subwords import tokenize_words
from tests import tiny
from tests.tiny import annotate

TOKENIZER = tiny.tiny_tokenizer()


def make(**settings):
    return BartNerProcessor(TOKENIZER, tiny.LABELS, **settings)


def round_trip(processor, document):
    return processor.decode(processor(document).labels, document)


def from_words(words, *entities):
    text, spans = join_words(words)
    return Document("", text, sort_entities(Entity(label, spans_of_words(spans, at)) for label, at in entities), spans)


@st.composite
def sentences(draw):
    words = draw(st.lists(st.text(min_size=1, max_size=5).filter(str.strip), min_size=1, max_size=10))
    indices = st.sets(st.integers(0, len(words) - 1), min_size=1).map(sorted)
    return from_words(words, *draw(st.lists(st.tuples(st.sampled_from(tiny.LABELS), indices), max_size=4)))


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@given(document=sentences())
def test_encoding_then_decoding_gives_the_gold(representation, document):
    assert round_trip(make(representation=representation), document) == document.entities


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize(
    "document",
    [
        from_words(list("abcdef"), ("Finding", [0, 2, 3, 5]), ("Finding", [1, 2, 4, 5])),
        from_words(list("ABCD"), ("Finding", [0, 1, 2]), ("Finding", [1, 2, 3])),
        from_words(["backache"], ("Finding", [0]), ("Part", [0])),
    ],
)
def test_interleaved_crossing_and_multi_label(representation, document):
    assert len(document.entities) == 2
    assert round_trip(make(representation=representation), document) == document.entities


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize(
    ("text", "spans"),
    [
        pytest.param("Nothing happened. " * 400 + "We met in Oslo.", [(7210, 7214)], id="case 1"),
        pytest.param("ok \u200c\u2764\ufe0f \U0001f9ea cafe\u0301 in Oslo", [(9, 14), (18, 22)], id="case 3"),
        pytest.param("   Flights  to\tNew\nYork\xa0today", [(15, 23)], id="case 4"),
        pytest.param("明日は京都から大阪へ行く", [(3, 5), (7, 9)], id="case 8"),
        pytest.param("Was <s>Bern</s> now <mask> <pad> Oslo", [(7, 11), (33, 37)], id="case 9"),
        pytest.param("broken \ud83d in Oslo", [(12, 16)], id="a lone surrogate"),
    ],
)
def test_awkward_texts_keep_their_offsets(representation, text, spans):
    document = Document("", text, tuple(Entity("Place", (span,)) for span in spans))
    assert round_trip(make(representation=representation), document) == document.entities


def test_nothing_is_halved_or_doubled_at_a_windows_edge():
    processor = make(window_size=40, window_overlap=12)
    for before in range(90):
        for after in (0, 50):
            text = "x " * before + "New York" + " x" * after
            document = annotate(text, ("Place", "New York"), ("Part", "York"))
            assert round_trip(processor, document) == document.entities


def test_half_an_entity_at_a_windows_edge_is_dropped():
    processor = make(window_size=22, window_overlap=6)
    [cut] = processor.cut([Document("", "x " * 30)])
    first, second = cut.windows
    edge = first.stop_word - 1
    whole = WordEntity((edge - second.first_word, edge + 1 - second.first_word), 0)
    readings = [Reading({WordEntity((edge,), 0): 0.9}), Reading({whole: 0.8})]
    assert cut.gather(readings) == {WordEntity((edge, edge + 1), 0): 0.8}


def test_one_endless_word_is_read_whole():
    [cut] = make().cut([Document("", "x" * 20000)])
    assert all(len(window.input_ids) <= 256 for window in cut.windows)
    read = {}
    for window in cut.windows:
        for word, (first, stop) in enumerate(window.subwords, window.first_word):
            read[word] = TOKENIZER.decode(window.input_ids[first:stop]).strip()
    assert "".join(read.values()) == "x" * 20000


def test_raw_text_and_its_words_give_the_same_ids():
    words = ["Trains", "link", "Oslo", ",", "Bern", "(", "and", "Lyon", ")", "."]
    raw, split = make()("Trains link Oslo, Bern (and Lyon)."), make()(words, is_split_into_words=True)
    assert torch.equal(raw.input_ids, split.input_ids) and torch.equal(raw.word_ids, split.word_ids)


def test_special_tokens_in_a_text_are_ordinary():
    [ids] = make()(["Was", "<s>", "</s>", "<mask>", "<pad>"], is_split_into_words=True).input_ids.tolist()
    assert not set(ids[1:-1]) & set(TOKENIZER.all_special_ids)


def test_every_word_can_be_pointed_at_and_none_by_a_bare_space():
    batch = make()(["a", "", "京", " "], is_split_into_words=True)
    assert set(batch.word_ids[0].tolist()) == {-1, 0, 1, 2, 3}
    assert TOKENIZER.decode(batch.input_ids[batch.word_ids == 2]) == "京"


def test_forty_places_fit_the_budget():
    document = from_words(" , ".join(tiny.PLACES * 2).split(), *[("Place", [index]) for index in range(0, 80, 2)])
    for representation in REPRESENTATIONS:
        batch = make(representation=representation)(document)
        assert batch.labels.shape[1] <= 32 + 4 * batch.input_ids.shape[1]
        assert len(round_trip(make(representation=representation), document)) == 40


@pytest.mark.parametrize(
    ("document", "settings", "reason"),
    [
        (annotate("painswelling", ("Finding", "pain")), {}, "starts or ends inside a word"),
        (annotate("Knee. Pain", ("Finding", "Knee", "Pain")), {}, "crosses the end of a sentence"),
        (annotate("a " + "x " * 40 + "b", ("Finding", "a", "b")), {"window_size": 16}, "is longer than the overlap"),
        (annotate("pain", ("Other", "pain")), {}, "has a label that the model lacks"),
        (annotate("a b c", ("Part", "a b c")), {"max_target_length": 4}, "comes after the longest possible target"),
    ],
)
def test_what_cannot_be_expressed_is_named(document, settings, reason):
    with pytest.raises(BartNerError, match=reason):
        make(**settings)(document)


def test_settings_are_saved(tmp_path):
    make(representation="bpe", newline_ends_sentence=True, window_size=64, window_overlap=0).save_pretrained(tmp_path)
    loaded = BartNerProcessor.from_pretrained(tmp_path)
    assert (loaded.labels, loaded.representation, loaded.window_size) == (tiny.LABELS, "bpe", 64)
    assert loaded.window_overlap == 0 and len(loaded("one\ntwo").input_ids) == 2


def test_a_processor_for_a_loaded_model_cuts_as_the_saved_one_did(backbone, tmp_path):
    model, _ = tiny.untrained(backbone)
    model.save_pretrained(tmp_path)
    BartNerProcessor.for_model(model, newline_ends_sentence=True, window_size=64).save_pretrained(tmp_path)
    loaded = type(model).from_pretrained(tmp_path)
    same, narrower = BartNerProcessor.for_model(loaded), BartNerProcessor.for_model(loaded, window_size=16)
    assert (same.newline_ends_sentence, same.window_size, same.window_overlap) == (True, 64, 16)
    assert (narrower.newline_ends_sentence, narrower.window_size, narrower.window_overlap) == (True, 16, 4)


def test_capitals_are_folded_where_that_saves_subwords(backbone, tmp_path):
    model, plain = tiny.untrained(backbone)
    BartNerProcessor.for_model(model, fold_capitals=True).save_pretrained(tmp_path)
    folding = BartNerProcessor.from_pretrained(tmp_path)
    assert folding("OSLO QX oslo").input_ids.tolist() == plain("Oslo QX oslo").input_ids.tolist()
    assert plain("OSLO").input_ids.shape[1] > plain("Oslo").input_ids.shape[1]
    document = tiny.annotate("OFF TO OSLO", ("Place", "OSLO"))
    assert folding.decode(folding(document).labels, document) == document.entities


def test_targets_go_through_the_labels_once_until_they_are_replaced():
    class Labels(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    processor = make()
    before = processor(tiny.DOCUMENTS).labels
    processor.labels = Labels(reversed(tiny.LABELS))
    after = processor(tiny.DOCUMENTS).labels
    assert processor.labels.passes == 1 and not torch.equal(before, after)
    assert processor.decode(after, tiny.DOCUMENTS) == [each.entities for each in tiny.DOCUMENTS]


@pytest.mark.parametrize("word", ["stiffness" * 10_000, "x" + "\u0489" * 90_000], ids=["letters", "marks"])
def test_only_the_start_of_a_very_long_word_is_tokenised(word, monkeypatch):
    whole = TOKENIZER(" " + word, add_special_tokens=False)["input_ids"]
    lengths, encode = [], type(TOKENIZER).__call__

    def measuring(tokenizer, texts, **options):
        lengths.extend(map(len, texts))
        return encode(tokenizer, texts, **options)

    monkeypatch.setattr(type(TOKENIZER), "__call__", measuring)
    skip = TOKENIZER.convert_ids_to_tokens(whole[0]) == "Ġ"
    assert tokenize_words(TOKENIZER, [word], limit=95) == {word: whole[skip : skip + 95]}
    assert max(lengths) < 15_000


def test_max_length_is_taken_if_the_windows_keep_to_it():
    processor, text = make(window_size=32), "Oslo, " * 50
    rows = processor(text, truncation=True, max_length=32).input_ids
    assert rows.shape[1] <= 32 and torch.equal(rows, processor(text).input_ids)
    with pytest.raises(BartNerError, match="window_size=16"):
        processor(text, truncation=True, max_length=16)
