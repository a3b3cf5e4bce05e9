"""Who wrote which lines of a mail body."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from app.formats.quoting import Introduction, bare, introduction_at, is_quoted

_TAGS = r"(?:\[[^\]]{1,30}\]:? ?|(?:ext|external): ?){0,3}"
_FORWARD_SUBJECT = re.compile(
    _TAGS + r"\[?(?:fwd?|wg|tr|rv|enc|i|doorst|vb|vl|pd|转发|転送|전달) ?[:：]", re.I
)
_REPLY_SUBJECT = re.compile(_TAGS + r"(?:re|aw|sv|antw|odp|r|res|回复|答复|返信) ?[:：]", re.I)
_POINTS_BELOW = re.compile(
    r"\b(?:in-?line|(?:see|answer|repl|respon|comment|note|feedback|thought)\w*\b[^.!?]{0,40}\bbelow"
    r"|in (?:red|blue|green|bold|caps|rot|blau|grün)|en (?:rouge|bleu|vert|rojo|azul)"
    r"|(?:siehe|antwort|anmerkung|kommentar)\w*\b[^.!?]{0,40}\b(?:unten|im text)"
    r"|(?:voir|réponse|commentaire)s?\b[^.!?]{0,40}\b(?:ci-dessous|dans le texte))\b",
    re.I,
)
_RUNS_INTO_ATTRIBUTION = re.compile(r"(.+[.!?]) ?(?:On|Am|Le) (?:\w{2,9}[.,]{0,2} ){1,3}20\d\d\b")
_MORE_THAN = re.compile(r">=?[$€£]?\d")


@dataclass(frozen=True, slots=True)
class Forward:
    introduction: Introduction
    lines: list[str]


class Body(NamedTuple):
    own: list[str]  # the sender's lines
    forward: Forward | None = None
    has_unmarked_history: bool = False  # in which the sender may have typed too


def may_answer_in_history(own_text: str) -> bool:
    return not own_text or bool(_POINTS_BELOW.search(own_text))


def split_body(lines: list[str], subject: str, recipients: Collection[str] = ()) -> Body:
    """Quoted history is left out."""
    own: list[str] = []
    index, in_history = 0, False
    while index < len(lines):
        line = lines[index]
        quoted = _is_quote(lines, index)
        if quoted and in_history:
            own.append("")
            index += 1
            continue
        introduction = introduction_at(lines, index) or _recipient_wrote(lines, index, recipients)
        if introduction is None:
            own.append("" if quoted else line)
            in_history = in_history or quoted
            index += 1
            continue
        if introduction.attribution and not quoted and (before := _RUNS_INTO_ATTRIBUTION.match(line)):
            own.append(before[1])
        rest = range(introduction.end, len(lines))
        marked = is_quoted(next((lines[at] for at in rest if lines[at].strip()), ""))
        if _is_forward(introduction, subject, quoted, is_first=not in_history and not "".join(own).strip()):
            return Body(*_split_forward(lines, introduction, own, marked))
        if not marked and not quoted:
            return Body(own, has_unmarked_history=True)  # nothing shows where the earlier message ends
        index, in_history = max(introduction.end, index + 1), True
    return Body(own)


def _recipient_wrote(lines: list[str], index: int, recipients: Collection[str]) -> Introduction | None:
    """Without a date or an address, only the name tells this line from the sender's own prose."""
    line = lines[index].strip()
    if line.endswith(" wrote:") and line.removesuffix(" wrote:").rpartition(", ")[2] in recipients:
        return Introduction(index, index + 1, attribution=line)
    return None


def _is_quote(lines: list[str], index: int) -> bool:
    line = lines[index]
    after_quote = index > 0 and is_quoted(lines[index - 1])
    before_quote = index + 1 < len(lines) and is_quoted(lines[index + 1])
    if is_quoted(line):
        above = next((text for text in reversed(lines[max(index - 3, 0) : index]) if text.strip()), "")
        return after_quote or before_quote or not _MORE_THAN.match(line) or above.rstrip().endswith(":")
    if not after_quote or not line.strip():
        return False
    # A program that wraps a long quoted line leaves its tail without a mark.
    above = lines[index - 1].rstrip()
    was_cut = 60 <= len(above) <= 100 and not above.endswith((".", "?", "!", ":"))
    return was_cut and (before_quote or line[0].islower())


def _is_forward(introduction: Introduction, subject: str, quoted: bool, is_first: bool) -> bool:
    is_reply = _REPLY_SUBJECT.match(subject)
    if introduction.forward:
        return not (quoted and is_reply)
    if _FORWARD_SUBJECT.match(subject):
        return True
    return "from" in introduction.headers and not is_reply and not quoted and is_first


def _split_forward(
    lines: list[str], introduction: Introduction, own: list[str], marked: bool
) -> tuple[list[str], Forward]:
    rest = lines[introduction.end :]
    if introduction.end == introduction.start:  # the message starts on the line that introduces it
        rest[0] = rest[0].partition(introduction.attribution)[2]
    if not marked or (introduction.headers and _quotes_then_answers(rest, lines[introduction.end - 1])):
        return own, Forward(introduction, rest)
    forwarded: list[str] = []
    for index, line in enumerate(rest):
        if is_quoted(line):
            forwarded.append(line.lstrip()[1:].removeprefix(" "))
        elif not line.strip():
            forwarded.append("")
            own.append("")
        elif _is_quote(rest, index) or _is_enclosed(rest, index):
            forwarded.append(line)
        elif introduction_at(rest, index):
            break
        else:
            own.append(line)
    return own, Forward(introduction, forwarded)


def _quotes_then_answers(body: list[str], last_header: str) -> bool:
    """Whether the marks belong to the forwarded message, which is itself a reply under a quote."""
    return not is_quoted(last_header) and any(line.strip() and not is_quoted(line) for line in body)


def _is_enclosed(lines: list[str], index: int) -> bool:
    if not 0 < index < len(lines) - 1:
        return False
    above, below = lines[index - 1], lines[index + 1]
    return is_quoted(above) and bool(bare(above)) and is_quoted(below) and not bare(below)
