"""Recognises the lines with which mail programs introduce an earlier message, in many languages."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from domain.people.people import Person
from domain.timeline.mail.names import Participants

_LABELS = {
    "from": "from|von|de|da|van|fra|från|od|от|lähettäjä|差出人|发件人|寄件者|보낸 사람",
    "date": "sent|date|gesendet|datum|envoyé|enviado|enviado el|enviada em|fecha|data|inviato|verzonden|sendt"
    "|dato|skickat|wysłano|wysłane|odesláno|отправлено|дата|lähetetty|送信日時|日付|发送时间|日期|보낸 날짜",
    "to": "to|an|à|a|pour|para|aan|til|till|do|komu|кому|vastaanottaja|宛先|收件人|받는 사람",
    "cc": "cc|kopie|kopie (cc)|copie à|kopi|kopia|dw|копия|抄送|참조",
    "subject": "subject|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|emne|ämne|temat|předmět|тема"
    "|aihe|件名|主题|제목",
    "other": "bcc|reply-to|antwort an|répondre à|importance|wichtigkeit|priorität|attachments|organization"
    "|when|where",
}
_MEANING = {label: meaning for meaning, labels in _LABELS.items() for label in labels.split("|")}
_HEADER = re.compile(r"\*{0,2}([^:：*]{1,16}?) ?\*{0,2}[:：]\*{0,2}(.*)")
_RUN_ON_LABEL = re.compile(
    "(?=(?:{}) ?: )".format("|".join(re.escape(x.capitalize()) for x in _MEANING if x != "a") + "|CC")
)
_FORWARD = (
    "(?:begin )?forwarded message|(?:anfang der )?weitergeleiteten? nachricht|début du message réexpédié"
    "|message transféré|message transmis|(?:inicio del )?mensaje reenviado|(?:inizio )?messaggio inoltrato"
    "|(?:início da )?mensagem (?:re)?encaminhada|(?:begin )?doorgestuurd bericht|vidarebefordrat meddelande"
    "|videresendt (?:meddelelse|melding|besked)|wiadomość przekazana"
    r"|forwarded by .{1,200}? on \d[\d/.: -]{6,24}(?:[ap]m)?|пересылаемое сообщение|転送メッセージ|转发的?邮件"
)
_ORIGINAL = (
    "original (?:message|appointment|e-?mail)|reply message|ursprüngliche nachricht|original-?nachricht"
    "|ursprünglicher termin|rendez-vous d['’]origine"
    "|message d['’]origine|message original|mensaje original|messaggio originale|mensagem original"
    "|oorspronkelijk bericht|oprindelig meddelelse|opprinnelig melding|ursprungligt meddelande"
    "|originalmeddelande|oryginalna wiadomość|wiadomość oryginalna|исходное сообщение|元のメッセージ|原始邮件"
    "|(?:please )?(?:type your )?reply above this line"
)
_MARKER = re.compile(
    rf"(?P<rule>[-_=#* ]*)(?:(?P<forward>{_FORWARD})|{_ORIGINAL})"
    r"(?: processed by \S+$| ?:?[-_=#* ]*$|(?: from .{1,200}?)? ?-{2,}+(?P<rest>.*))",
    re.I,
)
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|pisze|napsal"
    r"|kirjoitti|yazdı|đã viết|пишет|написал)(?:\(.\)|a|а)?(?!\w)|写道|작성|書きました",
    re.I,
)
_WROTE_AND_MORE = re.compile(r"(?:wrote|a écrit ?|escribió|escreveu|ha scritto):")
_ON = r"(?:On|Am|Le|El|Il|Op|Em|Den|Dne|Dnia|W dniu|På)\b"
_OPENING = re.compile(_ON + r"|\w{2,4}\.?,? \d|\d")
_ON_A_DAY = re.compile(_ON + r" (?:[^\W\d]{2,12}\.?,? ){0,3}\d")
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[./]\d\d?[./]\d\d")
_TIME = re.compile(r"\d[:h]\d\d|kl\.? \d")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?>+\)? ?[:：]$")
_NAME_WROTE = re.compile(r"\d,? (?:[A-Z][\w.'-]{0,30},? ){1,4}wrote:$")
_SENTENCE_END = re.compile(r"[?!]|(?:[^\W\d]{3}|\d)\.$|[a-z]{6}\. [A-Z]")
_FRAMED = re.compile(r"^(?:>>>|--|==).*(?:>>>|--|==)$")
_PROSE_WORD = re.compile(r"(?<!\S)[a-z]{2,}(?!\S)")
_LONGEST = 400


@dataclass(frozen=True, slots=True)
class Introduction:
    """The lines before an earlier message."""

    start: int
    end: int
    forward: bool = False
    headers: dict[str, str] = field(default_factory=dict)
    attribution: str = ""  # "On Monday, Dana wrote:"
    author: Person | None = None  # if the lines name one of the message's people
    is_doubtful: bool = False  # the sender may have written these lines themselves


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def bare(line: str) -> str:
    return line.lstrip("> \t").rstrip()


def introduction_at(lines: list[str], index: int) -> Introduction | None:
    """Gives the introduction that starts on this line, looking at a bounded number of lines."""
    line = bare(lines[index])
    if not line:
        return None
    marker = _MARKER.match(line[:2000]) if len(line) < 80 or line.startswith("--") else None
    if marker:
        if (marker["rest"] or "").strip():  # Yahoo runs the headers together on the marker's line
            headers, end = _headers(_RUN_ON_LABEL.split(marker["rest"]), 0)[0], index + 1
        else:
            headers, end = _headers(lines, index + 1)
        if headers or marker["rule"] or marker["forward"] or "processed" in line:
            return Introduction(index, end, bool(marker["forward"]), headers)
    if ":" in line or "：" in line:
        headers, end = _headers(lines, index)
        if _is_header_block(headers) or _is_foreign_header_block(lines[index : index + 3]):
            return Introduction(index, end, headers=headers)
    return _attribution(lines, index)


def introduction_by_name(lines: list[str], index: int, others: Participants) -> Introduction | None:
    """Gives an introduction of no known wording: another participant with a date, in lines that are not prose."""
    line = lines[index].strip()
    following = lines[index + 1].strip() if index + 1 < len(lines) else ""
    if not line or len(line) > _LONGEST:
        return None
    if not (line.endswith(":") or _DIGIT.search(line) or _DIGIT.search(following)):
        return None
    # Lotus Notes and some phones put the name and the date on two lines.
    is_split = not _YEAR.search(line) and len(line) + len(following) < 120 and not line.endswith((",", ":"))
    text = f"{line} {following}" if is_split and _YEAR.search(following) else line
    says_wrote = text.endswith(":") and _WROTE.search(text)
    if not (says_wrote or _YEAR.search(text)) or not (author := others.find(line)):
        return None
    is_sure = bool(says_wrote or _FRAMED.match(text) or (_WROTE.search(text) and _ADDRESS.search(text)))
    is_stamp = _TIME.search(text) or _ADDRESS.search(text)
    is_prose = _SENTENCE_END.search(line) or _SENTENCE_END.search(text) or len(_PROSE_WORD.findall(text)) > 3
    if is_prose and not (says_wrote and is_stamp and _YEAR.search(text)):
        return None
    if not (is_sure or is_stamp):
        return None
    end = index + 1 + (text != line)
    return Introduction(index, end, attribution=text, author=author, is_doubtful=not is_sure)


def attribution_within(lines: list[str], index: int) -> int:
    """Finds where "On …, Dana wrote:" starts, if it runs on from the sender's words. Otherwise it gives 0."""
    line = lines[index]
    starts = [match.start() for match in _ON_A_DAY.finditer(line)] if _DIGIT.search(line) else []
    for start, end in pairwise([*starts, len(line)]):
        following = lines[index + 1 : index + 8] if end == len(line) else []
        if _attribution([line[start:end], *following], 0):
            return start if line[:start].strip("- \t") else 0
    return 0


