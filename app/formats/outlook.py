"""Reads an Outlook `.msg` file by writing it as the mail message that it stands for."""

from collections.abc import Iterator
from email.message import EmailMessage
from email.utils import format_datetime, quote

from oxmsg import Message
from oxmsg.attachment import Attachment
from oxmsg.properties import Properties

from app.formats.mail import read_mail
from domain.common.errors import Invalid
from domain.imports.imports import ImportProblem, ReadOptions, ReadOutcome, Skipped

_OLE_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
# The numbers of properties and their values, from Microsoft's MS-OXPROPS.
_THREAD_HEADERS = {"message-id": 0x1035, "references": 0x1039, "in-reply-to": 0x1042}
_AUTHOR_NAME, _AUTHOR_ADDRESSES = 0x0042, (0x5D02, 0x0065)
_SENDER_NAME, _SENDER_ADDRESSES = 0x0C1A, (0x5D01, 0x0C1F)
_DISPLAY_NAME, _RECIPIENT_ADDRESSES = 0x3001, (0x39FE, 0x3003)
_RECIPIENT_TYPE, _RECIPIENT_HEADERS = 0x0C15, {1: "to", 2: "cc", 3: "bcc"}
_FLAGS, _UNSENT = 0x0E07, 8
_DELIVERY_TIME, _RICH_TEXT, _CONTENT_ID = 0x0E06, 0x1009, 0x3712
_ATTACH_METHOD, _EMBEDDED_MESSAGE = 0x3705, 5


def read_msg(location: str, data: bytes, options: ReadOptions) -> Iterator[ReadOutcome]:
    if not data.startswith(_OLE_FILE):
        raise Invalid("This is not an Outlook message. Save the message as .eml.")
    message = Message.load(data)
    kind = _clean(message.message_class).lower()
    if kind.startswith("report."):
        yield Skipped(location, "a bounce or a receipt")
    elif kind.startswith("ipm.note.rules."):
        yield Skipped(location, "an automatic reply")
    elif (message.properties.int_prop_value(_FLAGS) or 0) & _UNSENT:
        yield Skipped(location, "a draft")
    elif not kind.startswith("ipm.note"):
        raise Invalid("This Outlook item is not a mail. Save a meeting as .ics, and anything else as .txt.")
    else:
        headers = "".join(f"{name}: {value}\n" for name, value in _headers(message).items() if value)
        yield from read_mail(location, headers.encode() + _content(message), options)
        for attachment in message.attachments:
            if attachment.properties.int_prop_value(_ATTACH_METHOD) == _EMBEDDED_MESSAGE:
                advice = "is not read. Open it in Outlook, save it as a file of its own, and import that."
                yield ImportProblem(location, f"The attached message {_name(attachment)!r:.80} {advice}")


def _headers(message: Message) -> dict[str, str]:
    """Gives the headers that a mail came with. One that was sent from here has only Outlook's properties."""
    properties = message.properties
    sent = message.sent_date or properties.date_prop_value(_DELIVERY_TIME)
    headers = {name: properties.str_prop_value(number) or "" for name, number in _THREAD_HEADERS.items()}
    headers["from"] = _mailbox(properties, _AUTHOR_NAME, _AUTHOR_ADDRESSES) or _mailbox(
        properties, _SENDER_NAME, _SENDER_ADDRESSES
    )
    headers["date"] = format_datetime(sent) if sent else ""
    for kind, name in _RECIPIENT_HEADERS.items():
        people = (one.properties for one in message.recipients)
        headers[name] = ", ".join(
            _mailbox(one, _DISPLAY_NAME, _RECIPIENT_ADDRESSES)
            for one in people
            if one.int_prop_value(_RECIPIENT_TYPE) == kind
        )
    headers |= {name.lower(): value for name, value in message.message_headers.items()}
    headers["subject"] = message.subject
    return {name: _clean(value) for name, value in headers.items() if not name.startswith("content-")}


def _mailbox(properties: Properties, name: int, addresses: tuple[int, ...]) -> str:
    """Writes a person as in a header. Exchange's own addresses, such as `/O=ACME/CN=DANA`, are left out."""
    values = (_clean(properties.str_prop_value(number)) for number in addresses)
    address = next((f"<{value}>" for value in values if "@" in value and not value.startswith("/")), "")
    shown = _clean(properties.str_prop_value(name)).strip("'")
    return f'"{quote(shown)}" {address}' if shown else address


def _content(message: Message) -> bytes:
    """Writes the body and the attachments in MIME, with the headers that describe them."""
    for attachment in message.attachments:
        if _clean(attachment.mime_type) == "multipart/signed":  # Outlook keeps signed mail whole
            return attachment.file_bytes or b""
    text, html = (message.body or "").rstrip("\0"), (message.html_body or "").rstrip("\0")
    if not (text or html) and message.properties.binary_prop_value(_RICH_TEXT):
        raise Invalid("The message's text is stored only as Rich Text. Save the message as .eml.")
    content = EmailMessage()
    content.set_content(text, cte="base64")
    if html:
        content.add_alternative(html, subtype="html", cte="base64")
    for attachment in message.attachments:
        name = _name(attachment)
        kind = "pkcs7-mime" if name.lower() == "smime.p7m" else "octet-stream"
        data = attachment.file_bytes if name.lower().endswith((".ics", ".eml")) else None
        content_id = _clean(attachment.properties.str_prop_value(_CONTENT_ID))
        is_logo = content_id and f"cid:{content_id}" in text + html
        if not is_logo:
            content.add_attachment(data or b"", "application", kind, filename=name)
    return content.as_bytes()


def _name(attachment: Attachment) -> str:
    return _clean(attachment.file_name or attachment.properties.str_prop_value(_DISPLAY_NAME))


def _clean(value: str | None) -> str:
    """Puts a property's text on one line, without the NUL that some programs end it with."""
    return " ".join((value or "").replace("\0", "").split())
