"""Writes an HTML body as plain-text mail would have it: a line per block, and `>` before what is quoted."""

import re
from typing import NamedTuple

from lxml import etree

_UNSEEN = {"head", "style", "script", "title", "template"}
_PARAGRAPHS = {"p", "blockquote", "table", "ul", "ol", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"div", "tr", "li", "dt", "dd", "section", "article", "header", "footer", "center", *_PARAGRAPHS}
_HIDDEN = re.compile(r"display: ?none", re.I)
_INDENT = re.compile(r"border: ?none(?!.*border-left)", re.I | re.S)  # Gmail indents with a bare blockquote
_SPACE = re.compile(r"[ \t\r\n]+")
_STRUCK = re.compile(r"text-decoration(?:-line)?:[^;]*line-through", re.I)
_SMALL_DIGITS = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_NUMBER = re.compile(r"\s*[-+−]?\d+\s*")


class _Element(NamedTuple):
    """How an open element shows its text."""

    depth: int = 0  # of quotation
    hidden: bool = False
    keeps_line_ends: bool = False
    spaced: bool = False  # a blank line sets it off
    struck: bool = False
    script: str | None = None  # "sup" or "sub"


def html_text(html: str, styled: bool = True) -> str:
    """Gives the text. If `styled`, struck-out words stand between `~~`, and raised digits stay raised."""
    parser = etree.HTMLParser(target=_Lines(styled), encoding="utf-8", huge_tree=True)
    parser.feed(html.encode(errors="replace") or b" ")
    return str(parser.close())


class _Lines:
    """Takes the parser's events, so that no tree is built and no depth is too deep."""

    def __init__(self, styled: bool) -> None:
        self.styled = styled
        self.lines: list[str] = []
        self.words: list[str] = []
        self.open = [_Element()]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        depth, hidden, keeps_line_ends, _, struck, script = self.open[-1]
        style = attributes.get("style", "")[:500]
        # Outlook writes each line as a paragraph with no margins.
        spaced = tag in _PARAGRAPHS and "MsoNormal" not in attributes.get("class", "")
        if tag in _BLOCKS or tag == "br":
            self._end_line(even_if_empty=tag == "br", spaced=spaced)
        if attributes.get("id", "").endswith("divRplyFwdMsg"):  # Outlook's header block, in any language
            self.data("-----Original Message-----")
            self._end_line()
        if tag == "blockquote" and (attributes.get("type") == "cite" or not _INDENT.search(style)):
            depth = min(depth + 1, 10)
        hidden = hidden or tag in _UNSEEN or bool(_HIDDEN.search(style))
        if tag == "body":
            hidden = False
        if self.styled:
            struck = struck or tag in ("s", "strike", "del") or bool(_STRUCK.search(style))
            script = tag if tag in _SMALL_DIGITS else script
        keeps_line_ends = keeps_line_ends or tag == "pre" or "pre-wrap" in style
        self.open.append(_Element(depth, hidden, keeps_line_ends, spaced, struck, script))
        if tag in ("li", "td", "th") and not hidden:
            # The cells 20 and 500 must not read as 20 500.
            after_number = self.styled and "".join(self.words[-3:]).rstrip()[-1:].isdigit()
            self.words.append("- " if tag == "li" else " | " if after_number else " ")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line(spaced=self.open[-1].spaced)
        if len(self.open) > 1:
            self.open.pop()

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.hidden:
            return
        if element.script and _NUMBER.fullmatch(text):
            text = text.translate(_SMALL_DIGITS[element.script])
        lines = text.split("\n") if element.keeps_line_ends else [text]
        first, *rest = (
            [f"~~{line}~~" if line.strip() else line for line in lines] if element.struck else lines
        )
        self.words.append(first)
        for line in rest:
            self._end_line(even_if_empty=True)
            self.words.append(line)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _end_line(self, even_if_empty: bool = False, spaced: bool = False) -> None:
        text = _SPACE.sub(" ", "".join(self.words)).strip(" ")
        if text == "-" and not even_if_empty:  # a bullet whose text is in a block of its own
            return
        self.words.clear()
        marks = "> " * self.open[-1].depth
        if text or even_if_empty:
            self.lines.append(marks + text.strip())
        if spaced and self.lines and self.lines[-1].strip("> "):
            self.lines.append("")
