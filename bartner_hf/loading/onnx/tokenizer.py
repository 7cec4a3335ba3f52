"""A tokenizer without transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer


class PlainTokenizer:
    """Answers the few calls of `model/` as transformers' own does. A special token's name in a text is plain text."""

    def __init__(self, path: Path, unk_token_id: int | None = None) -> None:
        self.unk_token_id = unk_token_id
        self._backend = Tokenizer.from_file(str(path))
        self._backend.no_padding()
        self._backend.no_truncation()
        self._backend.encode_special_tokens = True

    def __call__(self, text: str | Sequence[str], *, add_special_tokens: bool = True, **_: Any) -> dict[str, Any]:
        # One by one: for words, waking the library's threads takes longer than the work.
        encode = self._backend.encode
        if isinstance(text, str):
            return {"input_ids": encode(text, add_special_tokens=add_special_tokens).ids}
        return {"input_ids": [encode(each, add_special_tokens=add_special_tokens).ids for each in text]}

    def convert_tokens_to_ids(self, tokens: Sequence[str]) -> list[int | None]:
        return list(map(self._backend.token_to_id, tokens))

    def decode(self, ids: Sequence[int]) -> str:
        return self._backend.decode(ids, skip_special_tokens=False)
