"""Keeps users' text from acting on the terminal or page that shows it."""

from rich.console import Console
from rich.text import Text

_REPLACEMENTS = {
    **{code: 0x2400 + code for code in range(0x20)},  # Unicode's pictures of control characters, such as ␛
    **dict.fromkeys(range(0x7F, 0xA0), 0xFFFD),
    **dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), 0xFFFD),  # these reorder the text after them
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),  # lone surrogates cannot be encoded
    **dict.fromkeys(map(ord, "\t\n\r\v\f\x85\u2028\u2029"), ord(" ")),
}


def printable(text: str) -> str:
    """On one line, and character for character, so that offsets still hold."""
    return text.translate(_REPLACEMENTS)


def escaped(text: str) -> str:
    """With Python's escapes for what cannot be seen, such as \\x1b. Line feeds stay, as do the joiners of words."""
    return "".join(c if c.isprintable() or c in "\n\u200c\u200d" else repr(c)[1:-1] for c in text)


def literal(console: Console, text: str, style: str = "") -> Text:
    """Text in which rich sees no markup, and that the console's encoding can hold."""
    return Text(printable(text).encode(console.encoding, "replace").decode(console.encoding), style=style)
