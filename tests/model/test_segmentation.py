import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bartner_hf.model.segmentation import split_sentences, split_windows, split_words


def sentences(text, **options):
    words = split_words(text)
    return [text[words[first][0] : words[stop - 1][1]] for first, stop in split_sentences(text, words, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("aspirin81mg (p.o.)", "aspirin|81|mg|(|p|.|o|.|)"),
        ("ok \u200c\u2764\ufe0f \U0001f9ea cafe\u0301", "ok|\u2764\ufe0f|\U0001f9ea|cafe\u0301"),
        ("\ufeffa\xa0b\u200bc\r\n", "a|b|c"),
        ("co\xadoperate हिन्दी", "co\xadoperate|हिन्दी"),
        ("京都からIBM", "京|都|か|ら|IBM"),
        ("👩🏽\u200d🔬🇳🇴🇨🇭", "👩🏽\u200d🔬|🇳🇴|🇨🇭"),
    ],
)
def test_words(text, expected):
    assert [text[start:end] for start, end in split_words(text)] == expected.split("|")


@given(st.text())
def test_every_visible_character_is_in_one_word(text):
    words = split_words(text)
    assert all(before[1] <= after[0] for before, after in pairwise(words))
    covered = {index for start, end in words for index in range(start, end)}
    for index, character in enumerate(text):
        if character.isspace():
            assert index not in covered
        elif unicodedata.category(character) not in ("Cc", "Cf"):
            assert index in covered


@pytest.mark.parametrize(
    "expected",
    [
        ["It hurts.", "Why?!", '"Rest."', "(He did.)", "Fine"],
        ["Dr. J. Smith of St. Louis saw the U.S. Army."],
        ["E. coli grew by 1.5 in Jan. 2020, i.e. slowly."],
        ["1. Age over 18.", "Adults only"],
        ["「雨だ。」", "明日は晴れ。", "本当？"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_line_break_ends_a_sentence_only_when_asked():
    text = "chest\r\npain\r\n \r\nno fever"
    assert sentences(text) == ["chest\r\npain", "no fever"]
    assert sentences(text, newline_ends_sentence=True) == ["chest", "pain", "no fever"]


@given(st.lists(st.integers(1, 6), min_size=1, max_size=80))
def test_windows_fit_overlap_and_cover(counts):
    windows = split_windows(counts, size=16, overlap=4)
    assert (windows[0][0], windows[-1][1]) == (0, len(counts))
    assert all(sum(counts[first:stop]) <= 16 for first, stop in windows)
    for (first, stop), (next_first, next_stop) in pairwise(windows):
        assert first < next_first and stop < next_stop and sum(counts[next_first:stop]) >= 4
