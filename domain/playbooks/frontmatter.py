"""An agent's settings: the header between two `---` lines at the top of its document."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.common.caches import sized_cache
from domain.common.errors import Invalid
from domain.common.limits import MB
from domain.common.lines import BOM, line_end_of, line_number, refusal_at
from domain.common.text import check_storable
from domain.playbooks.effort import EFFORT_RULE, EFFORTS, Effort
from domain.playbooks.header_entries import KNOWN_KEYS, LINE, MOST_KEYS, Entry, entries_of, is_filler

HEADER_CHARACTERS = 50_000

_OPENING = re.compile(r"\ufeff?[ \t\r\n]*+---[ \t]*+(?:\r\n|\r|\n|\Z)")
_CLOSING = re.compile(r"(?<=[\r\n])---[ \t]*+(?:\r\n|\r|\n|\Z)")
_FLAG_KEYS = ("enabled", "system", "default_owner")
_PROSE_KEYS = ("description", "fill_instructions")
_FLAGS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)
_ORDERS: dict[str, Literal["first", "last"]] = {"first": "first", "last": "last"}
_PLAIN = re.compile(r"[^\W\d_][\w .,;()/'?!&+-]*(?<! )")
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_INDENTED_SETTING = re.compile(
    r"(?<=[\r\n])[ \t]++(enabled|order|model|effort):[ \t]*+[\w.-]++[ \t]*+(?![^\r\n#])"
)
_LOOSE_PARAGRAPH = re.compile(r"(?>\r\n|\r|\n)[ \t]*+(?>\r\n|\r|\n)(?=[^\s#<])")


@dataclass(frozen=True, slots=True)
class AgentHeader:
    agent_id: str | None = None
    system: bool = False
    default_owner: bool = False
    name: str | None = None
    description: str | None = None
    fill_instructions: str | None = None
    enabled: bool = True
    model: str | None = None  # None means the workspace's default
    order: Literal["first", "last"] | None = None
    reads: tuple[str, ...] = ()  # the paths of documents that its first request holds
    extra: dict[str, Any] = field(default_factory=dict)
    effort: Effort | None = None  # None means the server's setting


@dataclass(frozen=True, slots=True)
class _Parts:
    """A document cut into the pieces around its header, which join up to it again.

    Without a header, `opening` is at most a BOM and `closing` is empty.
    """

    opening: str
    header: str
    closing: str
    body: str


def read_header(content: str) -> AgentHeader:
    """Reads an agent's settings, and never fails.

    A header that `check_header` would refuse is read as far as it can be.
    """
    return _read(_split(content).header[:HEADER_CHARACTERS])


def check_header(content: str) -> None:
    parts = _editable(content)
    header, entries = parts.header, entries_of(parts.header)

    def refuse(offset: int, problem: str) -> Invalid:
        return refusal_at(line_number(content, len(parts.opening) + offset), problem)

    for line in LINE.finditer(header, 0, entries[0].start if entries else len(header)):
        if not is_filler(line[0]):
            raise refuse(line.start(), "a header holds lines such as `name: Strategist`.")
    seen = set()
    for entry in entries:
        key, word = entry.key, _word(entry.text)
        if key in seen and key in KNOWN_KEYS:
            raise refuse(entry.start, f"{key} is given twice.")
        seen.add(key)
        if not entry.is_yaml:
            if setting := _INDENTED_SETTING.search(header, entry.colon, entry.end):
                raise refuse(setting.start(), f"{setting[1]} is indented, which makes it part of {key}.")
            if key not in _PROSE_KEYS and (loose := _LOOSE_PARAGRAPH.search(header, entry.colon, entry.end)):
                raise refuse(loose.end(), "this is not a setting. Is the header's closing --- missing?")
        if key in _FLAG_KEYS and word and word not in _FLAGS:
            raise refuse(entry.start, f"{key} is true or false, not {entry.text!r:.80}.")
        if key == "effort" and word and word not in (*EFFORTS, "inherit"):
            raise refuse(entry.start, f"{EFFORT_RULE}, not {entry.text!r:.80}.")
        if key == "order" and word and word not in _ORDERS:
            raise refuse(entry.start, f"order is first or last, not {entry.text!r:.80}.")


def body_of(content: str) -> str:
    return _split(content).body


def with_body(content: str, body: str) -> str:
    parts, line_end = _split(content), line_end_of(content)
    head = parts.opening + parts.header + parts.closing
    if not parts.closing and body != parts.body and _OPENING.match(body):
        head += f"---{line_end}---{line_end}"  # or the body's first lines would become settings
    elif body and parts.closing and parts.closing[-1] not in "\r\n":
        head += line_end
    return head + body


def patch_header(content: str, changes: Mapping[str, str | bool | None]) -> str:
    """Sets keys of a document's header, and changes no other byte.

    None removes a key, and removing the last key removes the header.
    """
    parts, line_end = _editable(content), line_end_of(content)
    header = parts.header
    for key, value in changes.items():
        header = _patched(header, key, value, line_end)
    if header == parts.header:
        return content
    _check_size(header)
    if not parts.closing:
        return f"{parts.opening}---{line_end}{header}---{line_end}{parts.body}"
    if not header and not _OPENING.match(parts.body):
        return _bom_of(content) + parts.body
    return parts.opening + header + parts.closing + parts.body


def _split(content: str) -> _Parts:
    if (opening := _OPENING.match(content)) and (closing := _CLOSING.search(content, opening.end())):
        return _Parts(
            opening[0], content[opening.end() : closing.start()], closing[0], content[closing.end() :]
        )
    return _Parts(_bom_of(content), "", "", content.removeprefix(BOM))


def _bom_of(content: str) -> str:
    return BOM if content.startswith(BOM) else ""


def _editable(content: str) -> _Parts:
    parts = _split(content)
    if not parts.closing and (opening := _OPENING.match(content)):
        line = line_number(content, opening[0].index("-"))
        raise refusal_at(line, "the header that opens here needs a closing --- line.")
    _check_size(parts.header)
    return parts


def _check_size(header: str) -> None:
    if len(header) > HEADER_CHARACTERS or len(entries_of(header)) > MOST_KEYS:
        raise refusal_at(1, f"a header has at most {HEADER_CHARACTERS:,} characters and {MOST_KEYS} keys.")


@sized_cache(8 * MB)
def _read(header: str) -> AgentHeader:
    first: dict[str, Entry] = {}
    for entry in entries_of(header):
        first.setdefault(entry.key, entry)
    text = {key: first[key].text if key in first else None for key in KNOWN_KEYS}
    agent_id, name, model = ((text[key] or "").strip() or None for key in ("agent_id", "name", "model"))
    return AgentHeader(
        agent_id=agent_id,
        system=_FLAGS.get(_word(text["system"]), False),
        default_owner=_FLAGS.get(_word(text["default_owner"]), False),
        name=name,
        description=text["description"],
        fill_instructions=text["fill_instructions"],
        enabled=_FLAGS.get(_word(text["enabled"]) or "true", False),
        model=None if _word(model) == "inherit" else model,
        effort=EFFORTS.get(_word(text["effort"])),
        order=_ORDERS.get(_word(text["order"])),
        reads=_paths(first["reads"].value) if "reads" in first else (),
        extra={key: entry.value for key, entry in first.items() if key not in KNOWN_KEYS},
    )


def _paths(value: object) -> tuple[str, ...]:
    """Reads paths from a YAML list, or from one text with commas between them."""
    items = value if isinstance(value, list) else str(value or "").split(",")
    return tuple(dict.fromkeys(path for item in items if (path := str(item or "").strip())))


def _word(text: str | None) -> str:
    return (text or "").strip().lower()


def _patched(header: str, key: str, value: str | bool | None, line_end: str) -> str:
    entries = entries_of(header)
    matching = [entry for entry in entries if entry.key == key]
    if not matching and value is not None:
        indent = re.split(r"[^ \t]", header[entries[-1].start :], maxsplit=1)[0] if entries else ""
        return f"{header}{indent}{key}: {_written(key, value)}{line_end}"
    for entry in reversed(matching):
        if value is None:
            rest_of_line = LINE.match(header, entry.end)
            header = header[: entry.start] + (header[rest_of_line.end() :] if rest_of_line else "")
        elif value != (_FLAGS.get(_word(entry.text)) if isinstance(value, bool) else entry.text):
            rest = entry.comment + header[entry.end :]
            gap = " " if rest.startswith("#") else ""
            header = f"{header[: entry.colon]} {_written(key, value)}{gap}{rest}"
    return header


def _written(key: str, value: str | bool) -> str:
    """Formats a value on one line, so that any YAML reader gives it back unchanged."""
    if isinstance(value, bool):
        return str(value).lower()
    if _PLAIN.fullmatch(check_storable(value, key)) and value.lower() not in (*_FLAGS, "null"):
        return value
    escaped = (
        _ESCAPES.get(c) or (c if c.isprintable() else c.encode("unicode_escape").decode()) for c in value
    )
    return f'"{"".join(escaped)}"'
