"""A seller's earlier words stay out of a reply, however little introduces them."""

import pytest

from tests.formats.reading import event, mail, said

SAM = "Sam Lee <sam@seller.example>"


@pytest.mark.parametrize(
    "introduction",
    [
        "\n\nSam Lee wrote:",
        "\n\nOn Wednesday, Sam Lee wrote:",
        f"On Wed, Mar 18, 2026 at 4:02 PM {SAM} wrote:",
        f"\n\n{SAM}, 18 Mar 2026 Çar, 16:02 tarihinde şunu yazdı:",
        f"\n\n-----Ursprünglicher Termin-----\nVon: {SAM}\nBetreff: Preis\n",
    ],
)
def test_in_plain_text(introduction):
    assert said(event("a.eml", mail(f"Agreed.{introduction}\nYou will save 30%."))) == [
        ("Dana Reyes", "Agreed.")
    ]


def test_under_outlooks_header_block_in_a_language_that_is_not_listed():
    html = '<p>Agreed.</p><hr><div id="divRplyFwdMsg">Kimden: Sam Lee<br>Konu: Fiyat</div><p>You will save 30%.</p>'
    assert said(event("a.eml", mail(html, headers="Content-Type: text/html\n"))) == [
        ("Dana Reyes", "Agreed.")
    ]


def test_what_the_sender_passes_on_from_someone_else_stays():
    text = "Agreed.\n\nLee Park wrote:\nThe budget is approved."
    assert said(event("a.eml", mail(text))) == [("Dana Reyes", text)]
