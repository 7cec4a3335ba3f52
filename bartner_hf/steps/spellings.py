"""What does not matter in a name: case, accents, punctuation, plurals, and a company's legal form."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = {**dict.fromkeys(range(0x300, 0x370)), 0xAD: None} | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "&": " and "}
)
# Anything but spaces, digits and punctuation is a letter, since \w would cut Hindi at its vowels. C++ is not C.
_WORD = re.compile(r"\d+(?:\.\d+)*|[^\s\d\0-/:-@\[-`{-¿\u2000-\u2bff\u3000-\u303f]+(?:[+#]+(?!\w))?")
_SILENT = re.compile(r"(?<=\w)'s\b|(?<=\b[a-z])[./](?=[a-z]\b)")  # of Alzheimer's, S.A. and A/S
_PLURAL = re.compile(r"(?<=...)(?:(?<=ss|us|sh|ch)es|(?<=x)es|(?<![sui])s)$")
_ROMAN = {name: str(number) for number, name in enumerate("i ii iii iv v vi vii viii ix".split(), 1)}  # noqa: SIM905
_LEGAL_FORMS = {
    **{"incorporated": "inc", "corporation": "corp", "company": "co", "limited": "ltd", "aktiengesellschaft": "ag"},
    **{
        form: form
        for form in "inc corp co ltd ag llc llp lp plc pty pte pvt gmbh mbh kg kgaa se sa sas sarl spa srl sl nv bv ab "  # noqa: SIM905
        "asa as aps oy oyj kk ltda bhd sdn ooo pjsc".split()
    },
}
OF_A_GROUP = frozenset(("group", "holding", "holdings"))  # Roche Holding is Roche, but a blood group is no blood
_SMALL_WORDS = frozenset(("the", "of", "and"))


def plain_words(name: str) -> list[str]:
    """In lower case, without accents and punctuation."""
    return _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)))


def split_legal_form(words: list[str]) -> tuple[list[str], list[str]]:
    """`merck and company inc` gives `merck` and `co inc`. A name is never left empty."""
    stop = len(words)
    while stop > 1 and (words[stop - 1] in _LEGAL_FORMS or (words[stop - 1] == "and" and stop < len(words))):
        stop -= 1
    return words[:stop], [_LEGAL_FORMS[word] for word in words[stop:] if word != "and"]


@lru_cache(maxsize=2**17)
def singular(word: str) -> str:
    """By the regular rules of English. It need not be a word, as long as both numbers give the same."""
    return re.sub(r"(?<=...)(?:ie|y)$", "y", _PLURAL.sub("", word))


def telling_words(name: str) -> list[str]:
    """The words by which two names are compared, in their order."""
    return readings_of(name)[0]


def readings_of(name: str) -> list[list[str]]:
    """Its telling words, and then those with its legal form, as "scleroderma, limited" only seems to have one."""
    bare = split_legal_form(plain := plain_words(name))[0]
    return [
        [_ROMAN.get(word) or singular(word) for word in words if word not in _SMALL_WORDS] or words
        for words in ([bare] if bare == plain else [bare, plain])
    ]


def has_meaning(word: str) -> bool:
    """To an encoder, 2 is much like 3, and A like B."""
    return (len(word) > 2 or not word.isascii()) and not word[0].isdigit()


def is_proper(name: str) -> bool:
    """Whether it is written as "Bank of Ireland" is: each word of some length with a capital, but not all in them."""
    return not name.isupper() and not name.islower() and not any(len(w) > 3 and w.islower() for w in name.split())
