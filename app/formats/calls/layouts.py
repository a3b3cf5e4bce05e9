"""Finds the lines that start a speaker's turn in a transcript saved as running text."""

import re
from collections import Counter
from dataclasses import dataclass

from app.formats.calls.speakers import Turn, could_be_name, is_heading, is_name

CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
TIME = rf"[\[(]?{CLOCK}(?: ?[AP]M)?[\])]?"
_BULLET = r"[-*•>] {1,3}"
_NAME = r"\*{0,2}(?P<name>(?![-•>] )[^\s:：*](?:[^:：\t*]|:(?=[^\s\d*/])){0,199}?)"
_SAID = r"\*{0,2} ?(?::\*{0,2}(?:\s+|$)|：)(?P<text>.*)"
_ONLY_TIME = re.compile(TIME)


@dataclass(frozen=True, slots=True)
class CallLayout:
    turn: re.Pattern[str]  # the line that starts one
    only_tools: bool = False  # nobody would type a note this way
    is_timed: bool = True


_LAYOUTS = [
    CallLayout(re.compile(rf"{_NAME}(?: {{2,12}}|\t){CLOCK}"), only_tools=True),  # Otter, Teams
    CallLayout(re.compile(rf"\[(?P<name>[^\]]{{1,200}})\] {CLOCK}"), only_tools=True),  # Zoom's captions
    CallLayout(  # Zoom's chat
        re.compile(rf"{CLOCK}\s+From\s+{_NAME}(?:\s+[Tt]o\s+[^:]{{1,100}})?\s?:(?P<text>.*)"), only_tools=True
    ),
    CallLayout(re.compile(rf"(?:\[{CLOCK}\]|\d\d:\d\d:\d\d)\s+{_NAME}{_SAID}"), only_tools=True),
    CallLayout(
        re.compile(rf"(?:{_BULLET})?{_NAME}\*{{0,2}} ?[\[(]{CLOCK}[\])]\*{{0,2}}(?::\*{{0,2}}(?P<text>.*))?")
    ),
    CallLayout(re.compile(rf"{_NAME}\*{{0,2}}(?::\*{{0,2}}| [-–|])? {TIME}")),
    CallLayout(re.compile(rf"@?{TIME} (?:[-–|] )?{_NAME}\*{{0,2}}")),
    CallLayout(re.compile(rf"(?:{TIME} (?:[-–|] )?)?{_NAME}{_SAID}"), is_timed=False),
]
_LIST = CallLayout(re.compile(rf"{_BULLET}(?:{TIME} (?:[-–|] )?)?{_NAME}{_SAID}"), is_timed=False)


@dataclass(frozen=True, slots=True)
class Labels:
    """The lines of a text that have the shape of its layout, by their place."""

    layout: CallLayout
    found: dict[int, Turn]  # the label, and the words beside it
    sure: frozenset[int]  # those that are labels by their looks alone


def find_labels(lines: list[str], is_transcript: bool) -> Labels:
    """Tries every layout, and returns the one under which most lines name a speaker.

    Notes retell a talk in bullet points, so those count only in a text that says that it is a transcript.
    """
    with_colon = [(at, line) for at, line in enumerate(lines) if ":" in line or "：" in line]
    with_time = [(at, line) for at, line in with_colon if re.search(r":\d\d", line)]
    is_list = is_transcript and with_colon and _LIST.turn.fullmatch(with_colon[0][1])
    layouts = [*_LAYOUTS, _LIST] if is_list else _LAYOUTS
    tried = (_labels(layout, with_time if layout.is_timed else with_colon) for layout in layouts)
    return max(tried, key=lambda labels: len(labels.sure) * (4 if labels.layout.only_tools else 1))


def _labels(layout: CallLayout, lines: list[tuple[int, str]]) -> Labels:
    found = {at: _turn(match) for at, line in lines if (match := layout.turn.fullmatch(line))}
    counts = Counter(label for label, _ in found.values())
    names = {
        label
        for label, count in counts.items()
        if is_name(label) or ((layout.only_tools or count > 1) and could_be_name(label))
    }
    return Labels(layout, found, frozenset(at for at, (label, _) in found.items() if label in names))


def _turn(match: re.Match[str]) -> Turn:
    label = match["name"].strip()
    if label.startswith("[") and label.endswith("]") and label.count("[") == 1:
        label = label[1:-1]
    return label, match.groupdict().get("text") or ""


def starts_like_a_turn(line: str) -> bool:
    """Tells whether a line names a speaker in any layout, which need not be its file's."""
    matches = (layout.turn.fullmatch(line) for layout in (*_LAYOUTS, _LIST)) if ":" in line else ()
    return any(match and is_name(_turn(match)[0]) for match in matches)


def with_times_beside_names(lines: list[str]) -> list[str]:
    """Moves each turn's time up beside its name, for tools that put it on the line below."""
    timed = [at for at, line in enumerate(lines) if at and len(line) < 20 and _ONLY_TIME.fullmatch(line)]
    above = [at for at in timed if lines[at - 1] and not is_heading(lines[at - 1])]
    named = [at for at in above if is_name(lines[at - 1]) and not re.search(r":|\.$", lines[at - 1])]
    if len(named) > 1 and len(named) * 2 > len(timed):
        for at in above:
            if could_be_name(lines[at - 1]) and not re.search(r": |\w{4}\.$", lines[at - 1]):
                lines[at - 1 : at + 1] = [f"{lines[at - 1]} {lines[at]}", ""]
    return lines
