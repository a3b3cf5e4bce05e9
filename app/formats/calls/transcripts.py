"""Reads calls saved as running text, and tells them from notes."""

import re
from collections import Counter
from itertools import pairwise

from app.formats.calls.layouts import TIME, find_labels, with_times_beside_names
from app.formats.calls.sections import is_section_heading
from app.formats.calls.speakers import Call, Turn, is_name
from app.formats.calls.turns import Speech, read_speech

_TRANSCRIPT = re.compile(r"📖.{0,30}|\W{0,6}(?:(?:full|call|meeting) )?trans[ck]ript(?:ion)?\W{0,6}", re.I)
_SPOKEN = re.compile(
    r"[?？]|\b(?:i|we|you|your|our|my|me|us|hi|hello|thanks|yes|yeah|okay|ok|sure|let's"
    r"|ich|wir|ja|danke|je|nous|vous|oui|merci|sí|hola|gracias)\b",
    re.I,
)
# What could be a name at the start of a line, with any mark or nothing after it.
_OPENING = re.compile(
    rf"\W{{0,4}}(?:{TIME}\W{{1,4}})?(\w[\w .'’]{{0,40}}?) ?(?:$|[-–—:>\])|(\[*\t]|\d+:\d\d)"
)


def read_transcript(lines: list[str], name: str) -> Call | None:
    """Reads a text as a call, or returns None if it is a note. `name` is the file's."""
    lines = with_times_beside_names([line.strip() for line in lines])
    start = next((at + 1 for at, line in enumerate(lines) if _TRANSCRIPT.fullmatch(line)), 0)
    body = lines[start:]
    labels = find_labels(body, is_transcript=bool(start) or "transcript" in name.lower())
    if not labels.sure and not start:
        return None
    speech = read_speech(body, labels, is_marked=bool(start))
    said = sum(bool(speaker) for speaker, _ in speech.turns)
    if not said:
        return None
    top = body[: speech.first]
    around = [*lines[: max(start - 1, 0)], "", "---", *top, "", "---", *speech.below]
    call = Call([*lines[: min(start, 8)], *top], speech.turns, around, _cut_short(speech))
    if start or (labels.layout.only_tools and said * 10 > speech.loose):
        return call
    own = top[: next((at for at, line in enumerate(top) if is_section_heading(line)), len(top))]
    prose = sum(len(line.split()) > 12 for line in own)
    return call if _is_conversation(speech.turns, speech.loose + 2 * prose, name) else None


def _cut_short(speech: Speech) -> str | None:
    """Returns a caution if the call's speakers seem to talk on under a heading that ended it."""
    speakers = {speaker for speaker, _ in speech.turns}
    lines = (line.partition(": ") for line in speech.below)
    if sum(label in speakers and bool(_SPOKEN.search(words)) for label, _, words in lines) < 2:
        return None
    return (
        f"The lines under {speech.below[0]!r:.80} look like speech, but were not read as part of the call. "
        "If they are, take that line out and import the file again."
    )


def looks_like_a_call(lines: list[str], name: str) -> bool:
    """Tells whether a text that was read as a note may be a call: it says so, or names take turns in it."""
    filled = [line.strip() for line in lines if line]
    if "transcript" in name.lower() or any(map(_TRANSCRIPT.fullmatch, filled)):
        return True
    openings = Counter(match[1] for line in filled if (match := _OPENING.match(line)))
    names = [count for opening, count in openings.items() if is_name(opening)]
    take_turns = len(names) > 1 and sum(count for count in names if count > 1) * 4 >= len(filled)
    return take_turns and any(map(_SPOKEN.search, filled))


def _is_conversation(turns: list[Turn], loose: int, name: str) -> bool:
    """Tells whether people take turns and speak as people do, with little else in the file."""
    said = [turn for turn in turns if turn[0]]
    speakers = {speaker for speaker, _ in said}
    if len(speakers) < 2 or loose >= len(said):
        return False
    spoken = sum(bool(_SPOKEN.search(text)) for _, text in said)
    changes = sum(one[0] != other[0] for one, other in pairwise(said))
    is_chatty, full_names = spoken * 3 >= len(said), all(" " in speaker for speaker in speakers)
    if changes >= len(speakers):  # someone speaks again
        in_sentences = full_names and all(text.endswith((".", "?", "!", "。")) for _, text in said)
        return is_chatty or in_sentences or changes >= 2 * len(speakers) + 2 or _names_a_call(name)
    return not loose and ("transcript" in name.lower() or (is_chatty and (full_names or _names_a_call(name))))


def _names_a_call(name: str) -> bool:
    return bool(re.search(r"transcript|call|recording", name, re.I)) and "note" not in name.lower()
