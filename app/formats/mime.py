"""A message's headers and parts, decoded. It uses `email`'s old policy, which is several times as fast."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import collapse_rfc2231_value, getaddresses

from app.formats.reading import decode, one_line, person, tidy
from domain.common.errors import Invalid
from domain.people.people import Person

_HEADER_CHARACTERS = 20_000
_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[bq]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[bq]\?[^?]*\?=)*", re.I)
_TYPED_PERSON = re.compile(
    r"(?P<name>[^<>\[;@]{0,200}?)(?:[^\s<>\[;@]{1,64}@[^\s<>\[;@,]{1,200} ?(?=[<\[]))?"
    r"(?:[<\[] ?(?:mailto:)?|(?<![^\s,;(\"']))"
    r"(?P<address>[^\s<>\[\]();:@,\"']{1,64}(?:'\w{1,40})?@[\w.-]{1,200}\w)"
    r"(?:<mailto:[^>]{1,260}>)?(?![\w.\"'-]{0,9} ?[<\[])"
)
_BARE_NAME = re.compile(r'(?<![^\s,])([^\s,"<>@]{1,64}@[^\s,"<>]{1,200})(?= ?<)')  # an address as a name
# Mail programs put the name of a small character set on text in its larger successor.
_CHARSETS = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
}
_SIGNATURES = {"application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature"}
_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}


class _RawHeaders(Compat32):
    """Gives headers that hold bare UTF-8 as text, where the standard policy would mask it."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value[:_HEADER_CHARACTERS]
        return value if value.isascii() else _text(value.encode(errors="surrogateescape"), None)


_POLICY = _RawHeaders()


@dataclass(slots=True)
class Parts:
    texts: list[str] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)
    calendars: list[str] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)


def parse(data: bytes) -> Message:
    return message_from_bytes(data, policy=_POLICY)


def header(message: Message, name: str) -> str:
    return " ".join(_words(message.get(name, "")).split())


def addresses(message: Message, name: str) -> list[Person]:
    values = [_BARE_NAME.sub(r'"\1"', " ".join(value.split())) for value in message.get_all(name, [])]
    people = []
    with suppress(RecursionError):  # on a header full of colons or brackets
        people = [person(_words(name), address) for name, address in getaddresses(values)]
    return [one for one in people if one.email] or typed_people(_words(", ".join(values)))


def typed_people(text: str) -> list[Person]:
    """People as a forward lists them: `Reyes, Dana [mailto:dana@…]; Sam Lee <sam@…>`."""
    people: list[Person] = []
    for entry in text[:2000].split(";"):
        matches = _TYPED_PERSON.finditer(entry) if "@" in entry else ()
        found = [person(match["name"].strip("]() "), match["address"]) for match in matches]
        people += found or ([person(entry)] if entry.strip() and ":" not in entry else [])
    return people


def parts_of(message: Message) -> Parts:
    parts = Parts()
    _collect(message, parts)
    return parts


def _collect(part: Message, parts: Parts) -> None:
    kind = part.get_content_type()
    if kind in _ENCRYPTED:
        raise Invalid("The message is encrypted or sealed (S/MIME or PGP). Save it as plain mail first.")
    children = part.get_payload() if part.is_multipart() else None
    if isinstance(children, list):
        inner = [child for child in children if isinstance(child, Message)]
        if kind == "message/rfc822":
            parts.messages += inner
        elif kind == "multipart/alternative":
            _collect_alternatives(inner, parts)
        else:
            for child in inner:
                _collect(child, parts)
        return
    if kind.startswith("multipart/"):
        raise Invalid("The message is damaged: it announces parts, but their boundary never occurs.")
    name = _filename(part)
    attached = part.get_content_disposition() == "attachment"
    if kind in ("text/calendar", "application/ics") or name.lower().endswith(".ics"):
        parts.calendars.append(_part_text(part))
    elif name.lower().endswith(".eml"):
        parts.messages.append(parse(_payload(part)))
    elif kind == "text/html" and not name and not attached:
        from app.formats.html_text import html_text

        parts.texts.append(tidy(html_text(_part_text(part))))
    elif kind in ("text/plain", "text/enriched") and not name and not attached:
        parts.texts.append(_part_text(part))
    is_logo = kind.startswith("image/") and "content-id" in part and not attached
    if name and not is_logo and kind not in _SIGNATURES:
        parts.attachments.append(name)


def _collect_alternatives(versions: list[Message], parts: Parts) -> None:
    """The plain text, unless it is missing or has lost the marks of what the HTML shows as quoted."""
    plain = next((part for part in versions if part.get_content_type() == "text/plain"), None)
    text = _part_text(plain) if plain is not None else ""
    others = Parts([], parts.attachments, parts.calendars, parts.messages)
    for version in versions:
        is_html = version.get_content_type() == "text/html"
        needless = (
            is_html and text.strip() and ("\n>" in text or b"<blockquote" not in _payload(version).lower())
        )
        if version is not plain and not needless:
            _collect(version, others)
    rich = "\n".join(others.texts)
    parts.texts.append(rich if not text.strip() or ("\n>" in f"\n{rich}" and "\n>" not in text) else text)


def _filename(part: Message) -> str:
    name = part.get_param("filename", header="content-disposition") or part.get_param("name") or ""
    return one_line(_words(collapse_rfc2231_value(name))) or ""


def _payload(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _part_text(part: Message) -> str:
    return tidy(_text(_payload(part), part.get_content_charset()))


def _text(data: bytes, charset: str | None) -> str:
    charset = _CHARSETS.get(charset or "us-ascii", charset or "")
    with suppress(UnicodeError, LookupError):
        return data.decode(charset)
    with suppress(Invalid):  # the label is wrong
        return decode(data)
    with suppress(LookupError):  # or a few bytes are damaged
        return data.decode(charset, errors="replace")
    return data.decode(errors="replace")


def _words(value: str) -> str:
    def decoded(match: re.Match[str]) -> str:
        try:
            pieces = decode_header(" ".join(match[0].split()))
        except HeaderParseError:
            return match[0]
        return "".join(_text(data, charset) if isinstance(data, bytes) else data for data, charset in pieces)

    return _ENCODED_WORDS.sub(decoded, value)
