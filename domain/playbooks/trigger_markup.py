"""Finds the `<context>` and `<trigger>` blocks among a playbook's prose, and where each tag lies."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass, replace

from domain.common.errors import Invalid
from domain.common.lines import LINE_END, refusal_at

MOST_BLOCKS = 500

_NAME = r"<(?P<closing>/?)(?P<name>(?a:trigger|context|ref))(?![^\s/>])"
_TAG = re.compile(_NAME, re.I)
_LINE_START = r"(?<![^\r\n\ufeff])[ \t>]*+"
_PARAGRAPH_END = r"(?>\r\n|\r|\n)[ \t]*+(?:[\r\n]|```|~~~|<(?:trigger|context))"
_TAG_OR_LITERAL = re.compile(
    rf"{_LINE_START}(?:(?:[-*+]|[0-9]{{1,9}}[.)])[ \t]++)?(?P<fence>`{{3,}}+(?![^`\r\n]*+`)|~{{3,}}+)"
    rf"|(?<![`\\])(?P<ticks>`{{1,5}}+)(?!`)(?:(?!{_PARAGRAPH_END}).)+?(?<!`)(?P=ticks)(?!`)"
    rf"|(?P<comment><!--)|{_NAME}",
    re.I | re.S,
)
_CLOSING_FENCE = re.compile(rf"{_LINE_START}(`{{3,}}+|~{{3,}}+)[ \t]*+(?![^\r\n])")
_ATTRIBUTE = re.compile(
    r"""\s*+([\w-]++)\s*+=\s*+(?:["“”„]([^"“”„<]*+)["“”]|['‘’‚]([^'‘’‚<]*+)['‘’]|([\w.,-]++)(?=[\s>]|/>))"""
)
_TAG_END = re.compile(r"\s*+(/?)>")
_REF_END = re.compile(r"\s*+</ref\s*+>", re.I)
_GAP = re.compile(r"(?:\s++|<!--.*?-->)*+", re.S)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#x27|#[0-9]{2,4});")


@dataclass(frozen=True, slots=True)
class Attribute:
    value: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Element:
    name: str
    line: int
    start: int
    end: int
    attributes: dict[str, Attribute]
    inner_end: int | None = None  # where its closing tag starts; None if it closes itself
    refs: tuple["Element", ...] = ()


@dataclass(frozen=True, slots=True)
class Markup:
    blocks: tuple[Element, ...]
    end: int  # where a new block would still count: before a fence or comment that is never closed


def scan(text: str) -> Markup:
    return _TagScanner(text).markup()


def escaped(value: str) -> str:
    return re.sub("[“”„`]", lambda mark: f"&#{ord(mark[0])};", html.escape(value))


class _TagScanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [0, *(match.end() for match in LINE_END.finditer(text))]

    def markup(self) -> Markup:
        blocks: list[Element] = []
        position = 0
        while mark := _TAG_OR_LITERAL.search(self.text, position):
            if mark["name"]:
                if len(blocks) == MOST_BLOCKS:
                    raise self.refuse(mark.start(), f"a playbook has at most {MOST_BLOCKS} blocks.")
                blocks.append(self.block(mark))
                position = blocks[-1].end
            elif end := self.end_of_literal(mark):
                position = end
            elif _TAG.search(self.text, mark.end()):
                what = "code fence" if mark["fence"] else "comment"
                raise self.refuse(
                    mark.start(), f"this {what} is never closed, and hides the blocks after it."
                )
            else:
                return Markup(tuple(blocks), mark.start())
        return Markup(tuple(blocks), len(self.text))

    def end_of_literal(self, mark: re.Match[str]) -> int | None:
        """Returns where a code fence, code span or comment ends, or None if it is never closed."""
        if mark["fence"]:
            fences = _CLOSING_FENCE.finditer(self.text, mark.end())
            return next((fence.end() for fence in fences if fence[1].startswith(mark["fence"])), None)
        if mark["comment"]:
            close = self.text.find("-->", mark.end())
            return close + len("-->") if close >= 0 else None
        return mark.end()

    def block(self, mark: re.Match[str]) -> Element:
        name = mark["name"].lower()
        if mark["closing"]:
            raise self.refuse(mark.start(), f"</{name}> closes nothing.")
        if name == "ref":
            raise self.refuse(mark.start(), "a <ref> belongs inside a <trigger> or <context> block.")
        block, closed = self.tag(mark)
        if closed:
            return block
        refs: list[Element] = []
        position = block.end
        while True:
            position = gap.end() if (gap := _GAP.match(self.text, position)) else position
            inner = _TAG.match(self.text, position)
            found = inner and inner["closing"] + inner["name"].lower()
            if inner and found == "ref":
                refs.append(self.ref(inner))
                position = refs[-1].end
            elif inner and found == f"/{name}":
                return replace(block, end=self.tag(inner)[0].end, inner_end=position, refs=tuple(refs))
            elif (later := _TAG.search(self.text, position)) and self.continues(later, name):
                raise self.refuse(
                    position, f'a <{name}> block holds only refs, such as <ref id="strategist"/>.'
                )
            else:
                raise self.refuse(block.start, f"this <{name}> block is never closed with </{name}>.")

    @staticmethod
    def continues(mark: re.Match[str], name: str) -> bool:
        return mark["closing"] + mark["name"].lower() in ("ref", "/ref", f"/{name}")

    def ref(self, mark: re.Match[str]) -> Element:
        ref, closed = self.tag(mark)
        if not closed and (closing := _REF_END.match(self.text, ref.end)):
            return replace(ref, end=closing.end())
        return ref  # a ref holds nothing, so a forgotten slash leaves no doubt

    def tag(self, mark: re.Match[str]) -> tuple[Element, bool]:
        """Parses the tag that starts at `mark`, and tells whether it closes itself."""
        name, position = mark["name"].lower(), mark.end()
        attributes: dict[str, Attribute] = {}
        while match := _ATTRIBUTE.match(self.text, position):
            key, group = match[1].lower().replace("_", "-"), match.lastindex or 0
            if key in attributes:
                raise self.refuse(match.start(1), f"{key:.80} is given twice.")
            value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), match[group]).strip()
            attributes[key] = Attribute(value, *match.span(group))
            position = match.end()
        end = _TAG_END.match(self.text, position)
        if not end:
            raise self.refuse(
                mark.start(), f'this <{name}> tag is malformed: write name="value", and end with >.'
            )
        return Element(name, self.line(mark.start()), mark.start(), end.end(), attributes), bool(end[1])

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def refuse(self, offset: int, problem: str) -> Invalid:
        return refusal_at(self.line(offset), problem)
