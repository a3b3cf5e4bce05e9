import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.common.errors import Invalid
from domain.playbooks.triggers import Ref, Script, Trigger, parse_script, rename_refs, with_ref, without_refs

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
BLOCK = '<trigger type="email"><ref id="a"/></trigger>'


def ids(text):
    return [[ref.id for ref in trigger.refs] for trigger in parse_script(text).triggers]


def test_reads_prose_context_and_triggers():
    text = """Sell well.
<context><ref id="resources/goal"/></context>
<trigger type="any" if-field="stage" not-in="won, lost">
  <ref id="a"/> <!-- <ref id="resting"/> -->
  <ref id="b"/>
</trigger>
<trigger type="before-meeting" minutes="45" if-field="tier" in="R&amp;D,>50"/>
<trigger type="cron" schedule=" 15  6 * * MON-FRI" timezone="america/new york" scope="Seller"></trigger>
Be kind. <trigger type="field-change" field="Stage" to="won"/>
"""
    assert parse_script(text) == Script(
        "Sell well.\nBe kind. \n",
        (Ref("resources/goal", 2),),
        (
            Trigger("any", (Ref("a", 4), Ref("b", 5)), 3, if_field="stage", not_in=("won", "lost")),
            Trigger("before-meeting", (), 7, minutes=45, if_field="tier", only_in=("R&D", ">50")),
            Trigger("cron", (), 8, schedule="15 6 * * mon-fri", timezone="America/New_York", scope="seller"),
            Trigger("field-change", (), 9, field="stage", to=("won",)),
        ),
    )


@pytest.mark.parametrize(
    "text",
    [
        "<trigger type='external-crm'><ref id='a'/></trigger>",
        "<trigger type=“external_crm”><ref id=‘a’ /></trigger>",
        '\ufeff<TRIGGER Type = "External CRM" ><Ref ID=" a "></Ref></Trigger\r\n>\r\n',
        "  <trigger\u00a0type=external_crm><ref id=a></trigger>",
    ],
)
def test_spellings(text):
    assert parse_script(text) == Script("", (), (Trigger("external_crm", (Ref("a", 1),), 1),))


@pytest.mark.parametrize(
    "shown",
    [
        "```xml\n{}\n```",
        "~~~\n```\n{}\n~~~~",
        "````\n```\n{}\n```\n````",
        "1. ```\n   {}\n   ```",
        "> ```\r\n> {}\r\n> ```",
        "Write `{}` or ``a ` {}``.",
        "```{}```",
        "<!--\n\n{}\n-->",
        "`<!--` is a comment, and <reference> or <ref@sales.example> is no tag.",
        "A stray ` mark",
    ],
)
def test_shown_blocks_are_only_text(shown):
    prose = shown.replace("{}", '<trigger type="odd"><ref id="a"/></trigger>') + "\n"
    text = f"{prose}{BLOCK}\nA `tick`."
    assert (ids(text), parse_script(text).prose) == ([["a"]], f"{prose}A `tick`.")
    assert without_refs(text, lambda ref: True).startswith(prose)


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ('<trigger type="emial"/>', "'emial' is not a trigger type"),
        ("<trigger/>", "needs a type"),
        ('<trigger type="email" minutes="5"/>', "no attribute minutes"),
        ('<trigger type="email" type="note"/>', "type is given twice"),
        ('<trigger type="field-change"/>', "needs the attribute field"),
        ('<trigger type="before-meeting" minutes="0"/>', "whole number"),
        ('<trigger type="any" if-field="stage"/>', "exactly one"),
        ('<trigger type="any" in="won"/>', "exactly one"),
        ('<trigger type="any" if-field="stage" in="a" not-in="b"/>', "exactly one"),
        ('<trigger type="any" if-field="stage" in=","/>', "lists no value"),
        ('<trigger type="cron" schedule="@daily" scope="team"/>', "deal or seller"),
        ('<trigger type="cron" schedule="@daily" scope="seller" if-field="a" in="b"/>', "tests a deal"),
        ('<trigger type="cron" schedule="@daily" timezone="Europe"/>', "not a time zone"),
        *(
            (f'<trigger type="cron" schedule="{s} 7 * * *"/>', "than hourly")
            for s in ("*", "*/30", "0,1", "0-59")
        ),
        *(
            (f'<trigger type="cron" schedule="{schedule}"/>', "not a cron schedule")
            for schedule in ("daily", "@often", "0 25 * * *", "0 * * * * *", "R 7 * * *", "H 7 * * *")
        ),
        ('<trigger type="cron" schedule="0 7 30 2 *"/>', "never fires"),
        ('<trigger type="any><ref id="a"/></trigger>', "malformed"),
        ('<trigger type="any"><ref id="a"/>', "never closed"),
        ('<trigger type="any"></context>', "never closed"),
        ('<trigger type="any">strategist</trigger>', "holds only refs"),
        ('<triger type="any"><ref id="a"/></triger>', "belongs inside"),
        ("</trigger>", "closes nothing"),
        ("<context><ref/></context>", "needs the attribute id"),
        ('<context><ref id=""/></context>', "cannot be blank"),
        ('<context for="a"/>', "no attribute for"),
        ("```", "fence is never closed"),
        ("<!-- a note", "comment is never closed"),
    ],
)
def test_refusals_name_the_line(block, message):
    with pytest.raises(Invalid, match=f"^Line 3: .*{message}") as refusal:
        parse_script(f"Prose\r\n\r\n{block}\n{BLOCK}")
    assert refusal.value.field == ("content",)


