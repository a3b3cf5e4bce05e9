"""Outlook's .msg files are read like other mail."""

from datetime import UTC, datetime

from msgforge import Message

from domain.imports.imports import ImportProblem, Skipped
from domain.people.people import Person
from tests.formats.reading import event, mail, read, said

SENT = datetime(2026, 3, 20, 11, tzinfo=UTC)


def message(**more):
    people = {"sender": ("zoe@buyer.example", "Wu, Zoë"), "to": [("sam@seller.example", "Sam Lee")]}
    return Message(**{"subject": "AW: Pläne", "sent": SENT, **people, **more})


def test_a_reply():
    text = "Nicht vor März.\r\n\r\nFrom: Sam Lee\r\nSent: 18 March 2026 16:02\r\n\r\nYou will save 30%."
    written = message(text_body=text, cc=["kim@buyer.example"]).attach_bytes("Pläne.pdf", b"%PDF")
    result = event("a.MSG", written.as_bytes())
    assert said(result) == [("Wu, Zoë", "Nicht vor März.")]
    assert (result.subject, result.occurred_at, result.attachments) == ("AW: Pläne", SENT, ("Pläne.pdf",))
    assert result.participants == (
        Person("Wu, Zoë", "zoe@buyer.example"),
        Person("Sam Lee", "sam@seller.example"),
        Person(None, "kim@buyer.example"),
    )
    assert event("again.msg", written.as_bytes()).external_id == result.external_id


def test_html_and_an_attached_mail():
    written = message(html_body="<p>We need <s>90</s> 40 seats.</p>").attach_bytes(
        "a.eml", mail("Yes.").encode()
    )
    assert [said(one.event) for one in read("a.msg", written.as_bytes())] == [
        [("Wu, Zoë", "We need 40 seats.")],
        [("Dana Reyes", "Yes.")],
    ]


def test_a_draft_is_skipped():
    assert read("a.msg", message(text_body="Hi", sent=False).as_bytes()) == [Skipped("a.msg", "a draft")]


def test_a_file_that_was_cut_short_is_a_problem():
    (problem,) = read("a.msg", message(text_body="Hi").as_bytes()[:700])
    assert isinstance(problem, ImportProblem)
