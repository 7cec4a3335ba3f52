"""The entities here are given, as a model would mark them, so that each test is about what is done with them."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf import BartNerError, Document, Entity
from bartner_hf.files.documents import read_content
from bartner_hf.model.entities import Relation
from bartner_hf.steps.fields.learning import learn
from bartner_hf.steps.fields.locating import locate
from bartner_hf.steps.fields.step import Fields, Wanted, answers_in, labels_for
from tests.files.made_documents import mail

OPEN = SimpleNamespace(is_open=True, labels=["person"], label_descriptions={})
RECEIPT = """CORNER SHOP LTD (20154-T)
12, Mill Lane,
York YO1 7HH
TEL: 01904 555123
Date: 24/01/2025
Tea  2  4.00  8.00
SUBTOTAL  8.00
TAX  1.60
TOTAL  9.60
CASH  20.00
CHANGE  10.40"""


def step_for(fields, **more):
    wanted = Wanted.of(fields, **more)
    return Fields(wanted, labels_for(wanted.all_fields, OPEN)[1], 0.15)


def marked(text, marks):
    document = Document("1", text) if isinstance(text, str) else read_content(bytes(text), "eml").document("1")
    found = ((label, re.finditer(pattern, document.text)) for label, pattern in marks.items())
    return replace(document, entities=tuple(Entity(label, (each.span(),), 0.7) for label, own in found for each in own))


def rows(step, document):
    found = answers_in(step([document])[0], step.wanted)
    return [["; ".join(each.get("value", each["text"]) for each in cell) for cell in row.values()] for row in found]


def row(fields, text, marks=None, **more):
    return rows(step_for(fields, **more), marked(text, marks or {}))[0]


def test_a_reply_is_answered_from_its_new_text():
    body = "Hi Tom,\n\nNo, it is the Ninja air fryer.\n\nAnna\n\nSent from my Samsung Galaxy\n\n"
    body += (
        "On Thu, 13 Feb 2025 at 09:12, Tom Becker <help@shop.example> wrote:\n> Is it the Vitamix E310, order 6611-2?"
    )
    marks = {
        "any person": "Anna( Berg)?|Tom( Becker)?",
        "product": "air fryer|Samsung Galaxy|Vitamix E310",
        "any date": r"1\d Feb 2025",
    }
    assert row("customer,product,order number,order date:date", mail(body), marks) == [
        "Anna Berg",
        "Ninja air fryer",
        "6611-2",
        "",
    ]


def test_a_field_with_no_answer_stays_empty():
    message = mail("Ticket 77120: tracking number 1Z999AA1 says nothing. Call 555-0142.\n\nSent from my iPhone")
    assert row("order number,product,total:money", message, {"product": "iPhone"}) == ["", "", ""]


def test_a_name_in_the_text_beats_a_sender_that_is_no_person():
    message = mail("Name: Isabel Ferreira\nOrder #: 00045120", sender="Website <forms@shop.example>")
    assert row("customer,order number", message, {"any person": "Isabel Ferreira"}) == ["Isabel Ferreira", "00045120"]


def test_a_receipt_gives_its_total_and_not_the_steps_towards_it():
    found = row(
        "company,address,date:date,total:money,subtotal:money,tax:money", RECEIPT, {"any location": "Mill Lane|York"}
    )
    assert found == ["CORNER SHOP LTD", "12, Mill Lane,\nYork YO1 7HH", "2025-01-24", "9.60", "8.00", "1.60"]


def test_what_was_paid_less_the_change_is_the_total():
    assert row("amount:money", "DUE  19.20\nPAID  20.00\nCHANGE  0.80") == ["19.20"]


@pytest.mark.parametrize(
    "text",
    [
        "Colour: dark red\nHull no.: 7",
        "Colour\tdark red\nHull no.\t7",
        "Boat\tHull no.\tColour\nAda\t7\tdark red",
        "Colour:\ndark red\nHull no.:\n7",
    ],
)
def test_a_label_or_a_heading_answers_any_field_without_the_model(text):
    assert row("colour,hull number", text) == ["dark red", "7"]


def test_a_list_has_each_different_answer_once():
    text = "Acme Tools, Inc., a Delaware corporation (“Acme”), and Jo Marsh agree that Acme pays the Employee."
    marks = {"party": "Acme Tools|Acme(?! Tools)|Delaware corporation|Jo Marsh|Employee"}
    assert row("party:list", text, marks) == ["Acme Tools, Inc.; Jo Marsh"]
    assert row("symptom:list", "pain, chest pain and pain", {"symptom": "(chest )?pain"}) == ["pain; chest pain"]


def test_an_ambiguous_date_keeps_its_text_and_names_the_flag():
    step = step_for("date:date")
    [found] = answers_in(step([Document("1", "Hi. Date: 03/02/2025")])[0], step.wanted)[0]["date"]
    assert (found["text"], found["needs"], found["sentence"]) == ("03/02/2025", "--date-order", "Hi. Date: 03/02/2025")
    assert "value" not in found and row("date:date", "Date: 03/02/2025", date_order="dmy") == ["2025-02-03"]


MEDICINES = {"drug": "aspirin|metformin|insulin", "dose": r"\d+ mg", "any person": "Jo Marsh"}


@pytest.mark.parametrize(
    "text",
    [
        "She takes aspirin 81 mg, insulin and 500 mg of metformin.",
        "- aspirin 81 mg\n- insulin\n- 500 mg metformin\nShe never took 20 mg.",
        "drug\tdose\tnote\naspirin\t81 mg\ninsulin\nmetformin\t500 mg",
    ],
)
def test_each_entity_is_a_row_with_its_own_fields_and_those_of_the_document(text):
    found = rows(step_for("dose,patient", rows="drug"), marked(f"Patient: Jo Marsh\n\n{text}", MEDICINES))
    assert found == [["aspirin", "81 mg", "Jo Marsh"], ["insulin", "", "Jo Marsh"], ["metformin", "500 mg", "Jo Marsh"]]


def test_a_relation_of_the_model_says_whose_an_answer_is():
    document = marked("She takes aspirin and metformin, 81 mg and 500 mg respectively.", MEDICINES)
    drugs, doses = document.entities[:2], document.entities[2:]
    related = [replace(drug, relations=(Relation("dose", dose, 0.9),)) for drug, dose in zip(drugs, doses, strict=True)]
    found = rows(step_for("dose", rows="drug"), replace(document, entities=(*related, *doses)))
    assert found == [["aspirin", "81 mg"], ["metformin", "500 mg"]]


@pytest.mark.parametrize(
    ("field", "cell", "text", "found"),
    [
        ("day:date", "2025-02-03", "It was on 3 February 2025.", "3 February 2025"),
        ("day:date", "2025-02-03", "It was on 03/02/25.", "03/02/25"),
        ("day:date", "2025-02-03", "It was on Feb 3.", "Feb 3"),
        ("sum:money", "1445", "It cost 1.445,00 EUR, not 445.", "1.445,00 EUR"),
        ("order", "7731", "Not 17731 but 0007731.", "0007731"),
        ("party", "Smith and Sons Ltd.", "By SMITH &\nSONS, Limited today", "SMITH &\nSONS, Limited"),
        ("customer", "Anna Berg", "From: Berg, Anna", "Berg, Anna"),
        ("customer", "Ann", "From: Anna", None),
    ],
)
def test_a_cell_is_found_in_another_spelling(field, cell, text, found):
    [search] = step_for(field).searches(Document("1", text))
    assert [text[slice(*each.span)] for each in locate(search, cell)] == ([found] if found else [])


def test_corrections_teach_cues_that_no_name_suggests():
    def note(number):
        return Document(
            str(number),
            f"Slot {100 + number}\nKeeper  {'ABCDEFGHIJK'[number]}ro Vale\nNet  {number}.50\nGross  {number + 3}.00",
        )

    step = step_for("holder,worth:money")
    examples = {"holder": [], "worth": []}
    for number in range(1, 9):
        for search, cell in zip(
            step.searches(note(number)), (f"{'ABCDEFGHIJK'[number]}ro Vale", f"{number + 3}"), strict=True
        ):
            examples[search.field.name].append((search, {each.key for each in locate(search, cell)}))
    learned = {name: learn(own, {}) for name, own in examples.items()}
    assert rows(step, note(10)) != rows(replace(step, learned=learned), note(10)) == [["Kro Vale", "13.00"]]


@pytest.mark.parametrize("fields", ["", "a,A", "total:cash", "a:date:money", ":date", "id"])
def test_a_mistaken_field_is_refused(fields):
    with pytest.raises(BartNerError):
        Wanted.of(fields)


PIECES = [
    "Total:",
    "12.50",
    "$",
    "03/02/2025",
    "Feb 9",
    "Anna",
    "Inc.",
    "\n",
    "\r\n",
    "\t",
    " ",
    ",",
    '"',
    ":",
    "No.",
    "٣",
    "(",
    "*",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from([None, "thing"]))
def test_any_text_gives_answers_that_are_slices_of_it(text, per):
    step = step_for(
        "customer,company,address,order number,date:date,total:money:list,count:number,thing,email", rows=per
    )
    [document] = step(
        [marked(text, {"any person": "Anna", "address": r"\d+|,", "thing": r"Anna|\*", "date": r"Feb|\("})]
    )
    assert all(
        entity.text_in(text) == entity.text_in(text).strip() != "" and 0 < entity.score <= 1
        for entity in document.entities
    )
    assert len(answers_in(document, step.wanted)) == 1 or per


CONTRACT = """This Agreement is made as of May 3, 2019 between Acme Tools, Inc., organized under the laws of the State
of Delaware (“ATI”), and Jo Marsh d/b/a Marsh Designs (“Vendor”). WHEREAS, Globex Ltd. sold shares on June 9, 2018.
It shall be governed by the laws of the Commonwealth of Virginia, and suits are brought in the courts of Fairfax."""


def test_a_contract_is_read_by_its_set_phrases():
    marks = {"party": r"Acme Tools|ATI|Jo Marsh d/b/a Marsh Designs|Globex", "any location": "Delaware|Fairfax"}
    found = row("effective date:date,governing law,party:list", CONTRACT, marks)
    assert found == ["2019-05-03", "Virginia", "Acme Tools, Inc.; Jo Marsh"]


@pytest.mark.parametrize(
    ("sender", "body"),
    [
        ("kb87@example.com", "hey its Kim Brooks here"),
        (
            "Desk <helpdesk@shop.example>",
            "FYI\n\nFrom: Kim Brooks <kb@example.com>\nSent: Monday\nTo: Desk\n\nIt broke.",
        ),
        ("Desk <no-reply@shop.example>", "A new ticket.\n\nRequester: Kim Brooks"),
    ],
)
def test_the_customer_may_not_be_the_sender(sender, body):
    assert row("customer", mail(body, sender=sender), {"customer": "Kim Brooks|Desk"}) == ["Kim Brooks"]


def test_what_the_writer_takes_back_or_says_of_another_event_is_no_answer():
    message = mail("It is order 558201, not 558210. It arrived on 3 February.\n\n> Your order no. 558210 is unknown.")
    marks = {"order number": r"5582\d\d", "any date": "3 February"}
    assert row("order number,order date:date,delivery date:date", message, marks) == ["558201", "", "2025-02-03"]


def test_a_product_that_the_model_missed_is_what_was_bought():
    assert row("product", "I ordered a standing desk on Monday.") == ["standing desk"]
    assert row("product", "Customer\tJo Marsh\nItem\tQuantity\tAmount\nTent\t1\t9.00") == ["Tent"]


def test_fields_of_one_kind_are_told_apart_even_if_the_model_mixes_them_up():
    text = "It is between Jo Marsh (the Landlord) and Sara Diaz (the Tenant). It begins on 1 March 2025, and "
    text += "ends on 2 May 2026. Pay to IBAN DE89 3704 0044 0532 0130 00 today."
    marks = {"tenant": "Jo Marsh|Sara Diaz", "end date": r"\d \w+ 202\d"}
    assert row("landlord,tenant,company,start date:date,end date:date,iban", text, marks) == [
        *("Jo Marsh", "Sara Diaz", ""),
        *("2025-03-01", "2026-05-02", "DE89 3704 0044 0532 0130 00"),
    ]


@pytest.mark.parametrize("headers", ["", "From: Anna <a@example.com>\r\nSent: 14 February 2025\r\nSubject: Hi\r\n\r\n"])
def test_a_message_that_was_pasted_as_text_has_its_parts_too(headers):
    text = (
        f"{headers}It is the kettle.\n\nAnna\n\nSent from my Galaxy S9\n\nOn 13 Feb 2025, Tom wrote:\n> The Vitamix E3?"
    )
    marks = {"any person": "Anna|Tom", "product": "kettle|Galaxy S9|Vitamix E3", "any date": r"1\d Feb\w* 2025"}
    assert row("customer,product,order date:date", text, marks) == ["Anna", "kettle", ""]
