"""The model's guesses, the user's choices, and what holds for any text or record."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf import BartNerError
from bartner_hf.files.copies import FILE_NAME, SEAM
from bartner_hf.model.entities import Document


def person(name, score=0.9):
    return "person", name, score


def test_a_miss_costs_more_than_a_word_removed_in_vain(redacted):
    assert redacted("Ask Okafor or Tamm.", person("Okafor", 0.11), person("Tamm", 0.09)) == "Ask [PERSON] or Tamm."


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("She has Hashimoto's thyroiditis.", person("Hashimoto")),
        ("A Yankauer catheter was used.", person("Yankauer")),
        ("Tiene enfermedad de Whipple.", person("Whipple")),
        ("The patient left.", person("The patient")),
        ("Her TSH is high.", person("TSH", 0.5)),
        ("It is in the kitchen. Go there.", ("location", "the kitchen", 0.5)),
        ("It took 4471902 ms.", ("id number", "4471902", 0.9)),
        ("Follow the World Trade Forum guidance.", ("organization", "World Trade Forum", 0.9)),
        ("It was in 2019.", ("date", "2019", 0.9)),
    ],
)
def test_wrong_guesses_are_not_believed(redacted, text, guess):
    assert redacted(text, guess) == text


@pytest.mark.parametrize(
    ("text", "guess", "wanted"),
    [
        ("It moved to Wed 4/9.", ("date", "Wed 4/9", 0.6), "It moved to [DATE]."),
        ("Oona Lind, oona@mail.example", person("Oona Lind"), "[PERSON], [EMAIL_ADDRESS]"),
        ("Ask Nina.", person("Nina"), "Ask [PERSON]."),
        ("Please ask Una today.", person("Una"), "Please ask [PERSON] today."),
        ("The driver Oona Root left.", person("The driver Oona Root"), "The driver [PERSON] left."),
        ("Quote R4TW8N there.", ("id number", "R4TW8N", 0.6), "Quote [ID] there."),
        ("Thanks @ pebblejam !", ("username", "pebblejam", 0.3), "Thanks @ [USERNAME] !"),
        ("The passphrase is tall green ladder", ("password", "tall green ladder", 0.6), "The passphrase is [SECRET]"),
    ],
)
def test_guesses_that_no_rule_would_make_are_believed(redacted, text, guess, wanted):
    assert redacted(text, guess) == wanted


def test_a_name_is_no_eponym_just_because_a_test_follows(redacted):
    assert redacted("Rudd's test came. Okafor scores.", person("Rudd"), person("Okafor")).count("[PERSON]") == 2


def test_an_organisation_goes_if_someone_is_tied_to_it(redacted):
    assert redacted("I was hired by Initech.", ("organization", "Initech", 0.9)) == "I was hired by [INSTITUTION]."


def test_a_name_takes_its_initials_and_cuts_no_word(redacted):
    assert redacted("By J.T. Okonjo-Bell Q. now", person("Okon")) == "By [PERSON] now"


def test_a_name_goes_wherever_it_recurs(redacted):
    text = "Sunniva Núñez paid. NUNEZ, the Nunezes, nunez, sunniva, snunez and sunniva_nunez.pdf"
    assert (
        redacted(text, person("Sunniva Núñez"))
        == "[PERSON] paid. [PERSON], the [PERSON], [PERSON], [PERSON] and [PERSON].pdf"
    )
    assert redacted("Hazel Stone threw a stone.", person("Hazel Stone")) == "[PERSON] threw a stone."
    assert redacted("Ivo Kiln lit the kiln. Ask kiln.", person("Ivo Kiln")) == "[PERSON] lit the kiln. Ask [PERSON]."
    assert redacted("郑伟来了。我见到郑伟了。", person("郑伟")) == "[PERSON]来了。我见到[PERSON]了。"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Oona Lind came. LIND, OONA is 54. O. Lind left.", "[PERSON_1] came. [PERSON_1] is 54. [PERSON_1] left."),
        ("Oona Lind came. Ms Lind left.", "[PERSON_1] came. Ms [PERSON_1] left."),
        ("Oona Lind and her father Mr Lind", "[PERSON_1] and her father Mr [PERSON_2]"),
        ("Oona Lind met Ivo Lind. Lind left.", "[PERSON_1] met [PERSON_2]. [PERSON_3] left."),
        ("[PERSON_1] met Oona Lind.", "[PERSON_1] met [PERSON_2]."),
    ],
)
def test_numbers_tell_people_apart(redacted, text, wanted):
    assert redacted(text, person("Oona Lind"), person("Ivo Lind"), person("PERSON_1"), numbered=True) == wanted


def test_labels_replace_the_list_and_add_extends_it(redacted):
    text, guesses = "Okafor, a welder, 219-09-9999", (person("Okafor"), ("job title", "welder", 0.9))
    assert redacted(text, *guesses) == "[PERSON], a welder, [US_SSN]"
    assert redacted(text, *guesses, add=["job title"]) == "[PERSON], a [JOB_TITLE], [US_SSN]"
    assert redacted(text, *guesses, labels={"JOB": "job title", "ssn": None}) == "Okafor, a [JOB], [SSN]"


def test_someone_who_names_ages_or_dates_means_all_of_them(redacted):
    text, guesses = "At 45 in 2019, then 3 May 2020", (("age", "45", 0.9), ("date", "2019", 0.9))
    assert redacted(text, *guesses) == "At 45 in 2019, then [DATE]"
    assert redacted(text, *guesses, add=["age", "date"]) == "At [AGE] in [DATE], then [DATE]"


def test_terms_to_keep_and_patterns_of_ones_own(redacted):
    text = "Sarah Lee wrote to HELP@shop.example about Sarah and b-17."
    wanted = "[PERSON] wrote to HELP@shop.example about Sarah and [BADGE]."
    assert redacted(text, keep=["help@shop.example", "Sarah", ""], patterns={"badge": r"b-\d+"}) == wanted
    with pytest.raises(BartNerError, match="no regular expression"):
        redacted(text, patterns={"badge": "("})


def test_json_in_a_text_stays_valid(redacted):
    inner = json.dumps({"surname": "Müller", "phone": 2025550117})
    text = json.dumps({"body": "Bye,\nOona Lind", "to": "Ayr", "phone": 2025550117, "raw": inner})
    copy = json.loads(redacted(text, person('Oona Lind", "to": "Ayr')))
    assert json.loads(copy.pop("raw")) == {"surname": "[PERSON]", "phone": "[PHONE_NUMBER]"}
    assert copy == {"body": "Bye,\n[PERSON]", "to": "[PERSON]", "phone": "[PHONE_NUMBER]"}


def test_a_record_is_one_whole(redaction):
    record = {"id": 7, "lastName": "Lind", "age": 93, "note": ["Ask LIND"], "by": {"a@b.example": 1, "c@d.example": 2}}
    (result,) = redaction().redact([record | {"status": "Lind", FILE_NAME: "lind_cv"}])
    assert result.record == {
        "id": 7,
        "lastName": "[PERSON]",
        "age": "[AGE]",
        "note": ["Ask [PERSON]"],
        "by": {"[EMAIL_ADDRESS]": 1, "[EMAIL_ADDRESS]_1": 2},
        "status": "[PERSON]",
        FILE_NAME: "[PERSON]_cv",
    }
    assert result.counts == {"PERSON": 3, "AGE": 1}


def test_tokens_give_no_number_away_in_pieces(redaction):
    record = {"text": "Call 555-0147", "tokens": ["Call", "555", "-", "0147"], "label": [[5, 13, "PHONE"]]}
    (result,) = redaction().redact([record])
    assert (result.record["tokens"], result.record["label"]) == (["Call", "[PHONE_NUMBER]", "-", "[PHONE_NUMBER]"], [])


PIECES = st.sampled_from(
    [*'xA1 -.,:"\\\n\t@%&+|', SEAM, "\\n", "%40", "&amp;", "Dr ", "May", "name", "St", "\xad", "é", "山"]
)


@given(st.lists(PIECES, max_size=12), st.lists(PIECES, max_size=12))
def test_what_was_found_is_gone_and_the_rest_is_untouched(redaction, one, two):
    text = f"{''.join(one)} Zyx{SEAM}wv {''.join(two)}"
    step = redaction(person("Zyxwv"), patterns={"Z": "Zyxwv"})
    (copy,), (found,) = step([Document("", text)]), step.find([text])
    assert "Zyx" not in copy.text and copy.text.count(SEAM) == text.count(SEAM)
    assert [each.text_in(copy.text) for each in copy.entities] == [f"[{each.kind}]" for each in found]
    assert all(first.end <= second.start for first, second in zip(found, found[1:], strict=False))
    assert copy.text.startswith(text[: found[0].start]) and copy.text.endswith(text[found[-1].end :])
