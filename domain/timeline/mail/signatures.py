"""Takes signatures and legal footers out of a sender's lines. What might be their own words stays."""

import re
from itertools import groupby

from domain.people.people import Person

_SIGN_OFF = re.compile(
    r"(?:(?:(?:many )?thanks|thank you)(?: again)?(?: (?:and|&) )?|(?:with )?(?:best|kind|warm|warmest) ?)?"
    r"(?:regards|wishes)?|all the best|cheers|(?:yours )?sincerely|yours(?: truly| faithfully)?|br|talk soon"
    r"|(?:mit )?(?:freundliche|viele|beste|liebe|herzliche)n? gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß"
    r"|ss)|mfg|vg|lg|danke"
    r"|(?:bien )?cordialement|bien à vous|merci|(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente"
    r"|(?:cordiali |distinti )?saluti|(?:met )?vriendelijke groet(?:en)?|groet(?:en)?|mvh|kh|hilsen"
    r"|med (?:vänlig hälsning|venn?lig hilsen)|pozdrawiam|z powa[żz]aniem|с уважением",
    re.I,
)
_RULE = re.compile(r"[-_=—*]{2,}")
_CONTACT = re.compile(r"(?<![\d$€£])\+?\(?\d(?:[ ().-]{0,2}\d){8,14}|\w@[\w-]+\.\w|https?://|www\.")
_LINK = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|https?://\S+|www\.\S+|(?<!\S)\S+@\S+")
_NOT_ON_A_CARD = re.compile(r"^p\.? ?p?s\b|^[-•*] |^\d+[.)] |[?!$€£%]|\b(?:USD|EUR|GBP)\b", re.I)
_CARD_WORDS = re.compile(
    r"of|and|at|for|the|de|du|des|la|und|für|van|von|der|en|et|y|[a-z]|tel|phone|mobile|cell|fax|ext"
    r"|office|direct|web|email|she|her|he|him|they|them"
)
_WORD = re.compile(r"[^\W\d_]+")
_ADDED_LINE = re.compile(
    r"(?:sent (?:from|via|with)|envoyé de(?:puis)?|enviado (?:desde|do)|inviato da|verzonden (?:vanaf|met)"
    r"|sendt fra|skickat från) (?:\w+ ){0,3}(?:iphone|ipad|android|blackberry|galaxy|samsung|outlook|mail"
    r"|superhuman|mobile|phone|smartphone)(?: (?:for|on|pour) \w+(?: 10)?| device| smartphone)?\.?"
    r"|von meinem [\w /]{1,30} gesendet\.?|get outlook for \w+|outlook für \w+ (?:beziehen|herunterladen)"
    r"|\[?(?:caution|warning|external(?: e-?mail)?)\]?[:!]? this (?:e-?mail"
    r"|message) (?:originated|came|is|was"
    r" sent) from (?:outside|an external)[^.]{0,80}\.(?: (?:do not|don't|please|use caution)[^.]{0,160}\.?)?"
    r"|\[?(?:you|some people who received this message) don['’]t often get email from \S+ learn why this is"
    r" important(?: at \S+ ?)?\]?"
    r"|\[cid:[^\]]*\]",
    re.I,
)
_THIS_MESSAGE = re.compile(
    r"\b(?:this (?:e-?mail|message|communication|transmission|electronic)|diese[rs]? (?:e-?mail|nachricht)"
    r"|ce (?:message|courriel)|cet e-?mail|este (?:mensaje|correo|e-?mail)|esta mensagem|questo messaggio"
    r"|dit (?:bericht|e-?mailbericht)|deze e-?mail)"
)
_LEGAL = re.compile(
    r"(confiden[tcz]i|vertraulich|vertrouwelijk|riservat)|(privileged|rechtlich geschützt)"
    r"|(intended (?:recipient|solely|only|exclusively|for the)|addressee|adressat|destinat[aá]|geadresseerde)"
    r"|(in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano)"
    r"|(notify the sender|absender|expéditeur|remitente|mittente|afzender)"
    r"|(prohibited|unlawful|unauthori[sz]ed|nicht gestattet|interdite|prohibid)"
    r"|(virus)|(scanned for|no liability|required by law)"
)
_SENTENCE = re.compile(r"[^.!?]+")
_FOOTER_HEADING = re.compile(r"\W*(?:(?:legal )?disclaimer|confidentiality (?:notice|note))\W*", re.I)
_COMPANY_DETAILS = re.compile(
    r"(?:sitz(?: der gesellschaft)?|geschäftsführ\w+|vorstand|aufsichtsrat\w*|registergericht|handelsregister"
    r"|ust\W*id\w*\.?|siège social|registered office) ?:|amtsgericht |registered in england",
    re.I,
)
_STRUCK_OUT = re.compile(r"(?<!\S)(?:~~[^~]+~~)+ ?|~~[^~]+~~")
_CARD_LINES = 20


def own_words(lines: list[str], author: Person) -> str:
    """Joins the lines, without signatures, footers, what programs add and what is struck out."""
    lines = "\n".join(lines).rstrip().split("\n")  # quoted history has left many empty lines at the end
    kept = [_unstruck(line) if "~~" in line else line for line in lines if not _is_added(line)]
    kept = _without_footers(kept)
    unsigned = without_signatures(kept, author)
    # A bare "Thanks, Dana" is all that was said.
    return _text(unsigned) or _text(kept)


def _unstruck(line: str) -> str:
    is_decorated = line.lstrip().startswith("~~~") and line.rstrip().endswith("~~~")
    return line if is_decorated else _STRUCK_OUT.sub("", line)


