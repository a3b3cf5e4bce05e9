"""Calls saved as running text, and how to tell them from notes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from app.formats.speakers import Call, Turn, is_heading, is_name

_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIME = rf"[\[(]?{_CLOCK}(?: ?[AP]M)?[\])]?"
_NAME = r"(?P<name>[^\s:：*#>•\[-][^:：\t*]{0,79}?)"
_SAID = r"\*{0,2} ?(?::\*{0,2}(?:\s+|$)|：)(?P<text>.*)"


@dataclass(frozen=True, slots=True)
class _Layout:
    turn: re.Pattern[str]  # the line that starts one
    only_tools: bool  # nobody would type a note this way


_LAYOUTS = [
    _Layout(re.compile(pattern), only_tools)
    for pattern, only_tools in (
        (rf"{_NAME}(?: {{2,12}}|\t){_CLOCK}", True),  # Otter, Teams
        (rf"\[(?P<name>[^\]]{{1,80}})\] {_CLOCK}", True),  # Zoom's captions
        (rf"{_CLOCK}\s+From\s+{_NAME}(?:\s+[Tt]o\s+[^:]{{1,100}})?\s?:(?P<text>.*)", True),  # Zoom's chat
        (rf"(?:\[{_CLOCK}\]|\d\d:\d\d:\d\d)\s+\*{{0,2}}{_NAME}{_SAID}", True),
        (rf"\*{{0,2}}{_NAME}\*{{0,2}} ?[\[(]{_CLOCK}[\])]\*{{0,2}}(?::\*{{0,2}}(?P<text>.*))?", False),
        (rf"\*{{0,2}}{_NAME}\*{{0,2}}(?: [-–|])? {_TIME}", False),
        (rf"@?{_TIME} (?:[-–|] )?{_NAME}", False),
        (rf"(?:{_TIME} (?:[-–|] )?)?\*{{0,2}}{_NAME}{_SAID}", False),
    )
]
_TRANSCRIPT = re.compile(r"📖.{0,30}|\W{0,6}(?:(?:full|call|meeting) )?trans[ck]ript(?:ion)?\W{0,6}", re.I)
_SUMMARY = re.compile(
    r"\W{0,6}(?:(?:ai|ai-generated|meeting|call|quick|suggested) )?"
    r"(?:summary|recap|overview|action items|next steps|key (?:takeaways|points)|highlights|notes)"
    r"(?: keywords)?[:*_=\] -]{0,6}",
    re.I,
)
_NOT_SPEECH = re.compile(
    rf"[#* ]{{0,5}}{_TIME}\*{{0,2}}|[-=_*]{{3,}}|.{{1,80}} (?:started|stopped) transcription"
    r"|.{1,80} hat die Transkription (?:gestartet|beendet)|.{1,80} a (?:commencé|arrêté) la transcription"
    r"|Transcribed by \S+|This editable transcript was computer generated.*"
)
_ONLY_TIME = re.compile(_TIME)
_ENDED = re.compile(rf"\W{{0,4}}(?:Transcription|Meeting) ended after {_CLOCK}")
_SPOKEN = re.compile(
    r"[?？]|\b(?:i|we|you|your|our|my|me|us|hi|hello|thanks|yes|yeah|okay|ok|sure|let's"
    r"|ich|wir|ja|danke|je|nous|vous|oui|merci|sí|hola|gracias)\b",
    re.I,
)


def read_transcript(lines: list[str], name: str) -> Call | None:
    """None if the text is a note."""
    lines = _with_times_beside_names([line.strip() for line in lines])
    marks = [index for index, line in enumerate(lines) if _TRANSCRIPT.fullmatch(line)]
    start = marks[0] + 1 if marks else 0
    body = lines[start:]
    layout, starts = max(((layout, _starts(layout, body)) for layout in _LAYOUTS), key=_weight)
    first, turns, loose = _turns(body, starts, is_timed=layout is not _LAYOUTS[-1], is_marked=bool(marks))
    speakers = [speaker for speaker, _ in turns if speaker]
    if not speakers:
        return None
    heading = [*lines[: min(start, 8)], *body[:first]]
    if marks or (layout.only_tools and len(speakers) * 10 > loose):
        return Call(heading, turns)
    prose = sum(len(line.split()) > 12 for line in _without_summary(body[:first]))
    return Call(heading, turns) if _is_conversation(turns, loose + 2 * prose, name) else None


def _with_times_beside_names(lines: list[str]) -> list[str]:
    """Some tools put a turn's time on the line under the name."""
    timed = [at for at, line in enumerate(lines) if at and _ONLY_TIME.fullmatch(line)]
    named = [at for at in timed if is_name(lines[at - 1]) and not re.search(r":|\.$", lines[at - 1])]
    if len(named) > 1 and len(named) * 2 > len(timed):
        for at in named:
            lines[at - 1 : at + 1] = [f"{lines[at - 1]} {lines[at]}", ""]
    return lines


