"""What the perceptron sees of a word and its neighbours."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

_REACH = 2


def sentence_features(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The same number of features for each word. The previous tag is the perceptron's own business."""
    edge = [""] * _REACH
    lower = [*edge, *(word.lower() for word in words), *edge]
    shapes = [*edge, *map(shape_of, words), *edge]
    is_headline = not any(word != word.upper() for word in words)
    for position, word in enumerate(words):
        w, s = lower[position : position + 2 * _REACH + 1], shapes[position : position + 2 * _REACH + 1]
        yield (
            *_spelling(word),
            f"word-2 {w[0]}",
            f"word-1 {w[1]}",
            f"word+1 {w[3]}",
            f"word+2 {w[4]}",
            f"words-1,0 {w[1]} {w[2]}",
            f"words0,+1 {w[2]} {w[3]}",
            f"suffix-1 {w[1][-3:]}",
            f"suffix+1 {w[3][-3:]}",
            f"shape-1 {s[1]}",
            f"shape+1 {s[3]}",
            f"shapes-2..0 {s[0]} {s[1]} {s[2]}",
            f"shapes-1..+1 {s[1]} {s[2]} {s[3]}",
            f"shapes0..+2 {s[2]} {s[3]} {s[4]}",
            f"word-1,shape {w[1]} {s[2]}",
            f"shape,word+1 {s[2]} {w[3]}",
            # A capital says little at the start of a sentence, or in one that has nothing else.
            f"position {min(position, 2)} {is_headline} {s[2]}",
        )


@lru_cache(maxsize=2**16)
def shape_of(word: str) -> str:
    """Capitals, small letters and digits, with runs shortened: "Covid-19" gives "Xx-d"."""
    kinds = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return re.sub(r"(.)\1+", r"\1", kinds)


@lru_cache(maxsize=2**16)
def _spelling(word: str) -> tuple[str, ...]:
    lower = word.lower()
    return (
        "bias",
        f"form {word}",
        f"word {lower}",
        f"shape {shape_of(word)}",
        f"kinds {word[:1].isupper()} {any(map(str.isdigit, word))} {'-' in word}",
        *(f"prefix{size} {lower[:size]}" for size in range(1, 5)),
        *(f"suffix{size} {lower[-size:]}" for size in range(1, 5)),
    )
