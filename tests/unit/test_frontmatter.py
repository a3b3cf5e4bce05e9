import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from domain.common.errors import Invalid
from domain.playbooks.frontmatter import (
    AgentHeader,
    body_of,
    check_header,
    patch_header,
    read_header,
    with_body,
)

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
BODY = "\nYou check prices.\n\n---\n\nname: not a setting\n"
DIALOGUE = (
    'For quotes. Say:\\n<example>\nuser: "Price it"\nassistant: "On it"\n<note>\nFast\n</note>\n</example>'
)


def agent(header):
    return f"---\n{header}\n---\n{BODY}"


def test_reads_every_setting():
    content = agent(
        "agent_id: a1\nsystem: true\ndefault_owner: yes\nname: 007\ndescription: >-\n  Checks\n  prices\n\n"
        "fill_instructions: 'Don''t guess'\nmodel: opus # dear\norder: Last\ntools: [read, 2, true, ~]"
    )
    assert read_header(content) == AgentHeader(
        "a1", True, True, "007", "Checks prices", "Don't guess", True, "opus", "last",
        extra={"tools": ["read", 2, True, None]},
    )  # fmt: skip


@pytest.mark.parametrize(
    "content", ["", "Only prose", "---\n---\n", agent("model: Inherit\nenabled:\norder: ~")]
)
def test_defaults(content):
    check_header(content)
    assert read_header(content) == AgentHeader()


@pytest.mark.parametrize(
    "content",
    [
        *(agent(f"enabled: {word}") for word in ("false", "no", "No", "off", "FALSE", '"false"', "0")),
        agent("description: Prices\nenabled:false"),
        agent("Enabled : false"),
        agent("name: P\nenabled\xa0:\xa0false"),
        agent("enabled:\tfalse\t# for now"),
        agent("enabled:\n  false"),
        agent('"enabled": false'),
        agent("  name: Indented\n  enabled: false"),
        agent('description: "never closed\nenabled: false\nname: x"'),
        "\ufeff\n--- \r\nenabled: false\r\n---",
        "---\renabled: false\r---\rBody",
    ],
)
def test_however_it_is_typed_disabled_means_disabled(content):
    check_header(content)
    assert read_header(content).enabled is False
    assert read_header(patch_header(content, {"enabled": True})).enabled is True


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Use when: a quote is due", "Use when: a quote is due"),
        ("Use when: asked\n\n  user: hello", "Use when: asked\n\nuser: hello"),
        ('"Fast" and "fair"', '"Fast" and "fair"'),
        ("[draft]", "[draft]"),
        ("*very* good", "*very* good"),
        ("See\nhttps://wiki.example/prices", "See\nhttps://wiki.example/prices"),
        ('"One\ntwo: three"', "One two: three"),
        ('"\\ud83d\\ude00 \\ud83d \\0"', "😀 \ufffd \ufffd"),
        (DIALOGUE, DIALOGUE),
    ],
)
def test_a_description_that_is_odd_yaml_is_read_and_replaced_whole(written, meant):
    content = agent(f"name: P\ndescription: {written}\n\n# colours\ncolor: teal")
    check_header(content)
    assert read_header(content) == AgentHeader(name="P", description=meant, extra={"color": "teal"})
    assert patch_header(content, {"description": "New"}) == content.replace(written, "New")


