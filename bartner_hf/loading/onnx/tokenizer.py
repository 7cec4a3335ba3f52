"""A tokenizer without transformers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

# Most of a text's words are common ones. These bound the memory that remembering them takes.
_KEPT_WORDS, _LONGEST_KEPT = 20_000, 32


class PlainTokenizer:
    """Answers the few calls of `model/` as transformers' own does. A special token's name in a text is plain text."""

    def __init__(self, path: Path, unk_token_id: int | None = None) -> None:
        self.unk_token_id = unk_token_id
        self._backend = Tokenizer.from_file(str(path))
        self._backend.no_padding()
        self._backend.no_truncation()
        self._backend.encode_special_tokens = True
        self._remembered = lru_cache(_KEPT_WORDS)(self._encode)

    def _encode(self, text: str, add_special_tokens: bool) -> list[int]:
        return self._backend.encode(text, add_special_tokens=add_special_tokens).ids

    def __call__(self, text: str | Sequence[str], *, add_special_tokens: bool = True, **_: Any) -> dict[str, Any]:
        def ids_of(one: str) -> list[int]:
            return [*(self._remembered if len(one) <= _LONGEST_KEPT else self._encode)(one, add_special_tokens)]

        # One by one: for words, waking the library's threads takes longer than the work.
        return {"input_ids": ids_of(text) if isinstance(text, str) else list(map(ids_of, text))}

    def convert_tokens_to_ids(self, tokens: Sequence[str]) -> list[int | None]:
        return list(map(self._backend.token_to_id, tokens))

    def decode(self, ids: Sequence[int]) -> str:
        return self._backend.decode(ids, skip_special_tokens=False)
