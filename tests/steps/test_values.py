import pytest

from bartner_hf.steps.values.amounts import Amounts, spelled_number
from bartner_hf.steps.values.dates import Dates

FEBRUARY = "Date: Fri, 14 Feb 2025 10:00:00 +0100\n\n"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("24.01.2025", "2025-01-24"),
        ("01/24/25", "2025-01-24"),
        ("2025-02-03", "2025-02-03"),
        ("the 6th day of January,\n2012", "2012-01-06"),
        ("12-Feb-25", "2025-02-12"),
        ("am 3. März 2024", "2024-03-03"),
        ("5 de mayo de 2023", "2023-05-05"),
        ("2025年2月3日", "2025-02-03"),
        ("order 12 May 5, 2025", "2025-05-05"),
        ("03/02/2025", None),
        ("03/03/2025", "2025-03-03"),
        ("from 24/01/2025 to 03/02/2025", "2025-02-03"),
        ("from 01/24/2025 to 03/02/2025", "2025-03-02"),
        ("24/01/2025, 01/24/2025, 03/02/2025", None),
        ("3 February 2025, that is 03/02/2025", "2025-02-03"),
        ("Feb 9", None),
        (FEBRUARY + "Feb 9", "2025-02-09"),
        (FEBRUARY + "Dec 19", "2024-12-19"),
        (FEBRUARY + "10 June", "2025-06-10"),
        (FEBRUARY + "03/02/2025", None),
    ],
)
def test_a_date_has_a_value_only_if_the_text_settles_it(text, value):
    assert Dates(text).days[-1].value == value


def test_a_given_order_settles_what_the_text_leaves_open():
    assert [Dates("03/02/2025", order).days[0].value for order in ("dmy", "mdy")] == ["2025-02-03", "2025-03-02"]
    assert Dates("24/01/2025 or 03/02/2025", "mdy").days[1].value == "2025-02-03"


@pytest.mark.parametrize(
    "text", ["version 1.2.10", "10.2.4.1", "31/02/2025", "we set 5 out", "2025-13-45", "30 February"]
)
def test_what_is_no_date_is_not_found(text):
    assert not Dates(text).days


def test_other_wordings_must_name_one_day():
    words = ("yesterday", "Friday", "March 2025", "last week")
    assert list(map(Dates(FEBRUARY).read, words)) == ["2025-02-13", None, None, None]
    assert Dates("").read("yesterday") is None


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("279,00 EUR", ["279.00 EUR"]),
        ("$1,445", ["1445"]),
        ("£1,280.00", ["1280.00 GBP"]),
        ("1.899,00 DKK", ["1899.00 DKK"]),
        ("4 295 SEK", ["4295 SEK"]),
        ("CHF 1'200.50", ["1200.50 CHF"]),
        ("Rs. 1,23,499", ["123499"]),
        ("-$5.00", ["-5.00"]),
        ("€1.5 million", ["1500000 EUR"]),
        ("20 EUR 30 USD", ["20 EUR", "30 USD"]),
        ("2 129.99", ["2", "129.99"]),
        ("0.125", ["0.125"]),
        ("1.234", [None]),
        ("1.234 € und 5,50 €", ["1234 EUR", "5.50 EUR"]),
        ("A90311 at 10:24", []),
    ],
)
def test_an_amount_has_its_number_and_a_currency_that_is_certain(text, values):
    assert [amount.value for amount in Amounts(text).amounts] == values


def test_a_given_decimal_mark_settles_a_number():
    assert [Amounts("1.234", mark).amounts[0].value for mark in ".,"] == ["1.234", "1234"]


def test_a_number_in_words():
    assert [spelled_number(words) for words in ("two hundred dollars", "two and a half", "some")] == ["200", None, None]
