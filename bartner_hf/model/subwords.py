"""Turns words into subwords with any tokenizer, the same way wherever a word stands."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from itertools import chain
from typing import Any

from .errors import BartNerError

CASES = 4
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_BARE_SPACES = ("Ġ", "▁")
_LONGEST_SUBWORD = 128  # characters
# Tokenizers change their own settings at the start of a call, and fail if another thread is inside one.
_TOKENIZER_LOCK = threading.Lock()


def tokenize_words(
    tokenizer: Any, words: Iterable[str], *, limit: int, fold_capitals: bool = False, fold_case: bool = False
) -> dict[str, list[int]]:
    """The ids of each distinct word: at least one, at most `limit`.

    With `fold_capitals`, a word in capitals is read as a name where that takes fewer subwords: JAPAN, but not NATO.
    With `fold_case`, so is a word in lower case, and either is also tried in the other's case.
    """
    distinct = list(dict.fromkeys(words))
    if not distinct:
        return {}
    # The rest of a longer word could only give subwords past the limit.
    starts = (word[: (limit + 2) * _LONGEST_SUBWORD] for word in distinct)
    # The space is written out because `add_prefix_space` only works when a tokenizer is loaded.
    spelled = [" " + unicodedata.normalize("NFC", _LONE_SURROGATE.sub("\ufffd", start)) for start in starts]
    with _TOKENIZER_LOCK:
        encoded = tokenizer(spelled, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"]
        bare_spaces = set(tokenizer.convert_tokens_to_ids(list(_BARE_SPACES))) - {tokenizer.unk_token_id}
    subwords = {}
    for word, ids in zip(distinct, encoded, strict=True):
        # Many non-Latin words start with a bare space, which would tell a pointer nothing about them.
        skip = 1 if ids and ids[0] in bare_spaces else 0
        subwords[word] = ids[skip : skip + limit] or [tokenizer.unk_token_id]
    if fold_capitals or fold_case:
        others = {word: _other_cases(word, fold_capitals, fold_case) for word, ids in subwords.items() if len(ids) > 1}
        folded = tokenize_words(tokenizer, chain(*others.values()), limit=limit)
        subwords |= {
            word: min([subwords[word], *map(folded.__getitem__, own)], key=len) for word, own in others.items()
        }
    return subwords


def _other_cases(word: str, fold_capitals: bool, fold_case: bool) -> list[str]:
    if fold_case and word.isupper() and len(word) > 3:  # a shorter one is more often an acronym than a word
        return [word.title(), word.lower()]
    if fold_case and word.islower() and word.isalpha():
        return [word.title(), word.upper()]
    return [word.title()] if fold_capitals and word.isupper() else []


def case_of(word: str) -> int:
    """A number below `CASES`: no capitals, as in oslo or 42; then Oslo, OSLO and McCoy."""
    return 0 if word == word.lower() else 1 if word.istitle() else 2 if word.isupper() else 3


def layout_marks(tokenizer: Any) -> tuple[int, int]:
    """The ids of a line break and of a tab: the tokenizer's own, or those of a stand-in if it drops white space."""
    marks = []
    for space, stand_in in (("\n", "¶"), ("\t", "|")):
        with _TOKENIZER_LOCK:
            ids = tokenizer(space, add_special_tokens=False)["input_ids"]
            has_own = bool(ids) and tokenizer.decode(ids[-1:]) == space
        marks.append(ids[-1] if has_own else tokenize_words(tokenizer, [stand_in], limit=4)[stand_in][-1])
    return marks[0], marks[1]


def special_tokens(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that the tokenizer puts before a text, and after it."""
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes one up where the files are missing
        raise BartNerError(f"{tokenizer.name_or_path} has no tokenizer: save it there with save_pretrained")
    with _TOKENIZER_LOCK:
        probe = tokenizer("a", return_special_tokens_mask=True)
    ids, is_special = probe["input_ids"], probe["special_tokens_mask"]
    return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]
