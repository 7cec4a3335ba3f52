"""Windows that hold several sentences, and show their layout."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace
from transformers import PreTrainedTokenizerFast

from bartner_hf import BartNerProcessor, Document, load_pipeline
from bartner_hf.model.options import Options
from bartner_hf.model.settings import REPRESENTATIONS
from bartner_hf.model.subwords import tokenize_words
from bartner_hf.model.tagging import tag_documents
from tests import tiny
from tests.tiny import AS_WRITTEN, annotate

TOKENIZER = tiny.tiny_tokenizer()
AS_IT_IS = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
LAID_OUT = [
    annotate("Off to New\nYork today", ("Place", "New\nYork")),
    annotate("Oslo\nBern\tLyon", ("Place", "Oslo"), ("Place", "Bern"), ("Place", "Lyon")),
    annotate("Oslo Bern Lyon", ("Place", "Oslo Bern Lyon")),
    annotate("left knee\npain, swelling", ("Finding", "left knee\npain"), ("Finding", "left knee", "swelling")),
    annotate("We met in Os-\nlo. New. York!", ("Place", "Os-\nlo"), ("Place", "New. York")),
]


def make(**settings):
    return BartNerProcessor(TOKENIZER, tiny.LABELS, **AS_WRITTEN | settings)


def seen(text, processor=None):
    processor = processor or make()
    (cut,) = processor.cut([Document("", text)])
    return [processor.tokenizer.decode(window.input_ids, **AS_IT_IS) for window in cut.windows]


def test_the_model_sees_line_breaks_and_columns_however_they_are_written():
    assert seen("\nOslo\r\nBern\tLyon     Bern  Oslo\n \n\nLyon.\n") == [" Oslo\n Bern\t Lyon\t Bern Oslo\n\n Lyon."]
    assert seen("Oslo\nBern\tLyon", make(see_layout=False)) == [" Oslo Bern Lyon"]


def test_a_tokenizer_that_drops_white_space_gets_stand_ins():
    words = Tokenizer(WordLevel({"?": 0, "a": 1, "¶": 2, "|": 3}, "?"))
    words.pre_tokenizer = Whitespace()
    processor = BartNerProcessor(PreTrainedTokenizerFast(tokenizer_object=words, unk_token="?"), ["X"], **AS_WRITTEN)
    assert seen("a\na\ta", processor) == ["a ¶ a | a"]


def test_only_a_blank_line_is_final_unless_lines_are_asked_for():
    stop, line, blank = (annotate(text, ("Place", text)) for text in ("New. York", "New\nYork", "New\n\nYork"))
    for processor, lost in ((make(), [blank]), (make().by_line(True), [line, blank])):
        for document in (stop, line, blank):
            reasons = processor.targets(document, processor.cut([document])[0]).inexpressible
            assert list(reasons.values()) == ["crosses the end of a sentence"] * (document in lost)


def test_the_case_with_the_fewest_subwords_is_read():
    folded = tokenize_words(TOKENIZER, ["oslo", "OSLO", "Oslo", "KNEE", "knee", "Knee"], limit=9, fold_case=True)
    assert folded["oslo"] == folded["OSLO"] == folded["Oslo"] and folded["KNEE"] == folded["knee"] != folded["Knee"]


@pytest.mark.parametrize("representation", REPRESENTATIONS)
@pytest.mark.parametrize("document", LAID_OUT, ids=range(len(LAID_OUT)))
def test_encoding_then_decoding_gives_the_gold(representation, document):
    processor = make(representation=representation)
    assert processor.decode(processor(document).labels, document) == document.entities


@given(st.lists(st.sampled_from(["Oslo", "stiffnesses" * 3, ".", " ", "\n", "\n\n", "\t", "&amp;"])).map("".join))
def test_every_word_is_in_a_window_and_none_is_too_large(text):
    (cut,) = make(window_size=12).cut([Document("", text)])
    assert {word for each in cut.windows for word in range(each.first_word, each.stop_word)} == {*range(len(cut.words))}
    assert all(len(each.input_ids) <= 12 for each in cut.windows)


def test_cost_is_linear():
    short, long = (sum(map(len, seen("We met in Oslo.\n" * times))) for times in (500, 2000))
    assert long < 4.2 * short


@pytest.fixture(scope="module")
def learned(backbone):
    settings = {"feed_encoder_state": True, "monotonic_pointers": True, "span_scorer": True}
    model, _ = tiny.untrained(backbone, **settings)
    return tiny.overfit(model, BartNerProcessor.for_model(model, **AS_WRITTEN), LAID_OUT, until=0.02)


@pytest.mark.parametrize("options", [{}, {"decoding": "search"}, {"num_beams": 2}, {"use_cache": False}], ids=str)
@pytest.mark.slow
def test_a_model_tells_a_list_from_a_name_by_layout_alone_in_any_batch(learned, options):
    together = tag_documents(*learned, LAID_OUT, Options(**options))
    assert [each.entities for each in together] == [each.entities for each in LAID_OUT]
    for document in together:
        (alone,) = tag_documents(*learned, [document], Options(**options))
        torch.testing.assert_close(*([entity.score for entity in each.entities] for each in (alone, document)))


@pytest.mark.slow
def test_the_settings_are_saved_and_lines_can_be_asked_for_when_tagging(learned, bartner, tmp_path):
    for part in learned:
        part.save_pretrained(tmp_path)
    ner, text = load_pipeline(tmp_path), LAID_OUT[0].text
    assert all(getattr(ner.processor, name) for name in AS_WRITTEN)
    assert not any("\n" in each["word"] for each in ner(text, newline_ends_sentence=True))
    assert [each["word"] for each in ner(text)] == ["New\nYork"]
    assert "[[7, 15]]" in bartner("tag", "--model", tmp_path, text).out
    by_line = bartner("tag", "--model", tmp_path, "--newline-ends-sentence", text)
    assert by_line.status == 0 and "[[7, 15]]" not in by_line.out


def test_a_korean_name_can_end_before_its_particles():
    def words(text, **settings):
        (cut,) = make(**settings).cut([Document("", text)])
        return [text[start:end] for start, end in cut.words]

    text = "김민준은 서울에서 Sony를 박지은은 부산 학생입니다."
    cut_off = "김민준 은 서울 에서 Sony 를 박지 은 은 부산 학생 입니다 ."
    assert words(text, split_particles=True) == cut_off.split()
    assert words(text) == text.replace(".", " .").split()
