"""An HTML body as plain-text mail would have it: a line per block, and `>` before what is quoted."""

import re

from lxml import etree

_UNSEEN = {"head", "style", "script", "title", "template"}
_PARAGRAPHS = {"p", "blockquote", "table", "ul", "ol", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"div", "tr", "li", "dt", "dd", "section", "article", "header", "footer", "center", *_PARAGRAPHS}
_HIDDEN = re.compile(r"display: ?none", re.I)
_INDENT = re.compile(r"border: ?none(?!.*border-left)", re.I | re.S)  # Gmail indents with a bare blockquote
_SPACE = re.compile(r"[ \t\r\n]+")


def html_text(html: str) -> str:
    parser = etree.HTMLParser(target=_Lines(), encoding="utf-8", huge_tree=True)
    parser.feed(html.encode(errors="replace") or b" ")
    return str(parser.close())


class _Lines:
    """Takes the parser's events, so that no tree is built and no depth is too deep."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.words: list[str] = []
        # For each open element: how deeply it is quoted, whether it is hidden, whether its line ends count,
        # and whether a blank line sets it off.
        self.open = [(0, False, False, False)]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        depth, hidden, verbatim, _ = self.open[-1]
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
        self.open.append((depth, hidden, verbatim or tag == "pre" or "pre-wrap" in style, spaced))
        if tag in ("li", "td", "th"):
            self.data("- " if tag == "li" else " ")

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_line(spaced=self.open[-1][3])
        if len(self.open) > 1:
            self.open.pop()

    def data(self, text: str) -> None:
        _, hidden, verbatim, _ = self.open[-1]
        if hidden:
            return
        first, *rest = text.split("\n") if verbatim else [text]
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
        marks = "> " * self.open[-1][0]
        if text or even_if_empty:
            self.lines.append(marks + text.strip())
        if spaced and self.lines and self.lines[-1].strip("> "):
            self.lines.append("")