def _labelled(line: str) -> tuple[str | None, str]:
    match = _HEADER.match(bare(line))
    return (_MEANING.get(match[1].lower()), match[2].strip()) if match else (None, "")


def _headers(lines: list[str], start: int) -> tuple[dict[str, str], int]:
    headers: dict[str, str] = {}
    last, end = "", start
    for index in range(start, min(start + 40, len(lines))):
        line = bare(lines[index])
        meaning, value = _labelled(line)
        if not line and index - end < 3:
            continue
        if meaning and (meaning == "other" or meaning not in headers):
            headers[meaning], last = value, meaning
        elif last and not meaning and index == end and _continues(last, headers[last], lines, index):
            headers[last] += f" {line}"
        else:
            break
        end = index + 1
    return headers, end


def _continues(meaning: str, value: str, lines: list[str], index: int) -> bool:
    following = bare(lines[index + 1]) if index + 1 < len(lines) else "."
    if not value or _labelled(following)[0]:
        return True
    if meaning == "subject":
        return len(value) > 55 and not following
    return meaning in ("from", "to", "cc") and (value[-1] in "<,;" or "@" in lines[index])


def _is_header_block(headers: dict[str, str]) -> bool:
    """Tells headers from somebody's own text, such as `From: 100 seats` and `To: 250 seats`."""
    if "from" not in headers:
        return False
    if "@" in headers["from"] or "subject" in headers:
        return bool(headers.keys() & {"date", "to", "subject"})
    date = headers.get("date", "")
    return bool(_YEAR.search(date) and _TIME.search(date))


