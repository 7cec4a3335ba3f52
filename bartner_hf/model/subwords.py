"""Turns words into subwords with any tokenizer, the same way wherever a word stands."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from typing import Any

from .errors import BartNerError

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_BARE_SPACES = ("Ġ", "▁")
_LONGEST_SUBWORD = 128  # characters
# Tokenizers change their own settings at the start of a call, and fail if another thread is inside one.
_TOKENIZER_LOCK = threading.Lock()


def tokenize_words(
    tokenizer: Any, words: Iterable[str], *, limit: int, fold_capitals: bool = False
) -> dict[str, list[int]]:
    """The ids of each distinct word: at least one, at most `limit`.

    With `fold_capitals`, a word in capitals is read as a name where that takes fewer subwords: JAPAN, but not NATO.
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
    if fold_capitals:
        titles = {word: word.title() for word, ids in subwords.items() if len(ids) > 1 and word.isupper()}
        folded = tokenize_words(tokenizer, titles.values(), limit=limit)
        subwords |= {word: min(subwords[word], folded[title], key=len) for word, title in titles.items()}
    return subwords


def special_tokens(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that the tokenizer puts before a text, and after it."""
    if len(tokenizer) <= len(tokenizer.all_special_ids):  # transformers makes one up where the files are missing
        raise BartNerError(f"{tokenizer.name_or_path} has no tokenizer: save it there with save_pretrained")
    with _TOKENIZER_LOCK:
        probe = tokenizer("a", return_special_tokens_mask=True)
    ids, is_special = probe["input_ids"], probe["special_tokens_mask"]
    return ids[: is_special.index(0)], ids[len(ids) - is_special[::-1].index(0) :]
