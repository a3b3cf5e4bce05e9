"""Calls saved as timed cues: WebVTT, SRT and Teams' older Word layout."""

import html
import re
from collections import Counter
from itertools import pairwise

from app.formats.speakers import Call, Turn, is_name
from domain.common.errors import Invalid

_CLOCK = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,7})?"
_TIMING = re.compile(rf"\s*{_CLOCK} ?--> ?{_CLOCK}(?:\s.*)?")
_VOICE = re.compile(r"<v(?:\.[^\s<>]{0,100})?[ \t]([^<>]{0,300})>")
_MARKUP = re.compile(
    r"</?(?:[vcibu]|lang|ruby|rt|font)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\an\d\}", re.I
)
_LABEL = re.compile(r"(?:- |>> ?)?(?:([^:：\[]{1,80})(?:: |:$|：)|\[([^\]]{1,80})\]:? )")


def read_captions(lines: list[str], extension: str) -> Call | None:
    timings = [index for index, line in enumerate(lines) if "-->" in line and _TIMING.fullmatch(line)]
    is_webvtt = lines[0].startswith("WEBVTT")
    if not is_webvtt and extension not in (".vtt", ".srt"):
        if not timings or len(timings) * 8 < sum(map(bool, lines)):
            return None
    elif not timings:
        raise Invalid(
            "The transcript has no cues: no line gives a time range such as 00:01.000 --> 00:04.000."
        )
    cues = [
        _cue(lines[start + 1 : end], end == len(lines)) for start, end in pairwise([*timings, len(lines)])
    ]
    cues = [cue for cue in cues if cue]
    heading = [line.removeprefix("WEBVTT").removeprefix("NOTE").strip() for line in lines[: timings[0]]]
    if any(_VOICE.search(line) for cue in cues for line in cue):
        return Call(heading, [turn for cue in cues for turn in _voices(" ".join(cue))])
    cues = [[_plain(line) for line in cue] for cue in cues]
    named_above = sum(len(cue) > 1 and ":" not in cue[0] and is_name(cue[0]) for cue in cues)
    if not is_webvtt and extension != ".srt" and named_above * 2 > len(cues):
        return Call(heading, [(cue[0], " ".join(cue[1:])) if len(cue) > 1 else ("", cue[0]) for cue in cues])
    return Call(heading, _labelled(cues, carries_on=not is_webvtt))


def _cue(lines: list[str], is_last: bool) -> list[str]:
    """A cue's text, without the comments and the next cue's number or name that follow it."""
    blocks = [block.split("\n") for block in "\n".join(lines).strip("\n").split("\n\n")]
    if not is_last and lines and lines[-1]:
        if len(blocks) > 1 or (len(lines) > 1 and not lines[0]):
            blocks[-1].pop()
        elif lines[-1].strip().isdigit():
            blocks[0].pop()
    elif not is_last and len(blocks) > 1 and "".join(blocks[-1]).isdigit():
        blocks.pop()
    kept = (block for block in blocks if block and not re.match(r"\n?(?:NOTE|STYLE|REGION)(?: |$)", block[0]))
    return [line.strip() for block in kept for line in block if line.strip()]


def _plain(text: str) -> str:
    return html.unescape(_MARKUP.sub("", text))


def _voices(text: str) -> list[Turn]:
    unnamed, *named = _VOICE.split(text)
    turns = [("", unnamed), *zip(named[::2], named[1::2], strict=True)]
    return [(html.unescape(label), _plain(words)) for label, words in turns]


def _labelled(cues: list[list[str]], carries_on: bool) -> list[Turn]:
    """Zoom names the speaker in every cue, if it knows. Subtitles name one only when another takes over."""
    firsts = [_label(cue[0]) for cue in cues]
    counts = Counter(label for label in firsts if label)
    is_habit = counts.total() * 2 > len(cues)  # then a name need not look like one: "dana's iphone"
    names = {
        label
        for label, count in counts.items()
        if is_name(label) or (is_habit and (count > 1 or len(label.split()) <= 2))
    }
    carries_on = carries_on and not any(one in names and one == other for one, other in pairwise(firsts))
    turns: list[Turn] = []
    speaker = ""
    for cue in cues:
        speaker = speaker if carries_on else ""
        for line in cue:
            label, match = _label(line), _LABEL.match(line)
            has_dash = line.startswith(("- ", ">>"))
            if match and (label in names or (has_dash and is_name(label))):
                speaker, line = label, line[match.end() :]
            elif has_dash:
                speaker, line = "", line[2:]
            turns.append((speaker, line))
    return turns


def _label(line: str) -> str:
    match = _LABEL.match(line)
    return (match[1] or match[2]).strip() if match else ""
