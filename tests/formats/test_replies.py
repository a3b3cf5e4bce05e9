from datetime import UTC, datetime

import pytest

from tests.formats.reading import event, mail, said

OWN = "We have no budget before June."
PITCH = "You told me that the budget is approved."
SAM = "Sam Lee <sam@seller.example>"
HTML = "Content-Type: text/html; charset=utf-8\n"


def words(body, **options):
    (passage,) = event("a.eml", mail(body, **options)).passages
    assert passage.author.email == "dana@buyer.example"
    return passage.text


@pytest.mark.parametrize("mark", ["> ", "", "    "])
@pytest.mark.parametrize(
    "introduction",
    [
        f"On Tue, Mar 3, 2026 at 9:31\u202fAM {SAM} wrote:",
        "On Tue, Mar 3, 2026 at 9:31 AM Sam Lee <\nsam@seller.example>\nwrote:",
        "On 3 Mar 2026, at 09:31, Sam Lee wrote:",
        "On March 3, 2026, Sam Lee wrote:",
        f"---- On Tue, 03 Mar 2026 09:31:00 +0100 {SAM} wrote ----",
        f"Am Di., 3. März 2026 um 09:31 Uhr schrieb {SAM}:",
        f"Le mar. 3 mars 2026 à 09:31, {SAM} a écrit\xa0:",
        "El mar, 3 mar 2026 a las 9:31, Sam Lee (<sam@seller.example>) escribió:",
        f"2026年3月3日(火) 9:31 {SAM}:",
        f"3 Mar 2026 Sal 09:31 tarihinde {SAM} şunu yazdı:",
        f"________________________________\nFrom: {SAM}\nSent: Tuesday, March 3, 2026 9:31 AM\nTo: Dana",
        "*From:* Sam Lee\n\n*Sent:* 03 March 2026 09:31\n\n*To:* Dana Reyes\n\n*Subject:* Pricing",
        "-----Ursprüngliche Nachricht-----\nVon: Sam Lee\nGesendet: Dienstag\nBetreff: Preise",
        f"Kimden: {SAM}\nGönderildi: 3 Mart 2026 Salı 09:31\nKime: Dana",
        "-----Original Message-----",
    ],
)
def test_history_stays_out_of_a_reply(introduction, mark):
    assert words(f"{OWN}\n\n{introduction}\n\n{mark}{PITCH}") == OWN


def test_inline_and_bottom_posted_answers_are_kept():
    body = f"On 3 Mar 2026, at 09:31, {SAM} wrote:\n> {PITCH}\n{OWN}\n\n> Who signs?\n>> Earlier\n\nOur CFO."
    assert words(body) == f"{OWN}\n\nOur CFO."


def test_a_quoted_line_that_starts_with_a_number_is_history():
    assert words(f"On 3 Mar 2026, at 09:31, {SAM} wrote:\n>40% is what you save.\n\n{OWN}") == OWN


def test_the_unmarked_tail_of_a_wrapped_quote_is_history():
    quote = "> As we agreed on the phone last week, and as your team confirmed, the whole\nbudget is there."
    assert words(f"{quote}\n\n{OWN}") == OWN


@pytest.mark.parametrize(
    "html",
    [
        f'<div>{OWN}</div><div class="gmail_quote">On Tue, Mar 3, '
        "2026 at 9:31 AM Sam &lt;<a>sam@seller.example"
        f'</a>&gt; wrote:<br><blockquote class="gmail_quote"><p>{PITCH}</p></blockquote></div>',
        f'<blockquote type="cite">{PITCH}<blockquote>Older</blockquote>{PITCH}</blockquote>{OWN}',
        f"<style>p {{}}</style><p class=MsoNormal>{OWN}<o:p></o:p></p><hr><div><b>From:</b> Sam Lee<br>"
        f"<b>Sent:</b> Tuesday<br><b>Subject:</b> Pricing</div><p>{PITCH}</p>",
        f'<blockquote style="margin:0 0 0 40px;border:none">{OWN}</blockquote>',
        f'<span style="display:none">{PITCH}</span>' + "<div>" * 3000 + OWN,
    ],
    ids=["gmail", "apple", "outlook", "indent", "deep"],
)
def test_html_replies(html):
    assert words(html, headers=HTML) == OWN


def test_html_decides_when_the_plain_part_lost_its_quote_marks():
    body = f"--b\n\n{PITCH}\n{OWN}\n--b\n{HTML}\n<blockquote>{PITCH}</blockquote>{OWN}\n--b--"
    assert words(body, headers="Content-Type: multipart/alternative; boundary=b\n") == OWN


