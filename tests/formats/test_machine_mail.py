"""Mail that nobody wrote is skipped, and mail that somebody wrote is not."""

import pytest

from domain.imports.imports import Skipped
from tests.formats.reading import event, mail, read, said

DANA = "Dana Reyes <dreyes@buyer.example>"
BOUNCE = "a bounce or a receipt"
UNSUBSCRIBE = "List-Unsubscribe: <https://tool.example/off>\n"


@pytest.mark.parametrize(
    ("sender", "subject", "headers", "reason"),
    [
        (DANA, "Pricing", "Return-Path: <>\n", BOUNCE),
        ("Admin <Postmaster@buyer.example>", "Pricing", "", BOUNCE),
        ("<>", "Pricing", "", BOUNCE),
        ("gateway@buyer.example", "Pricing", "X-Failed-Recipients: dana@buyer.example\n", BOUNCE),
        ("gateway@buyer.example", "Returned mail: unknown user", "", BOUNCE),
        (DANA, "Out of Office: Pricing", "", "an automatic reply"),
        (DANA, "[EXT] Abwesenheitsnotiz: Pricing", "", "an automatic reply"),
        ("no-reply@portal.example", "Your password", "", "automatic mail"),
        ("Portal <newsletter@portal.example>", "March", UNSUBSCRIBE, "bulk mail"),
        (
            "Portal <portal@portal.example>",
            "March",
            f"{UNSUBSCRIBE}Return-Path: <b7@esp.example>\n",
            "bulk mail",
        ),
        (DANA, "Pricing", "X-Gmail-Labels: =?UTF-8?Q?Ge=C3=B6ffnet,Entw=C3=BCrfe?=\n", "a draft"),
        (DANA, "Pricing", "X-Gmail-Labels: Aperti,Cestino\n", "deleted mail"),
    ],
)
def test_skipped(sender, subject, headers, reason):
    assert read("a.eml", mail("Hi", subject, headers, sender)) == [Skipped("a.eml", reason)]


def test_a_report_inside_an_ordinary_multipart_is_a_bounce():
    body = "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\nAction: failed\n\n--b--"
    text = mail(body, headers="Content-Type: multipart/mixed; boundary=b\n")
    assert read("a.eml", text) == [Skipped("a.eml", BOUNCE)]


@pytest.mark.parametrize(
    ("subject", "headers"),
    [
        ("Pricing", UNSUBSCRIBE),
        ("Pricing", f"{UNSUBSCRIBE}Return-Path: <b7@tool.example>\n"),
        ("Delivery failure at our Leeds depot", ""),
        ("Out of office next week, so let us sign now", ""),
        ("Re: Automatic reply: Pricing", ""),
        ("Pricing", "Auto-Submitted: no\n"),
        ("Pricing", "Auto-Submitted: auto-generated\nResent-From: sales@seller.example\n"),
        ("Pricing", 'X-Gmail-Labels: Inbox,Legal/Drafts,"Old,Trash"\n'),
        ("Pricing", "Reply-To: Kim Ito <kim@other.example>\n"),
    ],
)
def test_kept(subject, headers):
    assert said(event("a.eml", mail("Hi", subject, headers, DANA))) == [("Dana Reyes", "Hi")]


@pytest.mark.parametrize(
    ("sender", "author"),
    [
        ("Site <wordpress@seller.example>", "Dana Reyes"),
        ("noreply@seller.example", "Dana Reyes"),
        ("Builder <form-submission@builder.example>", "Dana Reyes"),
        ("Kim Ito <kim@seller.example>", "Kim Ito"),
        ("Portal <no-reply@portal.example>", "Portal"),
    ],
)
def test_reply_to_names_the_author_of_a_web_form_only(sender, author):
    assert said(event("a.eml", mail("Hi", headers=f"Reply-To: {DANA}\n", sender=sender))) == [(author, "Hi")]
