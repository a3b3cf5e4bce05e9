"""A reply is compared with the mail that it answers, so that each word keeps its author."""

import random
import re
import textwrap
from datetime import UTC, datetime

import pytest

from domain.timeline.events import Event
from domain.timeline.mail.threads import Mail, with_own_words
from tests.formats.reading import mail, read

SAM, DANA = "Sam Lee <sam@seller.example>", "Dana Reyes <dana@buyer.example>"
NOW = datetime(2026, 3, 20, tzinfo=UTC)
OFFER = "Hi Dana,\n\nYou will save 30% in the first year.\nWhat is your budget?\nWho signs?\n\nBest,\nSam Lee"
OUTLOOK = f"From: {SAM}\nSent: 18 March 2026 16:02\nTo: Dana Reyes\nSubject: Pricing\n"


def stored(body, sender, headers=""):
    """Reads a message, and gives it as it would be stored, with the reader's caution."""
    (outcome,) = read("a.eml", mail(body, sender=sender, headers=f"Cc: {DANA}\n{headers}"))
    new = outcome.event
    event = Event("e", "d", 1, new.kind, NOW, NOW, new.passages, new.participants, new.subject)
    return Mail(event, new.original), outcome.caution


def answer(body, offer=OFFER, is_parent=True):
    earlier, reply = stored(offer, SAM)[0], stored(body, DANA)[0]
    return text_of(with_own_words(reply, [earlier], earlier if is_parent else None))


def text_of(event):
    assert all(passage.author.name == "Dana Reyes" for passage in event.passages)
    return "".join(passage.text for passage in event.passages)


@pytest.mark.parametrize(
    "introduction", ["", "~ Sam Lee, yesterday ~\n", "Mai: sam@seller.example\nKaupapa: Utu\n\n"]
)
def test_history_that_nothing_marks(introduction):
    assert answer(f"Not before June.\n\n{introduction}{OFFER}") == "Not before June."


@pytest.mark.parametrize("introduction", ["", OUTLOOK])
def test_inline_answers(introduction):
    history = OFFER.replace("budget?", "budget? [DR] About $60k.").replace("signs?", "signs?\nOur CFO")
    assert answer(f"Thank you.\n\n{introduction}\n{history}") == "Thank you.\n\n[DR] About $60k.\n\nOur CFO"


def test_an_answer_under_the_whole_message():
    assert answer(f"{OUTLOOK}\n{OFFER}\n\nWe need more time.") == "We need more time."


def test_only_the_direct_parent_shows_inline_answers():
    history = OFFER.replace("budget?", "budget?\nA colleague of Sam typed this.")
    assert answer(f"See below.\n\n{OUTLOOK}\n{history}", is_parent=False) == "See below."


@pytest.mark.parametrize(
    ("above", "history"),
    [
        ("Fine.", f"{OFFER}\n\nSeller saves its customers millions."),
        ("See below.", f"{OFFER}\n\nSam Lee | Sales\nSeller saves its customers millions."),
        ("See below.", f"{OFFER}\n\nThis email is confidential and meant for the intended recipient."),
        ("See below.", f"{OFFER}\n\n{OUTLOOK}\nAn older promise of savings."),
        ("See below.", f"Take care, this came from outside.\n\n{OFFER}"),
        ("See below.", OFFER.replace("year.", "year<https://links.example/?u=1>.")),
        ("See below.", OFFER.replace("30%", "60%")),
        ("See below.", OFFER.replace("\nW", "\n  1.  W")),
    ],
)
def test_what_programs_add_to_history_or_change_in_it_is_no_answer(above, history):
    assert answer(f"{above}\n\n{OUTLOOK}\n{history}") == above


@pytest.mark.parametrize(
    "text",
    [
        "I doubt that you will save 30% in the first year.",
        "We do not believe that\nyou will save 30% in the first year.",
        "Who signs? Our CFO.",
        "Next:\nSam Lee, 3 April 2026 10:00\nBring the contract.",
    ],
)
def test_own_words_that_borrow_from_the_thread_stay(text):
    assert answer(text) == text


