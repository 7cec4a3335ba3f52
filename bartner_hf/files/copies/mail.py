"""An e-mail with its main headers, its texts and the attachments that can be copied."""

import mimetypes
import re
from dataclasses import replace
from email import message_from_bytes, policy
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.utils import format_datetime, getaddresses, parsedate_to_datetime
from typing import Any

from ...model.errors import BartNerError
from ..documents import kind_of, read_content
from ..documents.mail import MAX_DEPTH, decoded_header, decoded_text, payload_of
from . import FILE_NAME, Editor, copy_of, html, split_ending

_PEOPLE = ("From", "Sender", "Reply-To", "To", "Cc", "Bcc")
_TEXTS = ("text/plain", "text/csv", "text/tab-separated-values", "text/markdown", "application/json")
_POLICY = policy.default.clone(cte_type="7bit")


def copy(data: bytes, editor: Editor) -> bytes:
    return bytes(_message(data, editor))


def _message(data: bytes, editor: Editor) -> EmailMessage:
    old, new = (
        message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default),
        EmailMessage(_POLICY),
    )
    if not old.keys():
        raise BartNerError("it is no e-mail: it does not begin with headers such as From and Subject")
    if editor.depth > MAX_DEPTH:
        raise BartNerError(f"messages may be attached to each other at most {MAX_DEPTH} deep")
    for name in (*_PEOPLE, "Date", "Subject"):
        values = [value for key, value in old.raw_items() if key.lower() == name.lower()]
        if values and (value := _header(name, values, editor)):
            new[name] = value
    new["MIME-Version"] = "1.0"
    if not _fill(new, old, editor):
        new.set_content("")
    return new


def _header(name: str, values: list[str], editor: Editor) -> Any:
    if name in _PEOPLE:
        people = getaddresses([" ".join(value.split()) for value in values])
        found = [
            _address(decoded_header(name, person), address, editor) for person, address in people if person or address
        ]
        return found[:1] if name == "Sender" else found
    changed = " ".join(editor.change(name, text := decoded_header(name, values[0])).split())
    if name == "Subject" or changed == text:
        return changed
    try:  # a message must have a date, so only its year is kept
        date = parsedate_to_datetime(text)
    except ValueError:
        return None
    return format_datetime(type(date)(date.year, 1, 1))


def _address(person: str, address: str, editor: Editor) -> Address:
    """A placeholder is no address, so it becomes one at a domain that cannot exist."""
    name, changed = editor.change("display name", person), editor.change("email", address)
    if changed == address and re.fullmatch(r"[\w+-]+(\.[\w+-]+)*@[\w-]+(\.[\w-]+)*", address, re.ASCII):
        return Address(name, addr_spec=address)
    placeholder = re.search(r"\[(\w+)\]", changed, re.ASCII)
    return Address(name, placeholder[1].lower() if placeholder else "unknown", "redacted.invalid")


def _fill(new: MIMEPart, old: Any, editor: Editor) -> bool:
    """Give `new` the content of `old`. False if it has none that can be copied."""
    type = old.get_content_type()
    if old.get_content_maintype() == "multipart" and old.is_multipart():
        parts: list[Any] = [part for each in old.iter_parts() if _fill(part := MIMEPart(_POLICY), each, editor)]
        if parts:
            new["Content-Type"] = type if type == "multipart/alternative" else "multipart/mixed"
            new.set_payload(parts)
        return bool(parts)
    name = old.get_filename() or ""
    stem, ending = split_ending(name)
    shown = " ".join(editor.change(FILE_NAME, stem).split()) + ending
    attached: dict[str, Any] = (
        {"filename": shown} if name else {"disposition": "attachment"} if old.is_attachment() else {}
    )
    try:
        kind = (
            "eml"
            if type == "message/rfc822"
            else kind_of(name, payload_of(old))
            if name or type not in _TEXTS
            else None
        )
        if type == "text/html":
            page = html.copy(decoded_text(old).encode(errors="replace"), editor, is_utf8=True)
            new.set_content(page.decode(), "html", cte="quoted-printable", **attached)
        elif kind == "eml":
            new.set_content(_message(payload_of(old), replace(editor, depth=editor.depth + 1)), **attached)
        elif kind == "pdf":
            content = read_content(payload_of(old), kind)
            editor.left_out += [f"attachment {shown}: {note}" for note in content.unread]
            new.set_content(
                editor.change("text", content.text), cte="quoted-printable", filename=f"{shown or 'unnamed.pdf'}.txt"
            )
        elif kind and kind != "mbox":
            new.set_content(copy_of(payload_of(old), kind, editor), *_type_of(kind), **attached)
        elif type in _TEXTS or type.startswith("multipart/") or ending.lower() in (".txt", ".csv", ".tsv", ".log"):
            new.set_content(editor.change("text", decoded_text(old)), cte="quoted-printable", **attached)
        else:
            raise BartNerError(f"{type if mimetypes.guess_extension(type) else 'its type'} cannot be redacted")
    except BartNerError as error:
        editor.left_out.append(f"attachment {shown or 'without a name'}: {error}")
        return False
    return True


def _type_of(kind: str) -> tuple[str, str]:
    office = {"docx": "wordprocessingml.document", "xlsx": "spreadsheetml.sheet"}
    return ("application", f"vnd.openxmlformats-officedocument.{office[kind]}") if kind in office else ("text", kind)
