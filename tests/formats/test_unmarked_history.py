"""A seller's earlier words stay out of a reply, however little introduces them."""

import pytest

from tests.formats.reading import event, mail, read, said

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


@pytest.mark.parametrize(
    "history",
    [
        f">>> {SAM} 3/18/2026 4:02 PM >>>\nYou will save 30%.",
        f"{SAM} wrote on 03/18/2026 04:02:00 PM:\n\nYou will save 30%.",
        '"Lee, Sam" <sam@seller.example> on 03/18/2026 04:02:00 PM\nTo: Dana\n\nYou will save 30%.',
        "Sam Lee/Sales/Seller\n03/18/2026 04:02 PM\n\nTo\nDana Reyes\n\nYou will save 30%.",
        "Sam Lee---03/18/2026 04:02:00 PM---You will save 30\n\nYou will save 30%.",
        "18 Mar 2026 16:02 Sam Lee&lt;sam@seller.example&gt; wrote ----\nYou will save 30%.",
        f"{SAM} schrieb am Mi., 18. März 2026 um\n16:02 Uhr:\n\n> You will save 30%.",
        "| You will save 30%.\n| | Will we?",
        "SL> You will save 30%.",
        "  Sam> You will save 30%.",
    ],
)
def test_other_programs_introductions_and_marks(history):
    assert said(event("a.eml", mail(f"Agreed.\n\n{history}"))) == [("Dana Reyes", "Agreed.")]


@pytest.mark.parametrize(
    "own", ["Not before June.", "No rush", "On 3 May 2026 we decide.", "Well. " * 90 + "No."]
)
def test_words_on_the_line_of_an_introduction_stay(own):
    body = f"{own}   On Wednesday, March 18, 2026, 04:02:00 PM GMT+1, {SAM} wrote:\n\n You will save 30%."
    assert said(event("a.eml", mail(body))) == [("Dana Reyes", own)]


@pytest.mark.parametrize(
    "line",
    [
        "I met Sam Lee on 3 March 2026 at 10:00.",
        "Could Sam Lee do 3 April 2026, 10:00?",
        "We would like to see Sam Lee here on 3 April 2026 at 10:00",
        "Owner: Sam Lee, due 3 April 2026",
        "DR> Yes, we can.",
        "| Seats | 40 |",
    ],
)
def test_own_lines_that_look_like_history_stay(line):
    text = f"Agreed.\n\n{line}\n\nThe budget is there."
    assert said(event("a.eml", mail(text))) == [("Dana Reyes", text)]


def test_history_that_only_a_name_and_a_date_introduce_is_reported():
    (outcome,) = read("a.eml", mail("Next:\nSam Lee, 3 April 2026 10:00\nBring the contract."))
    assert "'Sam Lee, 3 April 2026 10:00' on was taken for an earlier message" in outcome.caution
