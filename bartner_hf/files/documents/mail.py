"""An e-mail: its main headers, its text once, and its attachments."""

import mimetypes
from collections.abc import Iterator
from email import errors, message_from_bytes, policy
from email.message import EmailMessage
from typing import Any

import webencodings

from ...model.errors import BartNerError
from . import kind_of, read_content
from .content import Content
from .replies import reply_parts

MAX_DEPTH = 10  # of messages attached to messages
MAX_HEADER_CHARACTERS = 20_000

_HEADERS = ("From", "Reply-To", "To", "Cc", "Bcc", "Date", "Subject")
_SIGNATURES = ("pgp-signature", "pkcs7-signature", "x-pkcs7-signature")


def read(data: bytes, content: Content) -> None:
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = message_from_bytes(data, policy=policy.default)
    if not any(name in message for name in (*_HEADERS, "Content-Type", "Received")):
        raise BartNerError("it is no e-mail: it does not begin with headers such as From and Subject")
    if content.depth > MAX_DEPTH:
        raise BartNerError(f"messages may be attached to each other at most {MAX_DEPTH} deep")
    for name in _HEADERS:
        for text in filter(
            None, (decoded_header(*each) for each in message.raw_items() if each[0].lower() == name.lower())
        ):
            content.add(f"{name}: {text}", "\n", part=name.lower())
    attachments = []
    for part in _shown(message):
        if part.get_content_maintype() == "text" and not part.is_attachment() and not part.get_filename():
            for name, text in reply_parts(decoded_text(part)):
                content.add(text, part=name)
        elif part.get_content_subtype() not in _SIGNATURES:
            attachments.append(part)
    for part in attachments:
        _attach(part, content)
    if any(isinstance(each, errors.CloseBoundaryNotFoundDefect) for each in message.defects):
        content.unread.append("the message is cut short")


def decoded_header(name: str, value: str) -> str:
    """Decoded, but otherwise as it was written, so that an odd address or date is not lost."""
    if len(value) > MAX_HEADER_CHARACTERS:
        raise BartNerError(f"its header {name} has over {MAX_HEADER_CHARACTERS:,} characters")
    return " ".join(str(policy.default.header_fetch_parse("Subject", value)).split())


def _shown(part: Any) -> Iterator[EmailMessage]:
    """The parts that a mail program shows. Of several forms of one text that is the plain one, unless it is a stub."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    forms = [list(_shown(each)) for each in part.iter_parts()]
    if part.get_content_subtype() != "alternative" or not forms:
        yield from (each for form in forms for each in form)
        return
    texts = [[each for each in form if each.get_content_type() in ("text/plain", "text/html")] for form in forms]
    sizes = [sum(len(decoded_text(each).split()) for each in form) for form in texts]
    yield from next(form for form, size in zip(texts, sizes, strict=True) if size >= 0.7 * max(sizes))
    yield from (each for form in forms for each in form if each.get_content_maintype() != "text")


def payload_of(part: Any) -> bytes:
    return b"".join(map(bytes, part.get_payload())) if part.is_multipart() else part.get_payload(decode=True) or b""


def decoded_text(part: EmailMessage) -> str:
    text, _ = webencodings.decode(payload_of(part), webencodings.lookup(part.get_content_charset("")) or "utf-8")
    if part.get_content_subtype() != "html":
        return text.replace("\r\n", "\n")
    from .html import message_text

    return message_text(text)


def _attach(part: EmailMessage, content: Content) -> None:
    """One that cannot be read costs only itself."""
    type, data = part.get_content_type(), payload_of(part)
    name = part.get_filename() or f"unnamed{mimetypes.guess_extension(type) or ''}"
    kind = "eml" if type == "message/rfc822" else kind_of(name, data)
    try:
        if kind and kind != "mbox":
            content.attach(name, read_content(data, kind, content.most, content.depth + 1))
        elif type.startswith(("text/", "multipart/")) or name.lower().endswith((".txt", ".csv", ".tsv")):
            content.add(decoded_text(part), attachment=name)
        elif part.is_attachment() or not (type.startswith("image/") and "Content-ID" in part):  # else such as a logo
            raise BartNerError(f"{type} is not read")
    except BartNerError as error:
        content.unread.append(f"attachment {name}: {error}")
