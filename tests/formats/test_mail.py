import base64
from datetime import UTC, datetime
from io import BytesIO

import pytest

from app.formats import read_events
from domain.imports.imports import ImportProblem, ReadEvent, ReadOptions, Skipped
from domain.people.people import Person
from domain.timeline.events import EventKind
from tests.formats.reading import event, mail, read, said

ENVELOPE = "From dana@buyer.example Fri Mar 20 11:00:00 2026\n"
MIXED = "Content-Type: multipart/mixed; boundary=b\n"
INVITATION = (
    "BEGIN:VCALENDAR\nMETHOD:REQUEST\nBEGIN:VEVENT\nUID:u\nDTSTART:20260401T090000Z\nSUMMARY:Demo\n"
    "END:VEVENT\nEND:VCALENDAR\n"
)


@pytest.mark.parametrize("name", ["a.EML", "cur/1774000000.M1P2.host,U=4:2,S", "saved.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_message_however_it_was_saved(name, encoding):
    text = mail("Das Budget für März steht.\n\n> Wirklich?", headers='Cc: "Wu, Zoë" <zoe@buyer.example>, x\n')
    result = event(name, text.replace("\n", "\r\n").encode(encoding))
    assert said(result) == [("Dana Reyes", "Das Budget für März steht.")]
    assert result.participants == (
        Person("Dana Reyes", "dana@buyer.example"),
        Person("Sam Lee", "sam@seller.example"),
        Person("Wu, Zoë", "zoe@buyer.example"),
    )
    assert (result.external_id, result.subject) == ("<1@buyer.example>", "Re: Pricing")
    assert result.occurred_at == datetime(2026, 3, 20, 11, tzinfo=UTC)
    assert "> Wirklich?" in result.original


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-2022-jp", "iso-2022-jp", "予算は承認されました"),
        ("koi8-r", "koi8-r", "Бюджет утверждён"),
        ("iso-8859-1", "cp1252", "It’s 40 €"),
        ("no-such-set", "utf-8", "Grüße"),
        ("utf-8", "cp1252", "Wir können im März"),
    ],
)
def test_character_sets(label, codec, text):
    encoded = base64.b64encode(text.encode(codec)).decode()
    headers = f"Content-Type: text/plain; charset={label}\nContent-Transfer-Encoding: base64\n"
    result = event("a.eml", mail(encoded, f"Re: =?{label}?B?{encoded}?=", headers))
    assert (result.subject, result.passages[0].text) == (f"Re: {text}", text)


@pytest.mark.parametrize("name", ["ceo@buyer.example", '"ceo@buyer.example"'])
def test_an_address_used_as_a_name_is_not_the_sender(name):
    result = event("a.eml", mail("Hi", sender=f"{name} <kim@other.example>"))
    assert result.passages[0].author.email == "kim@other.example"


def test_text_is_storable():
    assert said(event("a.eml", mail("a\0b"))) == [("Dana Reyes", "a\ufffdb")]


def test_without_an_id_or_a_date():
    text = "From: dana@buyer.example\n\nHello\n"
    first, again = event("a.eml", text), event("b.eml", text.replace("\n", "\r\n"))
    assert first.undated and first.external_id == again.external_id
    assert event("a.eml", text + "again").external_id != first.external_id


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("List-Unsubscribe: <mailto:off@news.example>\nX-Campaign: spring", "bulk mail"),
        ("Precedence: bulk", "bulk mail"),
        ("Auto-Submitted: auto-replied", "an automatic reply"),
        ("Auto-Submitted: auto-generated", "automatic mail"),
        ("Content-Type: multipart/report; boundary=b", "a bounce or a receipt"),
        ("X-Gmail-Labels: Drafts,Opened", "a draft"),
    ],
)
def test_mail_that_nobody_wrote_to_us_is_skipped(header, reason):
    assert read("a.eml", mail("Hi", headers=f"{header}\n")) == [Skipped("a.eml", reason)]


def test_a_buyer_who_writes_to_a_shared_address_is_not_bulk():
    headers = "List-ID: <sales.seller.example>\nX-Google-Group-Id: 1\nX-Original-From: dana@buyer.example\n"
    result = event("a.eml", mail("Hi", headers=headers, sender="Dana via Sales <sales@seller.example>"))
    assert said(result) == [("dana@buyer.example", "Hi")]


