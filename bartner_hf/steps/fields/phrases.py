"""The set phrases with which contracts and letters bring in the answer to a few common fields."""

import re
from collections.abc import Iterator

from .search import Mention, Search

STATE_OF = re.compile(r"(?i:(?:the\s+)?(?:state|commonwealth|province)\s+of\s+)")
GOODS = {"product", "item", "article"}
BUYING = r"\b(?:ordered|bought|purchased|return|exchange|cancel)\s(?:an?|the|my|our|your|one|two|\d\d?)\s(?:pair of )?"

_REACH = 250  # characters
_LAWS_OF = re.compile(
    rf"(?i)\blaws?\b(?:(?:(?!court)[^.;,]){{0,80}}?\b(?:of|in|and)\s+(?:the\s+)?(?:{STATE_OF.pattern})?)\Z"
)
_GOVERNS = re.compile(r"(?i)govern|constru|interpret|subject\s+to")
_FOUNDED = re.compile(r"(?i)\b(organi[sz]ed|incorporated|existing|formed|registered)\b[^.;]{0,30}laws?\b[^.;]{0,30}\Z")
_MADE = re.compile(
    r"(?i)\b(made|entered\s+into|dated|executed|effective|signed)\b[^.;\d]{0,50}\Z|\bas\s+of\s+(the\s+|this\s+)?\Z"
)
_OF_ANOTHER = re.compile(r"(?i)\b(certain|pursuant|letter|amended)\b[^.;]{0,80}\Z")


def phrases(search: Search, mention: Mention) -> Iterator[tuple[str, float]]:
    layout, words, (start, end) = search.layout, set(search.field.words), mention.span
    before, after = layout.text[max(0, start - _REACH) : start], layout.text[end : end + 40]
    if words & {"jurisdiction", "law"} and search.field.kind == "place":
        is_law = bool(_LAWS_OF.search(before) or re.match(r"(?i)\s+law\b", after)) and not _FOUNDED.search(before)
        yield "its law", is_law
        yield "its law governs", is_law and bool(_GOVERNS.search(before) or _GOVERNS.search(after))
        yield "its courts", bool(re.search(r"(?i)\bcourts?\b[^.;]{0,80}\Z", before))
    if words & GOODS and search.field.kind == "text":
        yield (
            "bought",
            bool(re.search(rf"(?i){BUYING}\Z", before) or re.match(r"\s(I|we) (ordered|bought|purch)", after)),
        )
    if words & {"party", "parties"} and (clause := layout.parties):
        yield ("among the parties" if clause[0] <= start < clause[1] else "outside the parties"), 1
    if words & {"effective", "agreement", "contract"} and search.field.kind == "date":
        yield "made on", bool(_MADE.search(before)) and not _OF_ANOTHER.search(before)
        yield "heads a letter", start < 600 and len(layout.line(layout.line_at(start))) < end - start + 8
