"""The engine, through the real SDK, against the test server."""

import asyncio
import json
import logging
import os
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from pydantic import SecretStr

from app.agents.tools import SCHEMAS, action_of
from app.checks import Level
from app.engines.anthropic.engine import AnthropicEngine
from app.engines.protocol import AccountFault, EngineFailed, EngineRequest, EngineUnavailable
from app.settings import Provider, Settings
from domain.agents.actions import Malformed
from domain.common.text import estimate_tokens
from domain.runs.runs import Prompt, ToolResult, Turn
from tests.model_server import (
    NO_CREDIT,
    OVERLOADED,
    SPEND_LIMIT,
    Call,
    Drop,
    EndEarly,
    Garble,
    Hangup,
    HttpError,
    ModelServer,
    PingForever,
    Say,
    Stall,
    Stop,
    StreamError,
    call,
    in_order,
)
from tests.support.engines import engine_settings

EMAILS = tuple(f"Email {n}. " + "Our budget is 40,000 €. " * 100 for n in range(5))
PROMPT = Prompt("You keep deals current. " * 100, EMAILS[:3], '<agent_document name="scout">Look.')
GOOD = [call("finish", summary="The good one.")]
BAD = [call("write_document", name="overview", content="Must never be run. " * 5)]


@pytest.fixture
async def make_engine(model):
    made = []

    def make(quick_retries=3, stall_seconds=None, deadline_seconds=None, **settings):
        settings = engine_settings(model, **settings)
        made.append(AnthropicEngine(settings, quick_retries, stall_seconds, deadline_seconds))
        return made[-1]

    yield make
    for engine in made:
        await engine.close()


@pytest.fixture
def engine(make_engine):
    return make_engine()


def request(prompt=PROMPT, turns=(), model="sonnet", max_tokens=2000):
    return EngineRequest(None, prompt, model, SCHEMAS, turns, max_tokens)


async def levels(engine, *models):
    return [result.level async for result in engine.check({name: ["a test"] for name in models})]


def answered(reply, text="Done.", refused=False):
    """The turn as it comes back from storage."""
    stored = replace(reply, blocks=tuple(json.loads(json.dumps(reply.blocks, sort_keys=True))))
    return Turn(
        "run", 0, datetime.now(UTC), stored, tuple(ToolResult(c.id, text, refused) for c in reply.calls)
    )


async def test_a_reply_has_its_calls_text_and_cost(model, engine):
    model.delta_characters = 3
    updates = [{"key": "pain", "value": 'Zoë said "no" 🙂\n', "signal": None}]
    model.script = lambda _: [Say("Here goes."), call("update_fields", updates=updates), Call("finish", "")]
    reply = await engine.reply(request())
    assert [(c.name, c.input) for c in reply.calls] == [
        ("update_fields", {"updates": updates}),
        ("finish", {}),
    ]
    assert reply.text == "Here goes."
    [seen] = model.requests
    assert (seen.agent, seen.turn, seen.body["model"]) == ("scout", 0, "claude-sonnet-5-6")
    assert reply.usage == replace(seen.usage, cost_usd=pytest.approx(seen.usage.cost_usd))


async def test_later_turns_send_the_history_back_unchanged(model, engine):
    model.script = lambda _: [Say("Thinking aloud."), call("search_timeline", query="budget"), *GOOD]
    turns = [answered(await engine.reply(request()), "Not yours.", refused=True)]
    turns.append(answered(await engine.reply(request(turns=turns))))
    await engine.reply(request(turns=turns))
    assert [r.results for r in model.requests] == [[], [("Not yours.", True)] * 2, [("Done.", False)] * 2]
    assert model.requests[2].body["messages"][1]["content"][0]["type"] == "thinking"


async def test_nothing_blank_is_sent(model, engine):
    model.script = lambda _: [Say("\n"), *GOOD]
    prompt = Prompt("", ("", " \n"), "Look.")
    first = await engine.reply(request(prompt))
    await engine.reply(request(prompt, [answered(first, "")]))
    assert model.requests[1].text == "Look.\n(empty)"


async def test_an_answer_without_calls_is_a_reply(model, engine):
    model.script = lambda _: [Say("Nothing\x00 to do.")]
    reply = await engine.reply(request())
    assert (reply.calls, reply.text) == ((), "Nothing\ufffd to do.")


