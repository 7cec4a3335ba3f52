import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.model.entities import Entity
from bartner_hf.steps.redaction.patterns import PERSONAL_DATA, Patterns
from bartner_hf.steps.redaction.replacing import replaced

PATTERNS = Patterns(PERSONAL_DATA)


def redacted(text, *names, numbered=False):
    found = [Entity(label, ((text.index(name), text.index(name) + len(name)),)) for label, name in names]
    return next(replaced([(text, found)], PATTERNS.find, numbered=numbered))[0]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Write to a.berg+x@mail.example.", "Write to [EMAIL_ADDRESS]."),
        ("Call +44 20 7946 0958 or (212) 555-0147.", "Call [PHONE_NUMBER] or [PHONE_NUMBER]."),
        ("Card 4111 1111 1111 1111, thanks", "Card [CREDIT_CARD], thanks"),
        ("To DE89 3704 0044 0532 0130 00 please", "To [IBAN_CODE] please"),
        ("From 192.168.10.44 at noon", "From [IP_ADDRESS] at noon"),
        ("Take 2 of 40 mg for 14 days", "Take 2 of 40 mg for 14 days"),
    ],
)
def test_patterns(text, wanted):
    assert redacted(text) == wanted


def test_a_pattern_is_found_across_the_cuts_of_a_long_text():
    assert redacted("call +44 20 7946 0958, " * 300) == "call [PHONE_NUMBER], " * 300


def test_no_half_of_a_number_or_a_word_is_left():
    assert redacted("Ref 12-345-678 of Annabel.", ("id", "345"), ("PERSON", "Anna")) == "Ref [ID] of [PERSON]."
    assert redacted("At Elm Road West.", ("A", "Elm Road"), ("B", "Road West")) == "At [B]."


def test_a_name_is_removed_wherever_it_recurs_under_one_number():
    text = "Anna Berg met Will. ANNA\nBERG, or berg's friend Will, will see the iceberg."
    wanted = "[PERSON_1] met [PERSON_2]. [PERSON_1], or [PERSON_1]'s friend [PERSON_2], will see the iceberg."
    assert redacted(text, ("PERSON", "Anna Berg"), ("PERSON", "Will"), numbered=True) == wanted
    assert redacted("王伟来了。我见到王伟了。", ("PERSON", "王伟")) == "[PERSON]来了。我见到[PERSON]了。"


@given(st.text("xy1 -.", min_size=1, max_size=30), st.data())
def test_placeholders_stand_where_they_are_said_to_and_cover_what_was_found(text, data):
    spans = data.draw(st.lists(st.tuples(st.integers(0, len(text) - 1), st.integers(1, 5)), max_size=4))
    spans = [(start, min(len(text), start + length)) for start, length in spans]
    marked = list(text)
    for start, end in spans:
        marked[start:end] = "Z" * (end - start)
    found = [Entity("P", (span,)) for span in spans]
    result, placeholders = next(replaced([("".join(marked), found)], lambda _: [], numbered=False))
    assert "Z" not in result
    assert [each.text_in(result) for each in placeholders] == ["[P]"] * result.count("[P]")
