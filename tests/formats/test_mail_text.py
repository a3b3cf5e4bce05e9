"""A mail's text comes out as its reader saw it, and mending it does not change the mail's id."""

import base64

import pytest

from tests.formats.reading import event, mail, read, said

HTML = "Content-Type: text/html; charset=utf-8\n"
FLOWED = "Content-Type: text/plain; format=flowed; delsp=yes\n"


def words(content):
    return event("a.eml", content).passages[0].text


@pytest.mark.parametrize(
    ("label", "data", "text"),
    [
        ("; charset=iso-2022-jp", b"\x1b$B-!M=;;\x1b(B 40 \x1b(I1\x1b(B", "①予算 40 ｱ"),
        ("", "来月に決めます".encode("iso-2022-jp"), "来月に決めます"),
        ("; charset=iso-8859-1", "Zoë zahlt 40 € für Łódź".encode(), "Zoë zahlt 40 € für Łódź"),
        ("; charset=iso-8859-1", "NÃO é possível".encode("latin-1"), "NÃO é possível"),
    ],
)
def test_a_wrong_or_missing_character_set(label, data, text):
    assert words(mail("@", headers=f"Content-Type: text/plain{label}\n").encode()[:-2] + data) == text


def test_text_that_cannot_be_read_is_reported():
    (outcome,) = read("a.eml", mail("@").encode()[:-2] + "Бюджет утверждён".encode("koi8-r"))
    assert "character set" in outcome.caution


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (FLOWED, "The procure \nment team  \nagrees.\n> Will \n> they?\n-- \nDana"),
        ("Content-Type: text/plain; format=Flowed\n", "The procurement \nteam agrees. \n> Will they?"),
    ],
)
def test_flowed_lines_are_joined(headers, body):
    assert words(mail(body, headers=headers)) == "The procurement team agrees."


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("We need <del>90 <b>big</b></del> 40 seats.", "We need 40 seats."),
        ('We <span style="text-decoration: underline line-through">will</span> may sign.', "We may sign."),
        ("40 m<sup>2</sup> of CO<sub>2</sub> on the 3<sup>rd</sup>", "40 m² of CO₂ on the 3rd"),
        ("<table><tr><td>Seats</td><td>3</td><td>400</td></tr></table>", "Seats 3 | 400"),
    ],
)
def test_what_html_shows(html, text):
    assert words(mail(html, headers=HTML)) == text


def test_html_decides_when_the_plain_part_lost_a_strike():
    body = f"--b\n\nWe need 90 40 seats.\n--b\n{HTML}\nWe need <s>90</s> 40 seats.\n--b--"
    result = event("a.eml", mail(body, headers="Content-Type: multipart/alternative; boundary=b\n"))
    assert (result.passages[0].text, result.original) == ("We need 40 seats.", "We need ~~90~~ 40 seats.")


@pytest.mark.parametrize("encoded", [False, True])
def test_an_attached_international_message_has_its_own_author(encoded):
    inner = mail("Ja, für März.", sender="Zoë Wu <zoe@buyer.example>")
    if encoded:
        inner = f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(inner.encode()).decode()}"
    part = f"Content-Type: message/global\n{'' if encoded else chr(10)}{inner}"
    text = mail(f"--b\n\nFYI\n--b\n{part}--b--", headers="Content-Type: multipart/mixed; boundary=b\n")
    assert [said(one.event) for one in read("a.eml", text)] == [
        [("Dana Reyes", "FYI")],
        [("Zoë Wu", "Ja, für März.")],
    ]


# Version 0.1.0 stored these ids. Another id would make a second event of the same file.
@pytest.mark.parametrize(
    ("rest", "stored_id"),
    [
        ("Message-ID: < 1@Buyer.example >\n\nHi", "<1@Buyer.example>"),
        ("\nHi", "sha256:dd04042fec7998fa05c46ad3e85c26ad"),
        (
            f"{HTML}\n<s>90</s> 10<sup>3</sup><table><tr><td>3<td>400</table>",
            "sha256:5dfc2a207d124145a8d1848a47d0c7ad",
        ),
        (f"{FLOWED}\nprocure \nment", "sha256:bda9a2ea35fc45ebf794819fbf58c4a1"),
        (
            "Subject: =?latin1?Q?M=C3=A4rz?=\nContent-Type: text/plain; charset=latin1\n\nMärz",
            "sha256:f38aa12f5603a0c799c2dd355f48cca2",
        ),
        (
            "Reply-To: dana@buyer.example\nTo: sam@seller.example\n\n\x1b$BM=;;\x1b(B",
            "sha256:2d68ffdbbab0fae46ed5ce715c51a734",
        ),
    ],
)
def test_ids_stay_as_they_were(rest, stored_id):
    assert event("a.eml", f"From: forms@seller.example\n{rest}").external_id == stored_id


def test_words_framed_in_tildes_are_not_struck_out():
    text = "~~~ We are cancelling ~~~\nSorry."
    assert event("a.eml", mail(text)).passages[0].text == text