@pytest.mark.parametrize(
    "bad",
    [
        call("send_email", to="a@b.example"),
        call("create_task", description=7),
        Call("finish", '{"summary": "cut'),
        Call("finish", "[1]"),
        Call("finish", '{"summary": "\\ud800"}'),
        Call("finish", '{"summary": NaN}'),
        Call("finish", "[" * 3000),
    ],
    ids=lambda bad: bad.input_json[:20],
)
async def test_a_bad_call_can_be_answered(model, engine, bad):
    model.script = in_order([bad], GOOD)
    first = await engine.reply(request())
    assert isinstance(action_of(first.calls[0]), Malformed)
    second = await engine.reply(request(turns=[answered(first, "Bad input.", refused=True)]))
    assert second.calls[0].name == "finish"


async def test_agents_share_the_timeline_and_pay_no_premium_on_a_brief(engine):
    first = (await engine.reply(request())).usage
    second = (await engine.reply(request(replace(PROMPT, brief="Another agent.")))).usage
    assert (first.cache_read_tokens, first.input_tokens) == (0, estimate_tokens(PROMPT.brief))
    assert (second.cache_read_tokens, second.cache_write_tokens) == (first.cache_write_tokens, 0)


@pytest.mark.parametrize(
    ("timeline", "written"),
    [
        (EMAILS, EMAILS[3:]),
        ((*EMAILS[:2], EMAILS[2] + EMAILS[3]), [EMAILS[2] + EMAILS[3]]),
        (EMAILS[4:], EMAILS[4:]),
    ],
    ids=["new blocks", "the last block grew", "another deal"],
)
async def test_the_next_request_writes_only_what_is_new(engine, timeline, written):
    await engine.reply(request())
    usage = (await engine.reply(request(replace(PROMPT, timeline=timeline)))).usage
    assert usage.cache_write_tokens == sum(map(estimate_tokens, written))


async def test_a_third_turn_reads_the_second_from_the_cache(engine):
    turns = [answered(await engine.reply(request()))]
    second = await engine.reply(request(turns=turns))
    third = await engine.reply(request(turns=[*turns, answered(second)]))
    assert third.usage.cache_read_tokens == second.usage.cache_read_tokens + second.usage.cache_write_tokens
    assert second.usage.input_tokens == 0


PASSING = [
    *(HttpError(status) for status in (408, 409, 429, 500, 502, 503, 504, 529)),
    HttpError(429, retry_after="soon"),
    HttpError(429, retry_after="nan"),
    Hangup(),
    StreamError(BAD),
    Drop(BAD),
    EndEarly(BAD),
    Garble(BAD),
    Garble(BAD, b'{"type": "content_block_delta"}'),
    Garble(BAD, b"\xff"),
]
MALFORMED = [Stop("schema_enforcement_failed", BAD), Stop("end_turn", BAD)]


def label(fault):
    return f"{type(fault).__name__} {getattr(fault, 'status', getattr(fault, 'reason', ''))}"


@pytest.mark.parametrize("fault", [*PASSING, *MALFORMED, Stop("max_tokens", BAD)], ids=label)
async def test_a_passing_fault_is_discarded_paid_for_and_retried(model, engine, fault):
    model.script = in_order(fault, GOOD)
    reply = await engine.reply(request())
    assert [c.input for c in reply.calls] == [{"summary": "The good one."}]
    assert len(model.requests) == 2
    # The output of a broken stream can only be estimated.
    output, cost = (
        pytest.approx(model.usage.output_tokens, abs=5),
        pytest.approx(model.usage.cost_usd, rel=0.02),
    )
    assert reply.usage == replace(model.usage, output_tokens=output, cost_usd=cost)


@pytest.mark.parametrize(
    ("fault", "outcome"),
    [(fault, EngineUnavailable) for fault in PASSING] + [(fault, EngineFailed) for fault in MALFORMED],
    ids=label,
)
async def test_retries_run_out(model, engine, fault, outcome):
    model.script = lambda _: fault
    with pytest.raises(outcome) as raised:
        await engine.reply(request())
    assert len(model.requests) == 4
    assert raised.value.usage.input_tokens == model.usage.input_tokens


async def test_a_stalled_stream_is_retried(model, make_engine):
    model.script = in_order(Stall(BAD), GOOD)
    reply = await make_engine(stall_seconds=0.3, quick_retries=10).reply(request())
    assert [c.name for c in reply.calls] == ["finish"]


async def test_a_stream_of_pings_meets_the_deadline(model, make_engine):
    model.script = lambda _: PingForever()
    with pytest.raises(EngineUnavailable, match=r"within 0\.3 seconds"):
        await make_engine(deadline_seconds=0.3).reply(request())
    assert len(model.requests) <= 1