def test_attachments_are_listed_and_an_invitation_is_read_once():
    body = (
        "--b\n\nSee you then.\n--b\n"
        "Content-Disposition: attachment; filename*=utf-8''Pl%C3%A4ne.txt\n\nSecret\n"
        f"--b\nContent-Type: text/calendar\n\n{INVITATION}\n"
        f"--b\nContent-Type: application/ics; name=invite.ics\n\n{INVITATION}\n--b--"
    )
    message, meeting = (outcome.event for outcome in read("a.eml", mail(body, headers=MIXED)))
    assert (said(message), message.attachments) == (
        [("Dana Reyes", "See you then.")],
        ("Pläne.txt", "invite.ics"),
    )
    assert (meeting.kind, meeting.external_id) == (EventKind.CALENDAR, "u")


def test_a_message_forwarded_as_an_attachment_is_its_own_event():
    attachment = f"Content-Type: message/rfc822\n\n{mail('Yes.')}"
    outer = f"From: kim@seller.example\n{MIXED}\n--b\n\nFYI\n--b\n{attachment}--b--"
    comment, inner = (outcome.event for outcome in read("a.eml", outer))
    assert (said(comment), said(inner)) == ([("kim@seller.example", "FYI")], [("Dana Reyes", "Yes.")])
    assert inner.passages[0].author in comment.participants


def test_a_mailbox_goes_on_past_a_bad_message():
    body = "Hi\n\nFrom 10:00 on Mon 3 March 2026 we are free.\n\n>From then on, too."
    first, bad, last = read("inbox", ENVELOPE.join(["", mail(body), "Subject: x\n\nHi\n\n", mail("Bye")]))
    assert first.event.passages[0].text == body.replace(">", "")
    assert bad.location == "inbox, message 2 (line 13)" and "no From header" in bad.message
    assert said(last.event) == [("Dana Reyes", "Bye")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_mailbox_with_unusual_envelopes_and_line_ends(end):
    outcomes = read("a.mbox", f"From nobody 2026-03-20\n{mail('Hi')}\n".replace("\n", end) * 3)
    assert [said(outcome.event) for outcome in outcomes] == [[("Dana Reyes", "Hi")]] * 3


def test_a_garbled_list_of_recipients_does_not_lose_the_message():
    assert said(event("a.eml", mail("Hi", headers=f"Cc: {'a:' * 2000}\n"))) == [("Dana Reyes", "Hi")]


def test_a_mailbox_is_read_as_it_is_needed():
    stream = BytesIO((ENVELOPE + mail("Hi")).encode() * 5000)
    assert isinstance(next(read_events("a.mbox", stream, ReadOptions())), ReadEvent)
    assert stream.tell() < 50_000


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.eml", b" \n", "empty"),
        ("a.msg", b"\xd0\xcf", "Save the message as .eml"),
        ("a.png", b"\x89PNG", "This is not mail"),
        ("a.txt", b"\x00\x01\x02", "binary"),
        ("a.docx", b"words", "not a Word"),
        ("a.vtt", b"WEBVTT\n", "no cues"),
        ("a.ics", b"words", "BEGIN:VCALENDAR"),
        ("a.eml", mail("x", headers="Content-Type: application/pkcs7-mime\n"), "encrypted"),
        ("a.eml", mail("x", headers=MIXED), "boundary"),
    ],
)
def test_an_unreadable_file_is_one_problem_with_its_cause(name, content, cause):
    (problem,) = read(name, content)
    assert isinstance(problem, ImportProblem) and cause in problem.message


@pytest.mark.parametrize(
    ("headers", "ids"),
    [
        ("", ()),
        ("References: <a@x>\n <b@\n x><c@x>\nIn-Reply-To: <c@x>\n", ("<a@x>", "<b@x>", "<c@x>")),
        ("References: <b@x> <a@x> <1@buyer.example>\nIn-Reply-To: <b@x> (Sam's mail)\n", ("<a@x>", "<b@x>")),
        ("In-Reply-To: a@x\n", ("a@x",)),
    ],
)
def test_the_messages_that_a_reply_answers_oldest_first(headers, ids):
    assert event("a.eml", mail("Hi", headers=headers)).replies_to == ids