def test_the_number_of_blocks_is_limited():
    assert len(ids(BLOCK * 500)) == 500
    with pytest.raises(Invalid, match="at most 500 blocks"):
        parse_script(BLOCK * 501)


def test_removing_refs_leaves_no_blank_line_and_changes_nothing_else():
    text = '<context>\r\n\r\n  <ref id="a"/> <ref id="a"/>\r\n  <ref id="b"/> <ref id="a"/>\r\n</context>'
    assert without_refs(text, "a".__eq__) == '<context>\r\n\r\n  <ref id="b"/> \r\n</context>'


def test_renaming_keeps_the_quotes():
    text = "`<ref id='a'/>` <context><ref id='a'/><ref id=a /><ref id=“b”/></context>"
    renamed = "`<ref id='a'/>` <context><ref id='x y'/><ref id=\"x y\" /><ref id=“b”/></context>"
    assert rename_refs(text, lambda ref: ref.replace("a", "x y")) == renamed


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{}<ref id="a"/></trigger>', '{}<ref id="a"/><ref id="n"/></trigger>'),
        ('{}\r\n  <ref id="a"/>\r\n</trigger>', '{}\r\n  <ref id="a"/>\r\n  <ref id="n"/>\r\n</trigger>'),
        ('{}<ref id="n"/></trigger>', '{}<ref id="n"/></trigger>'),
        (BLOCK, BLOCK + '\n\n<trigger type="email" if-field="stage" in="a,b"><ref id="n"/></trigger>\n'),
    ],
)
def test_a_ref_joins_the_block_that_fires_alike(before, after):
    before, after = (
        text.format('<trigger type="Email" in="b, a" if-field="stage">') for text in (before, after)
    )
    assert with_ref(before, Trigger("email", if_field="stage", only_in=("a", "b")), "n") == after


def test_a_backtick_in_a_new_ref_closes_no_earlier_one():
    assert ids(with_ref(f"A stray ` {BLOCK}", Trigger("email"), "b`")) == [["a", "b`"]]


PIECES = [BLOCK, '<trigger type="any"/>', "<context>", "</context>", '<ref id="b"/>', "<trigger ", "type="]
PIECES += ["`", "```", "~~~", "<!--", "-->", "\n", "\r\n", "\n\n", "  ", "> ", "words", '"', "\ufeff", "\\"]
scraps = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
words = st.text("ab&<>\"'“’`;# é", min_size=1).map(str.strip).filter(bool)
options = st.lists(words, min_size=1, max_size=3).map(tuple)
triggers = st.one_of(
    st.builds(Trigger, st.sampled_from(["any", "email"])),
    st.builds(Trigger, st.just("note"), if_field=st.just("stage"), not_in=options),
    st.builds(Trigger, st.just("field-change"), field=st.just("stage"), to=options),
    st.just(Trigger("cron", schedule="0 7 * * 1", timezone="Asia/Tokyo", scope="seller")),
    st.just(Trigger("before-meeting", minutes=5)),
)


@seeded
@given(scraps, triggers, words.map("new {}".format))
def test_any_text_is_refused_by_line_or_takes_a_ref_and_gives_it_back(text, trigger, ref):
    try:
        before = ids(text)
    except Invalid as refusal:
        assert re.match(r"Line \d+: ", refusal.message)
        return
    assert without_refs(text, lambda _: False) == text
    assert rename_refs(rename_refs(text, str.upper), str.lower) == text
    added = with_ref(text, trigger, ref)
    (holder,) = (t for t in parse_script(added).triggers if ref in [r.id for r in t.refs])
    assert replace(holder, refs=(), line=0) == trigger
    assert with_ref(added, trigger, ref) == added
    assert ids(without_refs(added, ref.__eq__)) in (before, [*before, []])


@seeded
@given(
    st.lists(
        st.sampled_from(["0", "5", "*", "*/0", "5-1", "L", "1#9", "15W", "?", "fri", "-", "²"]), max_size=6
    )
)
def test_any_schedule_is_kept_or_refused(parts):
    schedule = " ".join(["0", *parts])
    try:
        assert (
            parse_script(f'<trigger type="cron" schedule="{schedule}"/>').triggers[0].schedule
            == schedule.lower()
        )
    except Invalid as refusal:
        assert schedule in refusal.message
