"""Lines of a document, however its editor ends them."""

import re

from domain.common.errors import Invalid

BOM = "\ufeff"
LINE_END = re.compile(r"\r\n|\r|\n")


def line_end_of(text: str) -> str:
    match = LINE_END.search(text)
    return match[0] if match else "\n"


def line_number(text: str, offset: int) -> int:
    return len(LINE_END.findall(text, 0, offset)) + 1


def refusal_at(line: int, problem: str) -> Invalid:
    return Invalid(f"Line {line}: {problem}", "content")
