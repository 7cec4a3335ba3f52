import pytest
from presidio_analyzer import RecognizerResult

from bartner_hf import BartNerError
from bartner_hf.integrations.presidio import BartNerRecognizer


def test_presidios_types_are_found_by_their_words(run):
    (found,) = BartNerRecognizer(run, {"LOCATION": "place", "SIGN": "finding"}).analyze("Off to Bern", ["LOCATION"])
    assert found == RecognizerResult("LOCATION", 7, 11, found.score)


def test_a_type_that_a_closed_model_lacks_is_refused(checkpoint):
    with pytest.raises(BartNerError, match="no label for MEDICATION"):
        BartNerRecognizer(checkpoint, {"MEDICATION": "drug"})
