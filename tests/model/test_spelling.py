"""What is read as one word, and how that word is spelled for the model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.model.segmentation import split_words
from bartner_hf.model.spelling import plain_spelling, whole_words

KNOWN = {"Washington", "York", "based", "Washing", "ton"}


def tokenize(words):
    """A vocabulary of a few whole words, and letters for the rest."""
    return {word: [word] if word in KNOWN else list(word) for word in words}


def read(text):
    return [plain_spelling(text[start:end]) for start, end in whole_words(text, tokenize)]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Johnson &amp; Johnson", "Johnson & Johnson"),
        ("AT&amp;amp;T", "AT&T"),
        ("Montr&eacute;al and O&#39;Neill, O&#x27;Neill", "Montréal and O'Neill, O'Neill"),
        ("New&nbsp;York", "New York"),
        ("Standard & Poor’s “cut” – it", 'Standard & Poor\'s "cut" - it'),
        ("Shefﬁeld Ｔｏｋｙｏ １５", "Sheffield Tokyo 15"),
        ("to Washing-\nton on", "to Washington on"),
        ("to Washing- \r\n  ton on", "to Washington on"),
        ("Copen\xad\nhagen and Copen\xadhagen", "Copenhagen and Copenhagen"),
        ("New York-\nbased", "New York-based"),
        ("Anna-\nMaria, 10-\n20", "Anna-Maria, 10-20"),
    ],
)
def test_it_reads_as_the_plain_spelling_does(written, plain):
    assert read(written) == [plain[start:end] for start, end in split_words(plain)]


@pytest.mark.parametrize(
    "text", ["R&D; sales &notes; more", "5 mg.kg/day, e.g. 2.5 mg/dl", "It ended.It began", "a @ b"]
)
def test_what_only_looks_like_an_escape_or_an_address_is_cut_as_ever(text):
    assert whole_words(text, tokenize) == split_words(text)


@pytest.mark.parametrize(
    "address",
    [
        "h.marsh+x@mail.example.com",
        "https://example.org/a_b?c=1&d#e",
        "www.example.de",
        "example.com",
        "example.de/team",
    ],
)
@pytest.mark.parametrize("around", ["See {}.", "<{}>", "({}), then", "请看{}吧"])
def test_an_address_is_one_word(address, around):
    assert address in read(around.format(address))


@given(
    st.lists(st.sampled_from([*"ab .@-/;&\n\xad’ﬁ", "&amp;", "&#10;", "&#0;", "&nbsp;", "www.", ".com"])).map("".join)
)
def test_words_lie_in_order_and_leave_out_no_letter_of_the_text(text):
    words = whole_words(text, tokenize)
    edges = [edge for word in words for edge in word]
    assert edges == sorted(edges) and all(start < end <= len(text) for start, end in words)
    assert sum(text[start:end].count("ﬁ") for start, end in words) == text.count("ﬁ")
