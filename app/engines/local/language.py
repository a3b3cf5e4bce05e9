"""What the engine knows of English, whatever the field: questions, denial, doubt, boilerplate and filler."""

import re

from app.engines.local.phrases import Match, Phrase, PhraseBook
from app.engines.local.sentences import FUNCTION_WORDS, Sentence, plain_words, word_set

# Common in neighbouring languages, whose business words are often English ones, and rare in English.
_FOREIGN = word_set(
    "der die das und ist nicht kein keine wir ein eine von für mit auf zu sind haben ich unser bis bei "
    "le la les des du de et est pas nous une un pour avec sur notre ne au aucun "
    "el los las es una para con por del que nuestro hay tenemos il di non che è abbiamo nessun "
    "não uma com sem temos em het een van niet geen wij voor zijn hebben ons en "
    "och og att är er inte ikke ingen vi har på av til nie jest się na ei nem tidak yok"
)
_LONGEST_WITHOUT_GRAMMAR = 6  # words, as in "Budget approved: $40,000"

DENIALS = word_set("not no never nobody none nothing neither nor without")
_ENDS_A_DENIAL = word_set("but so because and until unless if only just doubt that")

_TONES = {
    # Not about this deal, or not meant.
    "aside": (
        "hypothetically|joking|kidding|for-argument's-sake|in-an-ideal-world|in-theory|unsubscribe",
        "my|her|his last|previous|old|former|prior company|job|employer|place|firm|role|shop|life|boss",
        "used-to-work|where-i-worked|when-i-was-at|when-i-worked|years-ago|years-back|back-then",
        "when we bought",
        "this email|message|e-mail|communication ... confidential|privileged|intended",
        "intended recipient",
        "out of .. office|maternity|parental & until|returning|return",
        "call|meeting is|will-be|may-be .. recorded",
        "my wife|husband|kid|son|daughter|dog|cat|mum|mom|dad|neighbor|neighbour|sister|brother|friend|cousin",
        "unrelated|off-topic|different-project|separate-project|another-project|nothing-to-do-with",
        "let-us-say|suppose-we|imagine-we|imagine-if|magic-wand|just-for-argument|if-we-ever|if-we-were",
        "if one day",
        "if i ... would",
    ),
    # The business of meeting, which is full of small troubles, dates and numbers.
    "chatter": (
        "lunch|dinner|coffee|parking|traffic|weather|flight|hotel-room|taxi|birthday|wedding|vacation|holiday",
        "wifi|wi-fi|audio|camera|microphone|mute|zoom|calendar|invite|reschedule|dial-in|printer|canteen",
    ),
    "doubt": (
        "maybe|perhaps|possibly|might|hopefully|someday|eventually|potentially|conceivably|ideally|rumor",
        "i guess|suppose|wonder|assume|imagine|suspect",
        "not sure|certain",
        "no-idea|no-promises|do-not-quote-me|do-not-hold-me|who-knows|thinking-out-loud",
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
_STUTTER = re.compile(r"(?<![\w'’-])([a-z'’]+(?: [a-z'’]+){0,2})(?:,? \1(?![\w'’-]))+", re.I)
# Captions often have no question marks.
_QUESTION = re.compile(
    r"\?[\"”’')]*$|^(?:(?:who|what|when|how|why) )?"
    r"(?:do|does|did|can|could|would|are|is) (?:you|we|they|it|that|there)\b",
    re.I,
)


def is_english(text: str) -> bool:
    """Tells whether a sentence is in English, by its small words and its alphabet."""
    words = [word for word in plain_words(text) if word.isalpha()]
    foreign = sum(word in _FOREIGN or max(word) > "ɏ" for word in words)
    if foreign or len(words) > _LONGEST_WITHOUT_GRAMMAR:
        return sum(word in FUNCTION_WORDS for word in words) > foreign
    return True


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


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
        if word & DENIALS:
            return True
    return False


def refers_back(text: str) -> bool:
    """Tells whether a sentence opens with a pronoun for something that was said just before."""
    words = plain_words(text)
    if {"she", "he", "they", "his", "her", "their"}.intersection(words[:3]):
        return True
    return len(words) <= 10 and not {"it", "that", "this"}.isdisjoint(words[:1])


def tidy(text: str) -> str:
    """Returns a sentence as one would write it down, with no "yeah, so, um" and no "we, we"."""
    return _STUTTER.sub(r"\1", _FILLER.sub("", _OPENER.sub("", text))) or text