def test_a_short_message_is_history_unless_the_reply_says_the_same():
    offer = f"Thank you.\n\n{OUTLOOK}\nAn older message."
    assert answer(f"Signed.\n\n{offer}", offer) == "Signed."
    assert answer("Talk to you soon.\n\n> Talk to you soon.", "Talk to you soon.") == "Talk to you soon."


def test_a_script_without_spaces():
    offer = "初年度に三割節約できます。ご予算はいくらですか？"
    assert answer(f"検討します。\n\n{offer}六百万円です。", offer) == "検討します。\n\n六百万円です。"


KNOWN = [
    f"On Wed, Mar 18, 2026 at 4:02 PM {SAM} wrote:",
    "On Wed, Mar 18, 2026 at 4:02 PM Sam Lee <\nsam@seller.example> wrote:",
    f"{SAM} schrieb am Mi., 18. März 2026 um\n16:02 Uhr:",
    f">>> {SAM} 3/18/2026 4:02 PM >>>",
    f"-----Original Message-----\n{OUTLOOK}",
    "Sam Lee/Sales/Seller\n03/18/2026 04:02 PM",
    OUTLOOK,
]


def invented_introduction(chance):
    """Pairs Sam with a date, as some program that nobody has heard of might."""
    who = chance.choice([SAM, "Sam Lee", "LEE, Sam", "sam@seller.example", '"Sam Lee" [sam@seller.example]'])
    when = chance.choice(["2026-03-18 16:02", "18.03.2026, 16:02", "18 Mar 2026 4:02 PM", "3/18/26 16:02"])
    pieces = [who, when, chance.choice(["", "tuhituhi", "Kirjutas", "írta"])]
    chance.shuffle(pieces)
    frame = chance.choice(["{}", "{}:", "=== {} ===", "[{}]", "* {}"])
    return frame.format(chance.choice([" ", ", ", " - "]).join(filter(None, pieces)))


def sentences(chance, owner, count):
    """Makes sentences of common words, each with one word that shows whose it is."""
    common = ["we", "the", "budget", "will", "sign", "in", "June", "price", "is", "not", "für", "40", "you"]
    made = []
    for _ in range(count):
        words = [*chance.choices(common, k=chance.randint(4, 16)), f"{owner}{chance.randrange(10**9)}"]
        chance.shuffle(words)
        made.append(" ".join(words).capitalize() + chance.choice(".?!"))
    return made


def marked_words(text):
    return set(re.findall(r"(?:buyer|seller)\d+", text.lower()))


@pytest.mark.parametrize("holds_parent", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_no_word_changes_author_or_is_lost_unreported(seed, holds_parent):
    chance = random.Random(seed)
    for _ in range(40):
        offer = sentences(chance, "seller", chance.randint(1, 6))
        mark = chance.choice(["", "", "    ", "> ", ">", "| ", "SL> "])
        introductions = [chance.choice(KNOWN), invented_introduction(chance)]
        if holds_parent:
            mark = chance.choice([mark, mark, ": ", "» ", "# "])
            introductions += ["", "Sam Lee, yesterday"]
        width, answers_inline = chance.choice([30, 55, 1000]), chance.random() < 0.5
        lines = sentences(chance, "buyer", chance.randint(0, 3))
        lines += ["My answers are below."] if answers_inline else []
        lines += ["", chance.choice(introductions), ""]
        for sentence in offer:
            lines += [mark + line for line in textwrap.wrap(sentence, width)]
            if answers_inline and chance.random() < 0.5:
                gap = chance.choice(["", "\n"])
                lines.append(gap + sentences(chance, "buyer", 1)[0] + gap)
        body = "\n".join(lines)

        reply, caution = stored(body, DANA)
        parent = stored("\n".join(offer), SAM)[0]
        kept = marked_words(text_of(with_own_words(reply, [parent], parent) if holds_parent else reply.event))
        written = {word for word in marked_words(body) if word.startswith("buyer")}
        assert kept <= written, body
        assert kept == written or (caution and not holds_parent), body
