"""Nobody's words in a call go to someone else, and none are lost. All data is invented."""

import random
import textwrap

import pytest

from domain.imports.imports import ReadEvent
from domain.people.people import Person, Side
from domain.timeline.events import EventKind
from tests.formats.reading import event, read, said
from tests.formats.test_calls import CALL, DANA, SAM, TURNS, laid_out

USUAL = ["Sam Lee", "Dana Reyes", "Priya Nair", "Tom"]
ODD = [
    "Kim Voss, Head of Platform Engineering at Northwind",
    "Prof. Dr. Ana Sofía del Río y Montalbán",
    "🚀 Kim Voss",
    "kim's tablet",
    "4th Floor Boardroom",
    "+1 555 0100",
    "李明",
    "Kim | Northwind",
    "SPEAKER_07",
    "iPhone (2)",
    "@kvoss",
    "O'Neil-Voss Jr.",
    "the room in leeds",
    "We Are Northwind!",
]
CUE = "00:{m:02}:00.000 --> 00:{m:02}:30.000"
# Each layout has its file's name, the text at its top, a turn, and whether its lines may be wrapped.
LAYOUTS = [
    ("a.vtt", "WEBVTT\n\n", "{n}\n" + CUE + "\n{who}: {text}\n\n", True),
    ("a.vtt", "WEBVTT\n\n", CUE + "\n<v {who}>{text}</v>\n\n", True),
    ("a.vtt", "WEBVTT\n\n", "{who}\n" + CUE + "\n{text}\n\n", True),
    ("a.vtt", "WEBVTT\n\n", '{n} "{who}" (77)\n' + CUE + "\n{text}\n\n", True),
    ("a.srt", "", "{n}\n" + CUE.replace(" ", "\t") + "\n{who}: {text}\n\n", True),
    ("a.srt", "", "{n}\n" + CUE + "\n({who})\n{text}\n\n", True),
    ("a.srt", "", "{n}\n" + CUE + "\n[{who}]: {text}\n\n", True),
    ("a.txt", "", CUE + "\n{who}\n{text}\n", False),
    ("a.txt", "", "[" + CUE + "]  {who}: {text}\n", False),
    ("a.txt", "", "{who}  {m}:05\n{text}\n\n", True),
    ("a.txt", "", "{who}: {m:02}:05\n{text}\n\n", True),
    ("a.txt", "", "{who} ({m:02}:05):\n{text}\n\n", True),
    ("a.txt", "", "{m}:05 | {who}\n{text}\n\n", True),
    ("a.txt", "", "{who}\n00:{m:02}:05\n{text}\n\n", True),
    ("a.txt", "", "[{who}] 10:{m:02}:05\n{text}\n\n", True),
    ("a.txt", "", "[00:{m:02}:05] {who}: {text}\n", True),
    ("a.txt", "", "{who}: {text}\n", True),
    ("a.txt", "Weekly sync\nDate: 2026-03-03\n\n", "{who}: {text}\n\n", True),
    ("a.txt", "Transcript\n", "{who}:\n{text}\n\n", True),
    ("a.txt", "", "[{who}]: {text}\n", False),
    ("a.md", "# Sync\n\n## Transcript\n", "- **{who}:** {text}\n", False),
    ("a.md", "", "**{who}**: {text}\n\n", True),
]
SENTENCES = [
    "We will {} the {} by {}.",
    "Can you {} our {}?",
    "Thanks, {} is what I {}.",
    "So the point is: {} and {} go to {}.",
    "I think we {} at 10:30",
]


def invented_call(chance):
    """Returns a file, and who said each of the numbered words in it. Nobody said those of a stray line."""
    name, top, pattern, may_wrap = chance.choice(LAYOUTS)
    usual = chance.sample(USUAL, 2)
    speakers = usual * chance.randint(3, 5)
    for odd in chance.sample(ODD, chance.randint(0, 2)):
        speakers.insert(chance.randrange(len(speakers) + 1), odd)
    width = chance.choice([None, None, 70]) if may_wrap else None
    authors, parts = {}, [top]
    for number, who in enumerate(speakers, 1):
        text = " ".join(chance.choices(SENTENCES[:-1], k=chance.randint(1, 5)))
        text += chance.choice(["", "", "", f" {SENTENCES[-1]}."])
        words = [f"w{len(authors) + n}x" for n in range(text.count("{}"))]
        authors |= dict.fromkeys(words, who)
        text = text.format(*words)
        parts.append(pattern.format(n=number, m=number, who=who, text=textwrap.fill(text, width or 9999)))
    if parts[-1].endswith("\n\n") and chance.random() < 0.3:
        authors["strayx"] = None
        parts.append("They seemed strayx about it.\n")
    return name, "".join(parts), authors


@pytest.mark.parametrize("seed", range(4))
def test_no_word_goes_to_the_wrong_author_and_none_is_lost(seed):
    chance, named, total = random.Random(seed), 0, 0
    for _ in range(250):
        name, text, authors = invented_call(chance)
        (outcome,) = read(name, text)
        assert isinstance(outcome, ReadEvent), text
        assert outcome.event.kind is EventKind.MEETING or outcome.caution, text
        found = {
            word.strip(".,?:"): passage.author.name
            for passage in outcome.event.passages
            for word in passage.text.split()
        }
        for word, who in authors.items():
            assert word in found, text
            assert found[word] in (who, None), (word, text)
        named += sum(found[word] == who for word, who in authors.items())
        total += len(authors)
    assert named > 0.95 * total  # or calling everyone unknown would pass


