"""Whether a name in a message is its writer's or its reader's."""

import re
from collections.abc import Iterator

from .cues import stems_in
from .search import OWN, Mention, Search
from .words import GREETINGS, RECIPIENTS, SENDERS, words_of

_MAILBOX = re.compile(r'"? ?[<(\[](?:mailto:)?[\w.+-]{1,64}@')
# A program or a desk writes from these, on behalf of someone who is named in the text.
_DESK = re.compile(r"(?i)\b(support|help|helpdesk|service|care|(do-?)?not?-?reply|notifications?|forms?)@")
_INTRODUCES = re.compile(r"(?i)\b(my name is|this is|i am|i['’]?m|it['’]?s)\s+\Z")


def sides(search: Search, mention: Mention) -> Iterator[tuple[str, float]]:
    """Nothing, unless the field asks for one of the two."""
    layout, (start, end), wanted = search.layout, mention.span, set(stems_in(search.field.wording))
    side, part = 1 if wanted & SENDERS else -1 if wanted & RECIPIENTS else 0, layout.document.part_at(start)
    if not side or part.attachment:
        return
    before, after = layout.before(start), layout.after(end)
    lead, mailbox, is_oneself = stems_in(before), _MAILBOX.match(after), bool(_INTRODUCES.search(before))
    is_desk = bool(_DESK.search(mailbox[0] if mailbox else layout.text[start:end]))
    is_greeted = 0 < len(lead) < 4 and bool(GREETINGS.intersection(lead)) and not is_oneself
    is_addressed = part.part in ("to", "cc") or is_greeted
    is_quoted = part.part in ("quoted", "forwarded")  # where the two sides have changed places
    is_passed_on = is_quoted and layout.is_mail and bool(_DESK.search(layout.line(0)))
    is_sender = part.part in ("from", "reply-to") or (is_passed_on and bool(mailbox) and lead[:1] != ("to",))
    is_signing = is_oneself or (len(lead) < 3 and len(words_of(after.partition("|")[0])) < 3 and not is_addressed)
    is_own = part.part in ("body", "signature") or not layout.document.parts
    yield "sender", side * (is_sender and not is_desk)
    yield "addressed", side * (is_desk or (is_addressed != is_quoted and not is_sender))
    yield "signs", side * is_signing * is_own * search.marks.support(search.labels_of(OWN, "person"), mention.core)
