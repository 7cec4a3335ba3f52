import pytest
import spacy
from presidio_analyzer import AnalyzerEngine, RecognizerRegistry, RecognizerResult
from presidio_analyzer.nlp_engine import SpacyNlpEngine

from bartner_hf import BartNerError
from bartner_hf.integrations.presidio import BartNerRecognizer


def test_presidios_types_are_found_by_their_words(run):
    (found,) = BartNerRecognizer(run, {"LOCATION": "place", "SIGN": "finding"}).analyze("Off to Bern", ["LOCATION"])
    assert found == RecognizerResult("LOCATION", 7, 11, found.score)


def test_a_type_that_a_closed_model_lacks_is_refused(checkpoint):
    with pytest.raises(BartNerError, match="no label for MEDICATION"):
        BartNerRecognizer(checkpoint, {"MEDICATION": "drug"})


def test_presidio_uses_the_model(run):
    engine = SpacyNlpEngine()
    engine.nlp = {"en": spacy.blank("en")}
    registry = RecognizerRegistry([BartNerRecognizer(run, {"LOCATION": "place", "FINDING": "finding"})])
    found = AnalyzerEngine(registry, nlp_engine=engine).analyze("knee pain in Oslo", "en", ["LOCATION"])
    assert [(each.entity_type, each.start, each.end) for each in found] == [("LOCATION", 13, 17)]