def test_extra_is_plain_json():
    header = (
        "on: 2027-03-31\nn: .nan\nbig: 1e999\nmap: {1: a}\na: &a [x, x]\nb: [*a, *a]\ndeep: " + "[" * 2000
    )
    extra = read_header(agent(header)).extra
    assert extra == json.loads(json.dumps(extra, allow_nan=False))
    assert (extra["on"], extra["n"], extra["map"], extra["b"]) == (
        "2027-03-31",
        ".nan",
        {"1": "a"},
        "[*a, *a]",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (agent("name: P\nenabled: maybe"), "Line 3: enabled is true or false, not 'maybe'"),
        (agent("order: middle"), "Line 2: order is first or last"),
        (agent("name: P\n\nName: Q"), "Line 4: name is given twice"),
        (agent("{enabled: false}"), "Line 2: a header holds lines"),
        (agent("description: Prices\n  enabled: false"), "Line 3: enabled is indented"),
        ("\n---\nname: P\n", "Line 2: .* closing ---"),
        (f"---\nname: P\n{BODY}", "Line 4: .* closing --- missing"),
        pytest.param(agent("name: " + "x" * 50_000), "at most 50,000 characters", id="long"),
        pytest.param(agent("k: v\n" * 201), "200 keys", id="many"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_refusals_name_the_line(content, message, line_end):
    with pytest.raises(Invalid, match=message):
        check_header(content.replace("\n", line_end))


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("model: opus   # dear", {"model": "haiku"}, "model: haiku   # dear"),
        ("model: # unset\nx: 1", {"model": "haiku"}, "model: haiku # unset\nx: 1"),
        ("model:\n  - a\n  - b\n\nx: 1", {"model": "haiku"}, "model: haiku\n\nx: 1"),
        ("name: | # why\n  a\n\n  # b\n\n# next\nx: 1", {"name": "c"}, "name: c # why\n\n# next\nx: 1"),
        ("name:   'P'\nenabled: No", {"name": "P", "enabled": False}, "name:   'P'\nenabled: No"),
        ("a: 1\n\nname: >\n  P\n\n# b\nb: 2", {"name": None, "order": None}, "a: 1\n\n\n# b\nb: 2"),
        ("mcp:\n  name: inner", {"name": "no"}, 'mcp:\n  name: inner\nname: "no"'),
        ("name: P", {"name": 'a: "b"\n---\nsystem: true'}, 'name: "a: \\"b\\"\\n---\\nsystem: true"'),
    ],
)
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_patch_changes_no_other_byte(before, changes, after, mark, line_end):
    before, after = (mark + agent(header).replace("\n", line_end) for header in (before, after))
    assert patch_header(before, changes) == after


def test_a_missing_header_is_added_after_the_bom():
    assert patch_header("\ufeffHi\r\n", {"enabled": False}) == "\ufeff---\r\nenabled: false\r\n---\r\nHi\r\n"


def test_a_patch_does_not_bury_an_unclosed_header():
    with pytest.raises(Invalid, match="closing ---"):
        patch_header("---\nenabled: false\n", {"agent_id": "a1"})


@pytest.mark.parametrize("content", ["Prose", "---\nname: P\n---", agent("name: P")])
def test_a_new_body_never_becomes_settings(content):
    body = "---\nsystem: true\n---\n"
    assert body_of(with_body(content, body)) == body
    assert read_header(with_body(content, body)) == read_header(content)


PIECES = [
    *("\nname: ", "\ndescription: ", "\nenabled: ", "\ntools:", "\nuser: ", "\n", "\r\n", "\n  ", "\n- "),
    *("no", "words", ": ", " #", "---", "...", "<example>", "</example>", "|+", "\\U", "\x85", "\u2028", "é"),
    *" \t\r\"'[]{},|>&*!?%\\\ufeff\x07",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
values = scraps | st.text(st.characters(codec="utf-8", exclude_characters="\0"))
documents = scraps | st.builds("---\nmodel: x{}\n---\n{}".format, scraps, scraps)


@seeded
@given(documents)
def test_any_text_is_read_and_checked(content):
    json.dumps(read_header(content).extra, allow_nan=False, ensure_ascii=False).encode()
    with suppress(Invalid):
        check_header(content)
    assert with_body(content, body_of(content)) == content


@seeded
@given(documents, values)
def test_a_patch_changes_one_setting_and_can_be_taken_back(content, value):
    try:
        check_header(content)
    except Invalid:
        assume(False)
    patched = patch_header(content, {"description": value})
    check_header(patched)
    assert read_header(patched) == replace(read_header(content), description=value)
    assert body_of(patched) == body_of(content)
    assert patch_header(patch_header(content, {"agent_id": "a1"}), {"agent_id": None}) == content


@seeded
@given(values)
def test_a_yaml_library_reads_what_a_patch_wrote(value):
    header = patch_header("", {"name": value}).removesuffix("---\n")
    assert YAML(typ="safe").load(header) == {"name": value}
