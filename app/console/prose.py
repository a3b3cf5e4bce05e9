"""Markdown that outsiders and models wrote, as HTML that runs and loads nothing."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from rapidfuzz.distance import Indel, Levenshtein


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


_parser = _Markdown("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_parser.disable("image")


def anchor(heading: str) -> str:
    """Prefixed, so that no heading can take an id that the page's script relies on."""
    return "on-" + "-".join(re.findall(r"\w+", heading.casefold()))


def markdown(text: str) -> Markup:
    tokens = _parser.parse(text)
    for index, token in enumerate(tokens):
        token.attrs.pop("style", None)  # a table's alignment, which the content security policy refuses
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # the page has the h1
        if token.type == "heading_open":
            token.attrs["id"] = anchor(tokens[index + 1].content)
        for child in token.children or ():
            if child.type == "link_open":
                child.attrs |= {"rel": "noreferrer nofollow", "title": child.attrs["href"]}
    return Markup(_parser.renderer.render(tokens, _parser.options, {}))


def _blocks(text: str) -> list[tuple[str, str]]:
    """Each paragraph's plain text, after the heading that it stands under."""
    blocks, heading, tokens = [], "", _parser.parse(text)
    for index, token in enumerate(tokens):
        plain = "".join(c.content or " " * c.type.endswith("break") for c in token.children or ())
        if index and tokens[index - 1].type == "heading_open":
            heading = plain
        elif plain or token.content:
            blocks.append((heading, plain or token.content))
    return blocks


def differences(old: str, new: str) -> dict[str, list[Markup]]:
    """By heading, the paragraphs that differ, with what went and what came."""
    before, after = _blocks(old), _blocks(new)
    sections: dict[str, tuple[list[str], list[str]]] = {}
    for side, blocks, others in ((1, after, set(before)), (0, before, set(after))):
        for heading, text in blocks:
            if (heading, text) not in others:
                sections.setdefault(heading, ([], []))[side].append(text)
    return {heading: list(_marked(went, came)) for heading, (went, came) in sections.items()}


def _marked(went: list[str], came: list[str]) -> Iterator[Markup]:
    for index in range(max(len(went), len(came))):
        old, new = ("".join(side[index : index + 1]).split() for side in (went, came))
        if Indel.normalized_similarity(old, new) < 0.6:  # word by word, a rewrite is unreadable
            yield from (_tagged(tag, words) for tag, words in (("del", old), ("ins", new)) if words)
            continue
        pieces = []
        for edit in Levenshtein.opcodes(old, new):
            out, into = old[edit.src_start : edit.src_end], new[edit.dest_start : edit.dest_end]
            parts = [("span", into)] if edit.tag == "equal" else [("del", out), ("ins", into)]
            pieces += [_tagged(tag, words) for tag, words in parts if words]
        yield Markup(" ").join(pieces)


def _tagged(tag: str, words: list[str]) -> Markup:
    return Markup("<{0}>{1}</{0}>").format(tag, " ".join(words))


FILTERS: dict[str, Callable[..., Any]] = {"markdown": markdown, "anchor": anchor, "differences": differences}