def _starts(layout: _Layout, lines: list[str]) -> dict[int, Turn]:
    """The lines that start a turn, by their place."""
    matches = {
        index: (match["name"].strip(), match.groupdict().get("text") or "")
        for index, line in enumerate(lines)
        if (":" in line or "：" in line) and (match := layout.turn.fullmatch(line))
    }
    counts = Counter(label for label, _ in matches.values())
    names = {
        label
        for label, count in counts.items()
        if is_name(label)
        or is_heading(label)
        or (len(label.split()) <= 3 and label[:1].isalpha() and (layout.only_tools or count > 1))
    }
    # A full name in lower case is someone's screen name, even if they speak once.
    names |= {label for label in counts if re.fullmatch(r"[a-z][\w.]+", label) and len(names) > 1}
    # Where nearly every line has a label, a short one is a name too. Its words are not the last speaker's.
    if len(names) > 1 and len(matches) * 4 >= sum(map(bool, lines)) * 3:
        names |= {label for label in counts if len(label.split()) <= 2 and label[:1].isalpha()}
    is_timed = layout is not _LAYOUTS[-1]
    return {
        at: turn
        for at, turn in matches.items()
        if turn[0] in names and not (is_timed and is_heading(turn[0]))
    }


def _weight(candidate: tuple[_Layout, dict[int, Turn]]) -> int:
    layout, starts = candidate
    return sum(not is_heading(label) for label, _ in starts.values()) * (4 if layout.only_tools else 1)


def _turns(
    lines: list[str], starts: dict[int, Turn], is_timed: bool, is_marked: bool
) -> tuple[int, list[Turn], int]:
    """Where speech begins, the turns, and how many lines or paragraphs in between name no speaker."""
    turns: list[tuple[str, list[str]]] = []
    first, loose = len(lines), 0
    summary: int | None = None  # how many lines of one have been passed
    for index, line in enumerate(lines):
        label, text = starts.get(index, ("", line))
        if _ENDED.match(line):
            break
        if _SUMMARY.fullmatch(line) or (label and _SUMMARY.fullmatch(label) and "summary" in label.lower()):
            summary = int(bool(label and text))
        elif summary is not None and not (is_timed and label):
            # One above the call ends with its paragraph. One below it runs to the end of the file.
            if line or turns or not summary:
                summary += bool(line)
                loose += bool(line and turns and not is_marked and summary == 1)
            else:
                summary = None
        elif label and not is_heading(label):
            first, summary = min(first, index), None
            turns.append((label, [text]))
        elif label and turns:  # "Note: seemed unsure" is the note-taker's
            loose += 1
            turns.append(("", [line]))
        elif label:
            loose += not re.fullmatch(r"(?i)date|time|duration|title|attendees|participants|speakers", label)
        elif line and turns and not _NOT_SPEECH.fullmatch(line):
            loose += not is_timed and (not lines[index - 1] or line.startswith(("- ", "* ", "#")))
            turns[-1][1].append(line)
    return first, [(label, " ".join(texts)) for label, texts in turns], loose


def _without_summary(lines: list[str]) -> list[str]:
    return lines[: next((at for at, line in enumerate(lines) if _SUMMARY.match(line)), len(lines))]


def _is_conversation(turns: list[Turn], loose: int, name: str) -> bool:
    """People take turns and speak as people do, and little else is in the file."""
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