def _is_foreign_header_block(lines: list[str]) -> bool:
    """Knows headers in a language that is not listed by their shape: a sender, a date with a time, and more."""
    if len(lines) < 3 or "@" not in lines[0] or not all(_HEADER.match(bare(line)) for line in lines):
        return False
    return lines[0].rstrip().endswith((">", "]")) and bool(_YEAR.search(lines[1]) and _TIME.search(lines[1]))


def _attribution(lines: list[str], start: int) -> Introduction | None:
    text = bare(lines[start])[:_LONGEST].strip("- ")
    if not (":" in text or "：" in text or "<" in text or text.endswith("wrote") or _OPENING.match(text)):
        return None  # most lines, and this is far quicker than what follows
    if (more := _WROTE_AND_MORE.search(text)) and more.end() < len(text):
        before = text[: more.end()]
        if (
            _OPENING.match(before)
            and _YEAR.search(before)
            and (_ADDRESS.search(before) or _TIME.search(before))
        ):
            return Introduction(start, start, attribution=before)
    wraps = bool(_OPENING.match(text) and _YEAR.search(text)) or text.endswith("<")
    wraps = wraps or bool("<" in text and _ADDRESS.search(text) and _WROTE.search(text))
    for end in range(start + 1, start + 4):
        if _is_attribution(text, lines, end):
            return Introduction(start, end, attribution=text)
        following = bare(lines[end]) if wraps and end < len(lines) else ""
        if (
            not following
            or text.endswith(("!", "?", ":"))
            or (_YEAR.search(text) and _YEAR.search(following))
        ):
            break
        if text.endswith(".") and "@" not in text:
            break
        text += f" {following[:_LONGEST]}"
    return None


def _is_attribution(text: str, lines: list[str], end: int) -> bool:
    if not text.endswith((":", "：", "> wrote")):
        return False
    wrote, address = _WROTE.search(text), _ADDRESS.search(text)
    year, time = _YEAR.search(text), _TIME.search(text)
    if (wrote and (address or (year and time))) or (year and time and _ENDS_IN_ADDRESS.search(text)):
        return True
    if year and _OPENING.match(text) and (_NAME_WROTE.search(text) or (time and address and "<" in text)):
        return True
    # Less is enough above a marked quote, since nothing but this line is at stake.
    above_quote = is_quoted(next((line for line in lines[end : end + 6] if line.strip()), ""))
    short = len(text.split()) <= 4
    return above_quote and bool((wrote and (year or time or short)) or (year and time and address))