@pytest.mark.parametrize("odd", ODD[:-1])
@pytest.mark.parametrize(("name", "top", "pattern"), [layout[:3] for layout in LAYOUTS])
def test_an_odd_name_in_a_labels_place_is_a_speaker(name, top, pattern, odd):
    turns = [(SAM, "Who is here?"), (DANA, "I am."), (odd, "You will save a third."), (SAM, "Thanks.")]
    turns += [(DANA, "We will see.")]
    text = top + "".join(pattern.format(n=n, m=n, who=w, text=t) for n, (w, t) in enumerate(turns, 1))
    assert said(event(name, text)) == turns


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", laid_out("{who}: {text}\n") + "You will save a third.\n"),
        ("a.txt", laid_out("{who}  0:0{n}\n{text}\n\n") + "0:09\nYou will save a third.\n"),
        (
            "a.vtt",
            "WEBVTT\n\n"
            + laid_out("0:01 --> 0:02\n<v {who}>{text}</v>\n\n")[:-2]
            + " You will save a third.",
        ),
    ],
)
def test_words_without_a_label_do_not_join_the_speaker_before(name, text):
    assert said(event(name, text)) == [*CALL, ("Unknown", "You will save a third.")]


@pytest.mark.parametrize("pattern", ["{who} - {text}\n", "<{who}> {text}\n", "{who}\n{text}\n\n"])
def test_a_call_that_is_read_as_a_note_is_reported(pattern):
    (outcome,) = read("a.txt", laid_out(pattern))
    assert outcome.event.kind is EventKind.NOTE and "looks like a call" in outcome.caution


@pytest.mark.parametrize(
    "text", ["Budget: 40k\nChampion: Dana\nNext steps: we send it", "Acme: 40k\nGlobex: 35k"]
)
def test_a_plain_note_is_not_reported(text):
    assert read("a.txt", text)[0].caution is None


ME = Person(SAM, "sam@seller.example")


def authors(text, **options):
    return [passage.author for passage in event("a.txt", text, importer=ME, **options).passages]


@pytest.mark.parametrize(
    ("attendees", "them"),
    [
        ("", Person("Them", side=Side.BUYER)),
        (f"Participants: {DANA}, {SAM}\n", Person(DANA)),
        (f"Participants: {DANA}, Tom Hale\n", Person("Them", side=Side.BUYER)),
        (f"Participants: {DANA}, Our Engineer <lee@seller.example>\n", Person("Them")),
    ],
)
def test_me_is_the_importer_and_them_is_the_buyer_unless_a_colleague_took_part(attendees, them):
    text = f"{attendees}Transcript:\nMe: Any news?\nThem: We have funds.\n\nView this transcript: https://n.example/1"
    assert authors(text, is_colleague=lambda one: one.email == "lee@seller.example") == [ME, them]


@pytest.mark.parametrize(
    "top",
    [
        "Attendees: Dana Reyes <dana@buyer.example>, Tom Hale (Acme), Tom Ito, Sam Ode\n\n",
        "Attendees: Reyes, Dana (dana@buyer.example); Hale, Tom; Ito, Tom; Ode, Sam\n\n",
        "## Participants\n- Dana Reyes, CFO, dana@buyer.example\n- Tom Hale\n- Tom Ito\n- Sam Ode\n\n",
    ],
)
def test_the_attendee_list_names_a_speaker_who_can_be_only_one_of_them(top):
    text = f"{top}Dana: Can we start?\nTom: Yes.\nSam: I will.\nDana: Thanks.\n"
    dana = Person(DANA, "dana@buyer.example")
    assert authors(text) == [dana, Person("Tom"), Person("Sam"), dana]  # Sam may be the importer
    assert {"Tom Hale", "Tom Ito", "Sam Ode"} < {one.name for one in event("a.txt", text).participants}


def test_the_sellers_notes_are_kept_apart_from_speech_and_a_summary_is_not():
    speech = laid_out("{who}: {text}\n")
    text = f"She was in a hurry today.\n\nSummary\nDana will buy.\n\nTranscript\n{speech}\nMy notes\n{DANA}: a bluff?\n"
    assert said(event("a.txt", text, importer=ME)) == [
        *CALL,
        (SAM, f"My notes\n{DANA}: a bluff?"),
        ("Unknown", "She was in a hurry today."),
    ]


def test_a_turn_that_only_says_a_headings_words_is_speech():
    turns = [*TURNS[1:], (DANA, "Next steps")]
    assert said(event("a.txt", "".join(f"{who}  0:05\n{text}\n\n" for who, text in turns))) == turns


def test_a_talk_retold_in_bullet_points_stays_a_note():
    assert event("a.md", laid_out("- {who}: {text}\n")).kind is EventKind.NOTE


def test_remarks_above_the_first_turn_are_kept_without_an_author():
    text = laid_out("{who}: {text}\n", "Weekly sync\nDuration: 5 min\nBudget: 40k\n\n")
    assert said(event("a.txt", text)) == [*CALL, ("Unknown", "Budget: 40k")]


def test_speech_that_goes_on_under_a_summarys_heading_is_reported():
    speech = laid_out("{who}: {text}\n")
    (outcome,) = read("a.txt", f"{speech}Next steps\n{speech}")
    assert "under 'Next steps' look like speech" in outcome.caution
