"""Turns the bytes of a mail into text, in the character set that it declares, and mends wrong declarations."""

import re
from contextlib import suppress

from app.formats.reading import decode
from domain.common.errors import Invalid

# Mail programs put the name of a small character set on text in its larger successor.
_SUCCESSORS = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
}
_JIS_RUN = re.compile(r"\x1b(\$[@B]|\([BJI])([!-~]*)")
_JIS_CODECS = {"$@": "euc_jis_2004", "$B": "euc_jis_2004", "(I": "cp932"}


def as_declared(data: bytes, charset: str | None) -> str:
    """Decodes as declared, or like a file if the bytes do not fit. What cannot be read becomes U+FFFD."""
    charset = _SUCCESSORS.get(charset or "us-ascii", charset or "")
    with suppress(UnicodeError, LookupError):
        return data.decode(charset)
    with suppress(Invalid):
        return decode(data)
    with suppress(LookupError):
        return data.decode(charset, errors="replace")
    return data.decode(errors="replace")


def mended(text: str) -> str:
    """Mends text that decoded without an error, but in the wrong character set."""
    if "\x1b" in text:
        return _JIS_RUN.sub(_japanese, text)
    if text.isascii():
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)


def _japanese(run: re.Match[str]) -> str:
    """Reads a run of ISO-2022-JP. Python's codec for it refuses the "①" and narrow kana that Windows writes."""
    codec = _JIS_CODECS.get(run[1])
    return bytes(byte | 0x80 for byte in run[2].encode()).decode(codec, "replace") if codec else run[2]