@pytest.mark.parametrize(
    "ending",
    [
        "Best regards,\nDana Reyes\nHead of Operations | Buyer Ltd\n+44 20 7946 0000\nwww.buyer.example",
        "-- \nDana Reyes\nBuyer Ltd",
        "Dana Reyes\nCFO, Buyer Ltd\nM: +1 (415) 555-0100",
        "Viele Grüße\n\nDana",
        "Sent from my iPhone",
        "Thanks,\nDana\n\nDisclaimer\n\nThis email is confidential and meant for the intended\nrecipient.",
        "Diese E-Mail ist vertraulich. Wenn Sie sie irrtümlich erhalten haben, löschen Sie sie.",
    ],
)
def test_signatures_and_footers_stay_out(ending):
    assert words(f"{OWN}\n\n{ending}") == OWN


@pytest.mark.parametrize(
    "text",
    [
        f"Hi Sam,\n\nThanks,\n\n{OWN}",
        "Good news.\n\nThanks!\nBudget Approved",
        f"Two things.\n--\n{OWN}",
        "We grow.\n\nFrom: 100 seats\nTo: 250 seats\nDate: June\n\nPlease requote.",
        "How many?\n\n>500 seats, we think.",
        "On 3 March 2026 our CFO wrote:\n\nNo new tools.\n\nSo we wait.",
        "This email confirms the order. Keep it confidential, as sharing prices is prohibited.",
        "This email is confidential: our budget is 40k.",
        "Sent from my desk, where the contract now lies signed.",
        "These people sign:\n\nDana Reyes\nTom Wu\ntom@buyer.example",
        "Thanks,\nDana",
    ],
)
def test_own_words_that_look_like_something_else_are_kept(text):
    assert words(text) == text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("more", ["PS: Legal Has Signed", "One more thing, we chose you.", "Budget: 40K"])
def test_words_under_a_signature_are_kept(gap, more):
    assert words(f"{OWN}\n\nBest,\nDana\n+44 20 7946 0000{gap}{more}") == f"{OWN}\n\n{more}"


def test_words_in_a_footers_paragraph_are_kept():
    assert words(f"{OWN} This message is confidential and may be privileged.") == OWN


def forwarded(body, subject="FW: Pricing"):
    return event("a.eml", mail(body, subject, sender="Kim Ito <kim@seller.example>"))


DANA = "Dana Reyes <dana@buyer.example>"


@pytest.mark.parametrize(
    "body",
    [
        f"---------- Forwarded message ---------\nFrom: {DANA}\nDate: Tue, Mar 3, 2026 at 9:31 AM\n\n{OWN}",
        f"> Begin forwarded message:\n>\n> From: {DANA}\n> Date: 3 March 2026 at 10:31:00 EET\n>\n> {OWN}",
        f"Von: Dana Reyes [mailto:dana@buyer.example]\nGesendet: Dienstag, 3. März 2026 09:31\n\n{OWN}",
        "-------- Message transféré --------\nSujet : Prix\nDate : 3 mars 2026 à 09:31\n"
        f"De : {DANA}\n\n{OWN}",
        f"----- Forwarded Message ----- From: {DANA}To: Kim <kim@seller.example>"
        f"Sent: Tuesday, March 3, 2026, 08:31:00 AM GMT+0Subject: Pricing\n{OWN}",
        f'On 03/03/2026 09:31, "Dana Reyes" <dana@buyer.example> wrote:\n\n    {OWN}',
        f"From: {DANA}\nSent: 3 March 2026 09:31\n\n{OWN}\n\nFrom: {SAM}\n"
        f"Sent: 2 March 2026 09:00\n\n{PITCH}",
        f"From: {DANA}\nSent: 3 March 2026 09:31\n\n> {PITCH}\n\n{OWN}",
        f"From: {SAM}\nSent: 9 March 2026 09:00\nSubject: FW: x\n\nFrom: {DANA}\n"
        f"Sent: 3 March 2026 09:31\n\n{OWN}",
    ],
)
def test_a_forward_has_its_real_author_and_date(body):
    result = forwarded(f"See below.\n\n{body}")
    assert said(result) == [("Kim Ito", "See below."), ("Dana Reyes", OWN)]
    assert result.passages[1].author.email == "dana@buyer.example"
    assert result.passages[1].author in result.participants
    assert result.occurred_at == datetime(2026, 3, 3, 8, 31, tzinfo=UTC)


def test_a_forward_whose_date_reads_two_ways_is_undated():
    assert forwarded(f"From: {DANA}\nDate: 02/03/2026 09:31\n\n{OWN}").undated
    only_one_is_past = forwarded(f"From: {DANA}\nDate: 03/11/2026 09:31\n\n{OWN}")
    assert only_one_is_past.occurred_at == datetime(2026, 3, 11, 8, 31, tzinfo=UTC)


def test_a_forward_in_quoted_history_is_only_history():
    body = f"{OWN}\n\n> --- Forwarded message ---\n> From: {SAM}\n> Date: 3 March 2026\n>\n> {PITCH}"
    assert words(body, subject="Re: Fwd: Pricing") == OWN
