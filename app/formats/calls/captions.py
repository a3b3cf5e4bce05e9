"""Reads calls saved as timed cues: WebVTT, SRT, Whisper's console output and Teams' older Word layout."""

import html
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile

from app.formats.calls.speakers import Call, Turn, could_be_name, ends_sentence, is_name
from domain.common.errors import Invalid

_CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,7})?"
_RANGE = rf"{_CLOCK}[ \t]{{0,20}}--?>[ \t]{{0,20}}{_CLOCK}"
_TIMING = re.compile(rf"\s*{_RANGE}(?:\s.*)?")
_TIMING_BESIDE_TEXT = re.compile(rf"\[({_RANGE})\](.*)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,100})?[ \t]([^<>]{0,300})>|</v>")
_MARKUP = re.compile(
    r"</?(?:[vcibu]|lang|ruby|rt|font)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\an\d\}", re.I
)
_COMMENT = re.compile(r"\n?(?:NOTE|STYLE|REGION)(?: |$)")
_LABEL = re.compile(
    r"(?:- |>> ?)?(?:\[([^\]]{1,200})\](?::\s*|\s+|$)|((?:[^:：]|:(?=\S)){1,200}?)(?::\s+|:$|：))"
)
_IN_BRACKETS = re.compile(r"\((.{0,200})\):?")
_QUOTED_NAME = re.compile(r'\d+ "(.*)"(?: \(\d+\))?')  # Webex
_NUMBERED_SPEAKER = re.compile(r"speaker[ _]?\d+", re.I)


@dataclass(frozen=True, slots=True)
class _Cue:
    identifier: str
    lines: list[str]


def read_captions(lines: list[str], extension: str) -> Call | None:
    """Reads a text as captions, or returns None if it is something else."""
    lines = _with_timings_above_text(lines)
    timings = [index for index, line in enumerate(lines) if "->" in line and _TIMING.fullmatch(line)]
    is_webvtt = lines[0].startswith("WEBVTT")
    if not is_webvtt and extension not in (".vtt", ".srt"):
        if not timings or len(timings) * 8 < sum(map(bool, lines)):
            return None
    elif not timings:
        raise Invalid(
            "The transcript has no cues: no line gives a time range such as 00:01.000 --> 00:04.000. "
            "If it is plain text, save it as .txt."
        )
    heading = [line.removeprefix("WEBVTT").removeprefix("NOTE").strip() for line in lines[: timings[0]]]
    is_subtitles = is_webvtt or extension == ".srt"
    # The last line is the first cue's identifier, or empty.
    comments = takewhile(lambda line: line not in ("STYLE", "REGION"), heading[:-1])
    return Call(heading, _turns(_cues(lines, timings), is_webvtt, is_subtitles), list(comments))


def _with_timings_above_text(lines: list[str]) -> list[str]:
    """Rewrites Whisper's `[00:00.000 --> 00:04.000] text` lines as cues."""
    rewritten: list[str] = []
    for line in lines:
        match = line.startswith("[") and _TIMING_BESIDE_TEXT.fullmatch(line)
        rewritten += [match[1], match[2].strip(), ""] if match else [line]
    return rewritten


def _cues(lines: list[str], timings: list[int]) -> list[_Cue]:
    """Cuts the lines into cues, without comments. Text that stands apart is a cue of its own."""
    cues = []
    identifier = lines[timings[0] - 1] if timings[0] else ""
    for start, end in pairwise([*timings, len(lines)]):
        below = lines[start + 1 : end]
        blocks = [block.split("\n") for block in "\n".join(below).strip("\n").split("\n\n")]
        following = "" if end == len(lines) or not below else _take_identifier(blocks, below)
        is_close = bool(below and below[0])  # some files have an empty line after every line
        blocks = [
            [line.strip() for line in block if line.strip()]
            for number, block in enumerate(blocks)
            if block and ((is_close and number == 0) or not _COMMENT.match(block[0]))
        ]
        for block in blocks if is_close else [list(chain(*blocks))]:
            if block:
                cues.append(_Cue(identifier.strip(), block))
            identifier = ""
        identifier = following
    return cues


def _take_identifier(blocks: list[list[str]], lines: list[str]) -> str:
    """Takes the next cue's number or name off the end of this cue's blocks, and returns it."""
    if not lines[-1]:
        return "".join(blocks.pop()) if len(blocks) > 1 and "".join(blocks[-1]).isdigit() else ""
    if len(blocks) > 1 or (len(lines) > 1 and not lines[0]) or lines[-1].strip().isdigit():
        return blocks[-1].pop()
    return ""


