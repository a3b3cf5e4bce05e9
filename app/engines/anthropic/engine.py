"""The engine that asks Claude, or any server that speaks the Messages API. Slow to import."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from json import JSONDecodeError

import anthropic
import httpx2
import msgspec
from anthropic.types import ModelInfo

from app.agents.question_prompt import build_question_prompt
from app.checks import CheckResult, Level
from app.engines.anthropic import INFO
from app.engines.anthropic.checks import check_models
from app.engines.anthropic.faults import NOT_THE_API, Fault, fault_of_error, fault_of_message, outage
from app.engines.anthropic.messages import Json, Message, Unreadable, conversation
from app.engines.models import resolve_model
from app.engines.protocol import (
    Charging,
    EngineError,
    EngineFailed,
    EngineRequest,
    EngineUnavailable,
    OverBudget,
    Queueing,
    uncharged,
)
from domain.agents.questions import Question
from domain.runs.runs import Prompt, Reply, Turn, Usage

_ANSWER_TOKENS = 4_000
_SILENT_SECONDS = 1
_ANTHROPIC_URL = "https://api.anthropic.com"
_CONNECT_SECONDS = 10
_LONGEST_QUICK_WAIT_SECONDS = 10  # a longer wait is spent in the queue, not in a worker's slot
_MOST_OUTPUT_TOKENS = 128_000

# The SDK's debug log holds whole prompts, so it stays off unless it is asked for by name.
if not logging.getLogger("anthropic").level:
    logging.getLogger("anthropic").setLevel(logging.WARNING)


class AnthropicEngine:
    info = INFO

    def __init__(
        self,
        api_key: str,
        base_url: str | None,
        aliases: Mapping[str, str],
        concurrency: int,
        quick_retries: int = 3,
        first_backoff_seconds: float = 0.5,
        stall_seconds: float = 120,
        deadline_seconds: float = 600,
    ) -> None:
        """Sets up the client and its time limits.

        `stall_seconds` bounds a silence. `deadline_seconds` bounds all attempts at one reply together, since
        a stream can ping for ever; time spent waiting for a slot does not count.
        """
        self._aliases = aliases
        self._slots = asyncio.Semaphore(concurrency)
        self._quick_retries = quick_retries
        self._first_backoff_seconds = first_backoff_seconds
        self._deadline_seconds = deadline_seconds
        self._client = anthropic.AsyncAnthropic(
            api_key=api_key,
            base_url=base_url or _ANTHROPIC_URL,
            max_retries=0,
            timeout=httpx2.Timeout(stall_seconds, connect=min(stall_seconds, _CONNECT_SECONDS)),
            open_telemetry=False,
            http_client=anthropic.DefaultAsyncHttpxClient(
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=concurrency),
                follow_redirects=False,  # customers' mail goes to the configured address and no other
            ),
        )
        # The SDK always fills these from ANTHROPIC_CUSTOM_HEADERS, which could replace the key.
        self._client._custom_headers = {}

    async def reply(self, request: EngineRequest) -> Reply:
        return await self.ask(
            request.prompt,
            model=request.model,
            max_tokens=request.max_tokens,
            tools=request.tools,
            turns=request.turns,
            charging=request.charging,
            queueing=request.queueing,
        )

    async def answer(
        self, question: Question, timeline_tokens: int, charging: Charging
    ) -> AsyncGenerator[str, None]:
        pieces: asyncio.Queue[str | None] = asyncio.Queue()
        call = asyncio.create_task(
            self.ask(
                await asyncio.to_thread(build_question_prompt, question, timeline_tokens),
                model=question.workspace.default_model,
                max_tokens=_ANSWER_TOKENS,
                on_text=pieces.put_nowait,
                charging=charging,
            )
        )
        call.add_done_callback(lambda _: pieces.put_nowait(None))
        try:
            while (piece := await _next_piece(pieces)) is not None:
                yield piece
            await call
        finally:
            call.cancel()

    async def check(self, models: Mapping[str, Sequence[str]]) -> AsyncIterator[CheckResult]:
        try:
            listed = await self.list_models()
        except EngineError as error:
            yield CheckResult(
                Level.FAULT, str(error), "Check ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL and the network."
            )
            return
        yield CheckResult(Level.OK, "The engine is anthropic, and the API accepts its key.")
        for result in check_models(models, listed, self._aliases):
            yield result

    async def ask(
        self,
        prompt: Prompt,
        *,
        model: str,
        max_tokens: int,
        tools: Sequence[Json] = (),
        turns: Sequence[Turn] = (),
        on_text: Callable[[str], None] | None = None,
        charging: Charging = uncharged,
        queueing: Queueing = nullcontext,
    ) -> Reply:
        """Returns one complete reply, whose usage includes that of discarded attempts.

        `on_text` gets the text as it comes. Shown text cannot be taken back, so a fault after the first piece
        is raised, not retried.
        """
        model_id = resolve_model(model, self._aliases)
        body = {"model": model_id, "max_tokens": max_tokens, "stream": True}
        body |= conversation(prompt, tools, turns)
        roomier = min(4 * max_tokens, _MOST_OUTPUT_TOKENS)
        spent, retries, seconds_left = Usage(), 0, self._deadline_seconds
        while True:
            message = Message(model_id, on_text)
            content = msgspec.json.encode(body)
            try:
                # The slot comes first, so that calls that wait for one hold none of the budget.
                async with self._slot(queueing), charging(model_id, len(content), max_tokens, message.usage):
                    started = time.monotonic()
                    fault = await self._attempt(body, content, message, seconds_left)
                    seconds_left -= time.monotonic() - started
            except OverBudget as error:
                error.usage = spent
                raise
            spent += message.usage()
            if fault is None:
                return message.reply(spent)
            if message.stop_reason == "max_tokens" and max_tokens < roomier and not message.shown:
                body["max_tokens"] = max_tokens = roomier
                continue
            wait = max(self._backoff(retries), fault.retry_after or 0)
            in_time = wait < seconds_left and (fault.retry_after or 0) <= _LONGEST_QUICK_WAIT_SECONDS
            if not (fault.retry and in_time and retries < self._quick_retries) or message.shown:
                raise _error(replace(fault, cause=f"{model_id}: {fault.cause}"), spent)
            await asyncio.sleep(wait)
            retries, seconds_left = retries + 1, seconds_left - wait

    @asynccontextmanager
    async def _slot(self, queueing: Queueing) -> AsyncIterator[None]:
        with queueing():
            await self._slots.acquire()
        try:
            yield
        finally:
            self._slots.release()

    async def _attempt(self, body: Json, content: bytes, message: Message, seconds: float) -> Fault | None:
        try:
            async with asyncio.timeout(seconds):
                # Bytes in and plain dicts out: `messages.create` copies the whole request and builds a
                # pydantic model of every delta.
                stream = await self._client.post(
                    "/v1/messages",
                    content=content,
                    cast_to=object,
                    stream=True,
                    stream_cls=anthropic.AsyncStream[object],
                )
                async with stream:
                    async for event in stream:
                        message.add(event)
        except anthropic.APIError as error:
            return fault_of_error(error, [body["messages"], body.get("system"), self._client.api_key])
        except TimeoutError:
            return outage(f"The model did not finish within {self._deadline_seconds:g} seconds.")
        except (Unreadable, JSONDecodeError, UnicodeDecodeError, httpx2.DecodingError):
            return outage("The model API sent a stream that could not be read.")
        if not message.begun and "event-stream" not in stream.response.headers.get("content-type", ""):
            return Fault(NOT_THE_API)
        return fault_of_message(message)

    def _backoff(self, retries: int) -> float:
        """Returns the seconds before a retry, with jitter so that calls that failed together return apart."""
        longest = min(self._first_backoff_seconds * 2.0**retries, _LONGEST_QUICK_WAIT_SECONDS)
        return longest * random.uniform(0.5, 1)

    async def list_models(self) -> list[ModelInfo]:
        """Lists the models that the key can use, each with its `lifecycle` and `retires_at`.

        It costs no tokens, and raises at the first fault, without retrying.
        """
        try:
            return [model async for model in self._client.models.list(limit=1000, timeout=_CONNECT_SECONDS)]
        except anthropic.APIError as error:
            raise _error(fault_of_error(error, self._client.api_key), Usage()) from None
        except (AttributeError, TypeError, ValueError):  # how the SDK meets a 200 that is no listing
            raise EngineFailed(NOT_THE_API) from None

    async def close(self) -> None:
        await self._client.close()


async def _next_piece(pieces: asyncio.Queue[str | None]) -> str | None:
    try:
        async with asyncio.timeout(_SILENT_SECONDS):
            return await pieces.get()
    except TimeoutError:
        return ""


def _error(fault: Fault, spent: Usage) -> EngineError:
    return (
        EngineUnavailable(fault.cause, spent, fault.retry_after)
        if fault.outage
        else EngineFailed(fault.cause, spent)
    )