async def test_a_server_that_is_down_is_an_outage(make_engine):
    with ModelServer() as gone:
        engine = make_engine(anthropic_base_url=gone.url)
        await engine.reply(request())
    with pytest.raises(EngineUnavailable, match="connection"):
        await engine.reply(request())


@pytest.mark.parametrize(
    ("fault", "attempts", "retry_after"),
    [
        (HttpError(429, retry_after=3600), 1, 3600),
        (HttpError(529, retry_after=0.01), 4, 0.01),
        (HttpError(429, headers={"retry-after-ms": 60_000}), 1, 60),
        (OVERLOADED, 4, None),
    ],
)
async def test_a_long_wait_is_left_to_the_queue(model, engine, fault, attempts, retry_after):
    model.script = lambda _: fault
    with pytest.raises(EngineUnavailable) as raised:
        await engine.reply(request())
    assert (len(model.requests), raised.value.retry_after) == (attempts, retry_after)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (NO_CREDIT, "Add credit"),
        (SPEND_LIMIT, "enforced_spend_limit_reached"),
        (HttpError(400, "You have reached your specified workspace API usage limits."), "spending limit"),
        (HttpError(401), "API key"),
        (HttpError(402), "billing"),
        (HttpError(403), "permission_error"),
        (HttpError(404), "model's name"),
        (HttpError(307, headers={"location": "/v1/messages"}), "Redirects"),
        (HttpError(200), "not the Messages API"),
    ],
)
async def test_a_fault_of_the_account_is_told_apart_and_not_retried(model, engine, fault, cause):
    model.script = lambda _: fault
    with pytest.raises(AccountFault, match=cause):
        await engine.reply(request())
    assert len(model.requests) == 1


async def test_a_key_that_spans_workspaces_needs_the_setting(model, engine, make_engine):
    model.workspace_id = "wrkspc_1"
    with pytest.raises(AccountFault, match="ANTHROPIC_WORKSPACE_ID"):
        await engine.reply(request())
    engine = make_engine(anthropic_workspace_id="wrkspc_1")
    assert (await engine.reply(request())).calls
    assert await levels(engine, "sonnet") == [Level.OK] * 2


@pytest.mark.parametrize(
    ("provider", "path"),
    [(Provider.BEDROCK, "/bedrock"), (Provider.VERTEX, "/vertex/v1"), (Provider.FOUNDRY, "/foundry")],
)
async def test_each_cloud_is_reached_through_its_own_client(model, make_engine, provider, path):
    def on_cloud(key):
        return make_engine(
            key="for-anthropic-alone",
            provider=provider,
            provider_key=SecretStr(key),  # so that no chain of credentials is searched
            provider_url=model.url + path,
            provider_region="eu",
            provider_project="sales",
        )

    engine = on_cloud(model.api_key)
    first = await engine.reply(request())
    second = await engine.reply(request(turns=[answered(first)]))
    assert second.calls[0].name == "finish" and second.usage.cache_read_tokens
    assert first.usage.cost_usd == pytest.approx(model.requests[0].usage.cost_usd)
    assert "for-anthropic-alone" not in str(model.requests[0].headers)
    assert await levels(engine, "sonnet", "claude-none") == [Level.OK, Level.FAULT, Level.WARNING]
    with pytest.raises(AccountFault, match="401"):
        await on_cloud("wrong").reply(request())


async def test_a_self_hosted_model_answers_to_every_name_for_nothing(model, make_engine):
    model.models = {"in-house": {}}
    engine = make_engine(self_hosted_model="in-house")
    assert (await engine.reply(request(model="opus"))).usage.cost_usd == 0
    assert await levels(engine, "sonnet", "haiku") == [Level.OK]
    assert await levels(make_engine(self_hosted_model="typo"), "sonnet") == [Level.WARNING]


async def test_a_self_hosted_model_may_be_slow_to_begin(model, make_engine, monkeypatch):
    async def slow(_):
        await asyncio.sleep(0.3)
        return GOOD

    monkeypatch.setattr("app.engines.anthropic.engine._STALL_SECONDS", 0.05)
    model.script, model.models["in-house"] = slow, {}
    with pytest.raises(EngineUnavailable, match="timeout"):
        await make_engine(quick_retries=0).reply(request())
    assert (await make_engine(quick_retries=0, self_hosted_model="in-house").reply(request())).calls


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (HttpError(400, "This model needs data retention."), "400.*needs data retention"),
        (HttpError(413), "too large"),
        (Stop("refusal", BAD), "declined"),
        (Stop("model_context_window_exceeded", BAD), "context window"),
        (Stop("sunspots", BAD), "unknown reason.*sunspots"),
    ],
)
async def test_a_permanent_fault_fails_at_once_with_its_cause(model, engine, fault, cause):
    model.script = lambda _: fault
    with pytest.raises(EngineFailed, match=cause) as raised:
        await engine.reply(request())
    assert len(model.requests) == 1
    assert raised.value.usage.cost_usd == pytest.approx(model.usage.cost_usd)