def _text(lines: list[str]) -> str:
    end = len(lines)
    while end and (not (last := lines[end - 1].strip()) or _RULE.fullmatch(last)):
        end -= 1
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines[:end])).strip()


def _is_added(line: str) -> bool:
    return 10 < len(line) < 400 and bool(_ADDED_LINE.fullmatch(line.partition("<http")[0].strip()))


def _without_footers(lines: list[str]) -> list[str]:
    kept: list[str] = []
    after_footer = False
    for has_text, group in groupby(lines, key=lambda line: bool(line.strip())):
        paragraph = list(group)
        span = _footer_span(paragraph, after_footer) if has_text else None
        if span is None:
            kept += paragraph
            after_footer = after_footer and not has_text
            continue
        text = "\n".join(paragraph)
        kept += text[: span[0]].splitlines()
        while kept and (not (last := kept[-1].strip()) or _FOOTER_HEADING.fullmatch(last[:60])):
            kept.pop()
        kept += ["", *text[span[1] :].splitlines()]
        after_footer = True
    return kept


def _footer_span(paragraph: list[str], after_footer: bool) -> tuple[int, int] | None:
    """Finds a footer, which speaks of "this message" in several legal phrases, beside any real text."""
    text = "\n".join(paragraph)
    flat = text.replace("\n", " ").replace("İ", "I").lower()  # the one letter that grows in lower case
    if not _THIS_MESSAGE.search(flat):
        return None
    sentences = (sentence for sentence in _SENTENCE.finditer(flat) if _LEGAL.search(sentence[0]))
    mentions = ((_THIS_MESSAGE.search(flat, *sentence.span()), sentence) for sentence in sentences)
    mention, sentence = next((pair for pair in mentions if pair[0]), (None, None))
    if not mention or not sentence:
        return None
    start = max(sentence.start(), text.rfind("\n", 0, mention.start()) + 1)
    phrases = list(_LEGAL.finditer(flat, start))
    if len({phrase.lastindex for phrase in phrases}) < (1 if after_footer and len(flat) > 200 else 2):
        return None
    if after_footer and len(flat) > 200 and not flat.startswith(("ps", "p.s")):
        start = 0
    end = text.find(".\n", phrases[-1].end())
    return start, len(text) if end < 0 else end + 1


def without_signatures(lines: list[str], author: Person) -> list[str]:
    names = set(_WORD.findall(f"{author.name or ''} {(author.email or '').partition('@')[0]}".lower()))
    kept: list[str] = []
    index = 0
    while index < len(lines):
        # Only the end is searched: a signature is never followed by much.
        end = _signature_end(lines, index, names) if len(lines) - index < 200 else index
        kept.append(lines[index] if end == index else "")
        index = max(end, index + 1)
    return kept


def _signature_end(lines: list[str], start: int, names: set[str]) -> int:
    """Finds the end of the signature that starts on this line. It is `start` if none does."""
    line = lines[start].strip()
    if not line or len(line) > 60:
        return start
    signs_off = line == "--" or all(
        _SIGN_OFF.fullmatch(part.strip(",.! ") or "?") for part in re.split("[/|]", line)
    )
    if not signs_off:
        above = [text.strip() for text in lines[max(start - 2, 0) : start]]
        introduced = not above or above[-1] or above[0].endswith(":")
        if introduced or not _is_name(line, names):
            return start
    rest = lines[start + signs_off : start + _CARD_LINES]
    end, position, signed, has_contact = start, start + signs_off, False, False
    for has_text, group in groupby(rest, key=lambda text: bool(text.strip())):
        paragraph = [text.strip() for text in group]
        if has_text:
            size = next(
                (n for n, text in enumerate(paragraph) if not _is_card_line(text, names)), len(paragraph)
            )
            named = size > 0 and _is_name(next((t for t in paragraph if not _RULE.fullmatch(t)), ""), names)
            contact = any(_CONTACT.search(text) for text in paragraph[:size])
            if not named and not contact and not (line == "--" and "|" in "".join(paragraph[:size])):
                break
            signed, has_contact, end = signed or named, has_contact or contact, position + size
            if size < len(paragraph):
                break
        position += len(paragraph)
    if line == "--" or (signs_off and signed):
        return end
    # Without the sender's name under a sign-off, only contact details at the very end will do.
    at_end = not any(text.strip() for text in lines[end:])
    return end if has_contact and at_end and end - start > 2 else start


def _is_name(line: str, names: set[str]) -> bool:
    words = _WORD.findall(line.partition("|")[0].partition(",")[0])
    if not 0 < len(words) <= 4 or not all(word.lower() in names or word[0].isupper() for word in words):
        return False
    first = words[0].lower()
    return first in names or (len(first) > 2 and any(name.startswith(first) for name in names))


def _is_card_line(line: str, names: set[str]) -> bool:
    """Tells a name, a title, a company, an address or a number to call from a sentence."""
    text = _LINK.sub("", line[:1000]).strip("*_ ")
    if _COMPANY_DETAILS.match(text):
        return True
    if len(text) > 120 or _NOT_ON_A_CARD.search(text):
        return False
    if ":" in text and not _CONTACT.search(line):
        return False
    words = _WORD.findall(text)
    if not text.isascii() and any(word.lower() == word.upper() for word in words):
        return False  # a script without capitals gives no way to tell
    return all(not word.islower() or word in names or _CARD_WORDS.fullmatch(word) for word in words)
