"""What the engine knows of English, whatever the field: denial, doubt, boilerplate and filler."""

import re

from app.engines.local.phrases import Match, Phrase, PhraseBook
from app.engines.local.sentences import Sentence, plain_words

_DENIALS = frozenset(("not", "no", "never", "nobody", "none", "nothing", "neither", "nor", "without"))
_ENDS_A_DENIAL = frozenset(
    ("but", "so", "because", "and", "until", "unless", "if", "only", "just", "doubt", "that")
)

_TONES = {
    # Not about this deal, or not meant.
    "aside": (
        "hypothetically|joking|kidding|for-argument's-sake|in-an-ideal-world|in-theory|unsubscribe",
        "my|her|his last|previous|old|former|prior company|job|employer|place|firm|role|shop|life",
        "this email|message|e-mail|communication ... confidential|privileged|intended",
        "intended recipient",
        "out of .. office|maternity|parental & until|returning|return",
        "call|meeting is|will-be|may-be .. recorded",
        "my wife|husband|kid|son|daughter|dog|cat|mum|mom|neighbor|neighbour",
        "unrelated|off-topic|different-project|separate-project|another-project|nothing-to-do-with",
        "let-us-say|suppose-we|imagine-we|imagine-if|magic-wand|just-for-argument|if-we-ever|if-we-were",
        "if one day",
    ),
    # The business of meeting and of trying a product, which is full of small troubles, dates and numbers.
    "chatter": (
        "lunch|dinner|coffee|parking|traffic|weather|flight|hotel-room|taxi|weekend-plans|birthday|wedding"
        "|vacation|holiday|wifi|wi-fi|audio|camera|microphone|mute|zoom|calendar|invite|reschedule|dial-in",
        "link|attachment|slide|deck|login|password|logo|font|typo|screenshot|recording|button|tab|folder",
        "summer-party|office-party|christmas|canteen|printer|visitor|badge|newsletter|webinar|football|recipe",
        "sorry|apologies|thanks|thank-you|please|kindly",
    ),
    "doubt": (
        "maybe|perhaps|possibly|might|hopefully|someday|eventually|potentially|conceivably|ideally|rumor",
        "i guess|suppose|wonder|assume|imagine|suspect",
        "not sure|certain",
        "no idea|promises",
        "do not quote|hold me",
        "who knows",
        "thinking out loud",
    ),
    "condition": ("if|unless|assuming|whether|could|would-have|probably|ballpark|somewhere|hoping|hope",),
}
_TONE_BOOK = PhraseBook((Phrase(text, {}), tone) for tone, texts in _TONES.items() for text in texts)

_OPENER = re.compile(
    r"^(?:(?:yeah|yes|yep|no|okay|ok|well|look|right|sure|oh|honestly|frankly|anyway|also|actually|basically"
    r"|i mean|you know|like|to be honest|thanks|great|fyi|btw|good news|that said|(?:hi|hello|hey) \w+)"
    r"\s?[,:—–-]\s+|(?:so|and|but|um|uh)\b,?\s+)+",
    re.I,
)
_FILLER = re.compile(r",? \b(?:um|uh|erm?)\b,?|, (?:you know|like|i mean),", re.I)


def tones(sentence: Sentence) -> set[str]:
    """Returns the tones that a sentence has: aside, chatter, doubt or condition."""
    return {tone for tone, _ in _TONE_BOOK.find(sentence)}


def is_firm(tones: set[str]) -> bool:
    """Tells whether a sentence with these tones states a fact, with no "if" or "maybe"."""
    return tones <= {"chatter"}


def is_denied(sentence: Sentence, match: Match) -> bool:
    """Tells whether a "not" stands in the match or just before it, other than one that the phrase names."""
    for at in range(match.last - 1, max(match.first - 5, -1), -1):
        if at in match.used:
            continue
        word = sentence.words[at]
        if at < match.first and (
            sentence.clauses[at] != sentence.clauses[match.first] or word & _ENDS_A_DENIAL
        ):
            break
        if word & _DENIALS:
            return True
    return False


def refers_back(text: str) -> bool:
    """Tells whether a sentence opens with a pronoun for something that was said just before."""
    words = plain_words(tidy(text))
    if {"she", "he", "they", "his", "her", "their"}.intersection(words[:3]):
        return True
    return len(words) <= 10 and not {"it", "that", "this"}.isdisjoint(words[:1])


def tidy(text: str, most: int = 200) -> str:
    """Returns a sentence as one would write it down: on one line, with no "yeah, so, um"."""
    line = " ".join(text.split())
    line = _FILLER.sub("", _OPENER.sub("", line)) or line
    if len(line) > most:
        line = line[:most].rsplit(" ", 1)[0].rstrip(",;:—–- ") + "…"
    return line[:1].upper() + line[1:]
