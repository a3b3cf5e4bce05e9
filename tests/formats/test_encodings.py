"""Every reader turns bytes into text in the same way. All data is invented."""

import pytest

from app.formats.reading import decode
from domain.common.errors import Invalid
from tests.formats.test_deals_csv import deals

WESTERN = ["Zoë will sign.", "René Böhm", "Ça coûte 40 € – d’accord", "NÃO", "é", "Größe: 3½", "“Été”…"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_with_accents_keep_their_letters(encoding):
    assert [decode(text.encode(encoding)) for text in WESTERN] == WESTERN


def test_valid_utf_8_is_never_taken_for_anything_else():
    texts = ["", "Бюджет", "予算①", "🙂", "JosÃ©", '<?xml version="1.0" encoding="koi8-r"?>é']
    assert [decode(text.encode()) for text in texts] == texts


@pytest.mark.parametrize(
    "data",
    [
        "Бюджет готов".encode("cp1251"),
        "予算は承認されました。".encode("shift_jis"),
        "René".encode() + b"\xff",
    ],
)
def test_text_that_would_be_garbled_is_refused(data):
    with pytest.raises(Invalid, match="Save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_long_csv_file_keeps_its_letters_throughout(encoding):
    names = [f"Plain {n}" for n in range(6_000)] + [f"Zoë’s café {n}" for n in range(6_000)]
    content = "name,amount\n" + "".join(f"{name},5\n" for name in names)
    assert [deal.name for deal in deals(content.encode(encoding))] == names
