"""Large texts and large numbers leave every page of the console working."""

import html
import re
import tracemalloc

import pytest

from app.console.differences import differences
from app.console.display import as_json
from app.console.prose import FormattingBudget, markdown
from tests.model_server import Say, call, replies
from tests.support.client import BUYER
from tests.test_console import visitor

TABLE = "| a | b | c | d |\n|-|-|-|-|\n" + "|1|2|3|4|\n" * 88_000
COSTLY = {
    "table": TABLE,
    "short rows": ("|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "x\n" * 200 + "\n") * 50,
    "short rows with carriage returns": "|a" * 250 + "|\r" + "|-" * 250 + "|\r" + "x\r" * 250,
    "paragraphs": "a\n\n" * 300_000,
    "nested lists": ("- " * 9 + "a\n\n") * 40_000,
    "nested quotes": (">" * 19 + "a\n\n") * 40_000,
    "links": "[a](https://a.example) " * 40_000,
    "references": f"[a]: https://a.example/{'x' * 100_000}\n\n" + "[a] " * 2_000,
    "emphasis": "*a* " * 200_000,
}


@pytest.mark.parametrize("kind", COSTLY)
def test_costly_markdown_takes_little_memory_and_is_shown_to_its_end(kind):
    text = COSTLY[kind] + "The <end>"
    tracemalloc.start()
    try:
        shown = markdown(text)
        changed = differences("Short.", text)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 40_000_000
    plain = html.unescape(re.search("<pre>(.*)</pre>$", shown, re.S)[1])
    assert plain.endswith("The <end>") and text.endswith(plain)
    assert changed[""][-1].endswith("The &lt;end&gt;</ins>")


def test_a_long_ordinary_document_is_formatted_whole():
    section = "## Risks\n\n" + "The buyer has not yet named a budget, and legal is slow. " * 20 + "\n\n"
    shown = markdown(section * 150 + "| a | b |\n|-|-|\n" + "| 1 | 2 |\n" * 200)
    assert (shown.count("<h3"), shown.count("<td>"), shown.count("<pre>")) == (150, 400, 0)


def test_the_documents_of_one_page_share_a_budget():
    budget = FormattingBudget()
    shown = [markdown("- item\n" * 2_000, budget) for _ in range(5)]
    assert ["<li>" in one for one in shown] == [True, True, False, False, False]
    assert all(one.count("item") == 2_000 for one in shown)


def test_deeply_nested_tool_input_is_not_swamped_by_indents():
    nested = [1] * 1_000
    for _ in range(200):
        nested = [nested]
    assert as_json(nested) == str(nested)
    assert as_json({"a": [1]}) == '{\n  "a": [\n    1\n  ]\n}'


async def test_a_huge_table_is_shown_whole_on_its_page_and_in_the_preview(team):
    document = await team.write_document("resources/prices.md", f"# Prices\n\n{TABLE}")
    async with visitor(await team.new_user("VIEWER")) as web:
        page = await web.get(f"/playbooks/{(await team.playbook())['id']}/documents/{document['id']}")
        preview = await web.post("/preview", files={"content": (None, f"# Prices\n\n{TABLE}")})
        too_large = await web.post("/preview", files={"content": (None, TABLE * 3)})
        unread = await web.post("/preview", data={"other": TABLE * 5})
    for shown in (page, preview):
        assert "Prices</h2>" in shown.text and f"<pre>{TABLE}</pre>" in shown.text
    assert too_large.status_code == unread.status_code == 413


async def test_a_timeline_of_huge_events_opens_and_so_does_each_event(team):
    deal = await team.new_deal()
    passages = [{"author": BUYER, "text": f"Line {n}."} for n in range(20_000)]
    for number in range(3):
        await team.do(
            "ingestEvent", dealId=deal, kind="CALENDAR", subject=f"Call {number}", passages=passages
        )
    async with visitor(team) as web:
        timeline = await web.get(f"/deals/{deal}/timeline")
        assert timeline.text.count("Line 0.") == 3
        source = await web.get(re.search(r'href="(/events/.*?)"', timeline.text)[1])
    assert "Line 19999." in source.text


async def test_a_time_in_the_last_hour_of_the_calendar_is_shown(team):
    await team.do("updateWorkspace", timezone="Asia/Tokyo")
    await team.do("createToken", name="For ever", expiresAt="9999-12-31T23:59:59Z")
    async with visitor(team) as web:
        page = await web.get(f"/playbooks/{(await team.playbook())['id']}/settings")
    assert "Dec 31, 9999" in page.text


async def test_a_long_answer_is_not_sent_again_for_every_sentence(claude_team, model):
    deal = await claude_team.new_deal()
    await claude_team.ingest(deal, kind="CALENDAR")
    answer = "It is so. " * 300
    model.delta_characters, model.script = 10, lambda _: [Say(answer)]
    async with visitor(claude_team) as web:
        stream = await web.post(
            f"/deals/{deal}/ask", data={"question": "Is it?"}, headers={"X-Enhanced": "1"}
        )
    updates = stream.text.strip().split("\n\n")
    assert 5 < len(updates) < 60 and answer.strip() in updates[-1]


@pytest.mark.parametrize(
    ("reported", "counted"),
    [(3 * 10**9, 3 * 10**9), (10**30, 10**10), (1e300, 10**10), (12.5, 13), (-5, 0), ("many", 0), ([1], 0)],
)
async def test_whatever_usage_a_model_reports_its_run_is_stored_and_shown(
    claude_team, model, monkeypatch, reported, counted
):
    names = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    usual_frame = replies.frame

    def frame(kind, **fields):
        if kind in ("message_start", "message_delta"):
            fields.get("message", fields)["usage"] = dict.fromkeys(names, reported)
        return usual_frame(kind, **fields)

    monkeypatch.setattr(replies, "frame", frame)
    model.script = lambda _: [call("finish", summary="Done")]
    await claude_team.write_document("PLAYBOOK.md", '<trigger type="any"><ref id="strategist"/></trigger>')
    deal = await claude_team.new_deal()
    await claude_team.ingest_and_watch(deal)

    selection = "runs { nodes { id status agentRuns { tokens { input cacheRead output } } } }"
    [run] = (await claude_team.deal(deal, selection))["runs"]["nodes"]
    tokens = run["agentRuns"][0]["tokens"]
    assert run["status"] == "SUCCEEDED"
    assert tokens["input"] == tokens["cacheRead"] == min(counted, 2**31 - 1)
    assert tokens["output"] > 0  # estimated, if the API gave no count
    [spent] = (await claude_team.query("{ spending(by: []) { inputTokens costUsd } }"))["spending"]
    assert spent["inputTokens"] == counted and spent["costUsd"] > 0
    async with visitor(claude_team) as web:
        settings = f"/playbooks/{(await claude_team.playbook())['id']}/settings"
        for path in (f"/runs/{run['id']}", "/runs", settings):
            assert (await web.get(path)).status_code == 200