async def test_thinking_is_paid_for_and_takes_room(model, engine):
    model.thinking_tokens = 150
    reply = await engine.reply(request(max_tokens=100))
    assert [r.body["max_tokens"] for r in model.requests] == [100, 400]
    assert reply.usage.output_tokens == model.usage.output_tokens > 100 + 150


async def test_a_cut_reply_gets_more_room_once(model, engine):
    model.script = lambda _: [call("write_document", name="overview", content="word " * 200)]
    assert (await engine.reply(request(max_tokens=100))).calls[0].input["content"] == "word " * 200
    with pytest.raises(EngineFailed, match="output tokens"):
        await engine.reply(request(max_tokens=10))
    assert [r.body["max_tokens"] for r in model.requests] == [100, 400, 10, 40]


@pytest.mark.parametrize("echo", ["Our budget is 40,000", ModelServer.api_key])
async def test_errors_and_logs_hold_no_customer_text_or_key(model, engine, caplog, echo):
    caplog.set_level(logging.DEBUG)
    model.script = lambda _: HttpError(400, f"Cannot accept '{echo}'")
    with pytest.raises(EngineFailed, match="invalid_request_error") as raised:
        await engine.reply(request())
    assert echo not in f"{raised.value} {raised.value.__context__} {caplog.text}"


async def test_calls_are_capped_and_a_cancelled_one_frees_its_slot(model, make_engine):
    engine, gate = make_engine(model_concurrency=2), model.gate()

    async def held(_):
        await gate.wait()
        return GOOD

    model.script = held
    calls = [asyncio.create_task(engine.reply(request())) for _ in range(8)]
    await gate.reached(2)
    calls[0].cancel()
    await gate.reached(3)
    gate.open()
    await asyncio.gather(*calls[1:])
    assert (len(model.requests), model.most_at_once) == (8, 3)  # the server still held the cancelled one


async def test_text_is_streamed_and_never_repeated(model, engine):
    answer, pieces = "The budget is forty thousand euros, as the buyer wrote in May.", []
    model.script = in_order(OVERLOADED, [Say(answer)], Drop([Say(answer)]), [Say(answer)])
    reply = await engine.ask(PROMPT, model="haiku", max_tokens=100, on_text=pieces.append)
    assert len(pieces) > 1
    assert "".join(pieces) == reply.text == answer
    pieces.clear()
    with pytest.raises(EngineUnavailable):
        await engine.ask(PROMPT, model="haiku", max_tokens=100, on_text=pieces.append)
    assert "".join(pieces) == answer[: len(answer) // 2]


async def test_the_environment_is_ignored(model, make_engine, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "other")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "other")
    monkeypatch.setenv("ANTHROPIC_PROFILE", "other")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"{model.url}/other")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "Authorization: Bearer other\nX-Extra: other")
    await make_engine().reply(request())
    assert not any("other" in value for value in model.requests[0].headers.values())


async def test_an_unpriced_model_has_an_unknown_cost(model, engine):
    model.models["in-house"] = {}
    assert (await engine.reply(request(model="in-house"))).usage.cost_usd is None


@pytest.mark.live
@pytest.mark.skipif(not os.environ.get("DEALWRIGHT_LIVE_TEST_KEY"), reason="needs DEALWRIGHT_LIVE_TEST_KEY")
async def test_two_turns_with_the_real_api():
    key = SecretStr(os.environ["DEALWRIGHT_LIVE_TEST_KEY"])
    engine = AnthropicEngine(Settings.model_construct(anthropic_api_key=key))
    prompt = replace(PROMPT, brief="Call search_timeline for 'budget' alone. After its result, call finish.")
    try:
        assert Level.FAULT not in await levels(engine, "sonnet")
        first = await engine.reply(request(prompt))
        assert first.calls[0].name == "search_timeline"
        second = await engine.reply(request(prompt, [answered(first, "The budget is 40,000 €.")]))
        assert second.usage.cache_read_tokens > 0
        assert second.usage.cost_usd > 0
    finally:
        await engine.close()