def _turns(cues: list[_Cue], is_webvtt: bool, is_subtitles: bool) -> list[Turn]:
    """Finds the place in which this file names its speakers, and reads every cue by it."""
    if any(_VOICE.search(line) for cue in cues for line in cue.lines):
        return [turn for cue in cues for turn in _by_voice_tags(" ".join(cue.lines)) if turn[1]]
    texts = [[_plain(line) for line in cue.lines] for cue in cues]
    tops = [lines[0] for lines in texts if len(lines) > 1]
    if sum(bool(_IN_BRACKETS.fullmatch(top)) for top in tops) * 2 > len(cues):
        return [turn for lines in texts for turn in _by_brackets(lines)]
    names = [top for top in tops if ":" not in top and is_name(top)]
    # A subtitle's first line may look like a name by chance, but then it does not recur.
    if len(names) * 2 > len(cues) and (not is_subtitles or len(set(names)) < len(names)):
        return [_by_first_line(lines) for lines in texts]
    if _identifiers_are_names(cues) and sum(is_name(_label(lines[0])) for lines in texts) * 2 <= len(cues):
        speakers = [_identifier_name(cue) for cue in cues]
        return [(speaker, " ".join(lines)) for speaker, lines in zip(speakers, texts, strict=True)]
    return _by_labels(texts, may_carry_on=not is_webvtt)


def _plain(text: str) -> str:
    return html.unescape(_MARKUP.sub("", text) if "<" in text or "{" in text else text)


def _by_voice_tags(text: str) -> list[Turn]:
    unnamed, *named = _VOICE.split(text)
    turns = [("", unnamed), *zip(named[::2], named[1::2], strict=True)]
    return [(html.unescape(label or ""), _plain(words)) for label, words in turns]


def _by_brackets(lines: list[str]) -> list[Turn]:
    """Reads a cue as Google Meet writes it, with `(Name)` on a line above the words."""
    turns, speaker = [], ""
    for number, line in enumerate(lines, 1):
        if (match := _IN_BRACKETS.fullmatch(line)) and number < len(lines):
            speaker = match[1]
        else:
            turns.append((speaker, line))
    return turns


def _by_first_line(lines: list[str]) -> Turn:
    if len(lines) > 1 and could_be_name(lines[0]):
        return lines[0].strip("[]"), " ".join(lines[1:])
    return "", " ".join(lines)


def _identifier_name(cue: _Cue) -> str:
    if cue.identifier.isdigit() or cue.identifier.startswith("WEBVTT"):
        return ""
    return quoted[1] if (quoted := _QUOTED_NAME.fullmatch(cue.identifier)) else cue.identifier


def _identifiers_are_names(cues: list[_Cue]) -> bool:
    """Tells people's names from the numbers, codes and chapter titles that identify cues elsewhere."""
    names = [
        name
        for name in map(_identifier_name, cues)
        if name and (_NUMBERED_SPEAKER.fullmatch(name) if re.search(r"\d", name) else is_name(name))
    ]
    recur = len(set(names)) < len(names)
    return len(names) * 2 > len(cues) and (recur or all(" " in name for name in names))


def _by_labels(cues: list[list[str]], may_carry_on: bool) -> list[Turn]:
    """Reads cues that start with `Name:` or `[Name]`.

    Zoom names the speaker in every cue, if it knows. Subtitles name one only when another takes over.
    """
    firsts = [_label(lines[0]) for lines in cues]
    counts = Counter(label for label in firsts if label)
    has_labels = counts.total() * 2 > len(cues) or any(map(is_name, counts))
    names = {label for label in counts if has_labels and could_be_name(label)}
    may_carry_on = may_carry_on and not any(one in names and one == other for one, other in pairwise(firsts))
    names_changes_only = may_carry_on and firsts.count("") > max(1, len(cues) // 4)
    turns: list[Turn] = []
    speaker, is_finished = "", True
    for lines in cues:
        if not (names_changes_only or (may_carry_on and not is_finished)):
            speaker = ""
        for number, line in enumerate(lines):
            match, has_dash = _LABEL.match(line), line.startswith(("- ", ">>"))
            label = (match[1] or match[2]).strip() if match else ""
            is_placed = has_dash or (has_labels and (number == 0 or is_finished))
            if match and (label in names or (is_placed and could_be_name(label))):
                speaker, line = label, line[match.end() :]
            elif has_dash:
                speaker, line = "", line[2:]
            elif match and (number == 0 or is_name(label)):
                speaker = ""
            turns.append((speaker, line))
            is_finished = ends_sentence(line)
    return turns


def _label(line: str) -> str:
    match = _LABEL.match(line)
    return (match[1] or match[2]).strip() if match else ""
