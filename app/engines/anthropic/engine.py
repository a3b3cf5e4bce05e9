"""The engine that asks Claude, or any server that speaks the Messages API. Slow to import."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from functools import partial
from json import JSONDecodeError

import anthropic
import httpx2
import msgspec

from app.agents.question_prompt import build_question_prompt
from app.checks import CheckResult
from app.engines.anthropic import checks, info
from app.engines.anthropic.clients import key_of, make_client, provider_model_id
from app.engines.anthropic.faults import (
    NOT_THE_API,
    Fault,
    fault_of_error,
    fault_of_message,
    fault_of_signing_in,
    outage,
)
from app.engines.anthropic.messages import Json, Message, Unreadable, conversation
from app.engines.protocol import (
    AccountFault,
    Charging,
    EngineError,
    EngineFailed,
    EngineRequest,
    EngineUnavailable,
    OverBudget,
    Queueing,
    uncharged,
)
from app.settings import Provider, Settings
from domain.agents.questions import Question
from domain.common.threads import in_thread
from domain.playbooks.effort import Effort
from domain.runs.runs import Prompt, Reply, Turn, Usage

_ANSWER_TOKENS = 8_000  # thinking included
_SILENT_SECONDS = 1
_STALL_SECONDS = 120
_DEADLINE_SECONDS = 600
_LONGEST_QUICK_WAIT_SECONDS = 10  # a longer wait is spent in the queue, not in a worker's slot
_MOST_OUTPUT_TOKENS = 128_000

# The SDK's debug log holds whole prompts, so it stays off unless it is asked for by name.
if not logging.getLogger("anthropic").level:
    logging.getLogger("anthropic").setLevel(logging.WARNING)


class _NotSignedIn(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class AnthropicEngine:
    def __init__(
        self,
        settings: Settings,
        quick_retries: int = 3,
        stall_seconds: float | None = None,
        deadline_seconds: float | None = None,
    ) -> None:
        """Sets up the client and its time limits.

        `stall_seconds` bounds a silence. `deadline_seconds` bounds all attempts at one reply together, since
        a stream can ping for ever; time spent waiting for a slot does not count.
        """
        self.info = info(settings)
        self._settings, self._models = settings, settings.models
        self._slots = asyncio.Semaphore(settings.model_concurrency)
        self._quick_retries = quick_retries
        self._deadline_seconds = deadline_seconds or max(_DEADLINE_SECONDS, settings.limits.agent_seconds)
        # A self-hosted server may say nothing for as long as it reads the prompt.
        usual_stall = self._deadline_seconds if settings.self_hosted_model else _STALL_SECONDS
        self._client = make_client(settings, stall_seconds or usual_stall)

    async def reply(self, request: EngineRequest) -> Reply:
        return await self.ask(
            request.prompt,
            model=request.model,
            max_tokens=request.max_tokens,
            effort=request.effort,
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
                await in_thread(build_question_prompt, question, timeline_tokens),
                model=question.workspace.default_model,
                max_tokens=_ANSWER_TOKENS,
                effort=self.info.effort,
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
        for result in await checks.check(self._client, self._settings, models):
            yield result

    async def ask(
        self,
        prompt: Prompt,
        *,
        model: str,
        max_tokens: int,
        effort: Effort | None = None,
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
        model_id = self._models.resolve(model)
        body: Json = {
            "model": provider_model_id(self._settings.provider, model_id),
            "max_tokens": max_tokens,
            "stream": True,
        }
        if effort:
            body["output_config"] = {"effort": effort.value}
        body |= conversation(prompt, tools, turns)
        roomier = min(4 * max_tokens, _MOST_OUTPUT_TOKENS)
        spent, retries, seconds_left = Usage(), 0, self._deadline_seconds
        while True:
            message = Message(partial(self._models.price, model), on_text)
            content = msgspec.json.encode(body)
            try:
                # The slot comes first, so that calls that wait for one hold none of the budget.
                async with self._slot(queueing), charging(model, len(content), max_tokens, message.usage):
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
                stream = await self._send(body, content)
                async with stream:
                    async for event in stream:
                        message.add(event)
        except anthropic.APIError as error:
            return fault_of_error(error, [body["messages"], body.get("system"), key_of(self._settings)])
        except _NotSignedIn as error:
            return error.fault
        except TimeoutError:
            return outage(f"The model did not finish within {self._deadline_seconds:g} seconds.")
        except (Unreadable, JSONDecodeError, UnicodeDecodeError, httpx2.DecodingError):
            return outage("The model API sent a stream that could not be read.")
        if not message.begun and "event-stream" not in stream.response.headers.get("content-type", ""):
            return Fault(NOT_THE_API, account=True)
        return fault_of_message(message)

    async def _send(self, body: Json, content: bytes) -> anthropic.AsyncStream[object]:
        # Bytes in and plain dicts out: `messages.create` copies the whole request and builds a pydantic model
        # of every delta. Vertex's client needs the body itself, to move the model's id into the path.
        provider = self._settings.provider
        payload: Json = {"body": body} if provider is Provider.VERTEX else {"content": content}
        try:
            return await self._client.post(
                "/v1/messages",
                cast_to=object,
                stream=True,
                stream_cls=anthropic.AsyncStream[object],
                **payload,
            )
        except Exception as error:
            if isinstance(error, anthropic.APIError) or provider is Provider.ANTHROPIC:
                raise
            # Each cloud's library has exceptions of its own for credentials that it cannot find or renew.
            raise _NotSignedIn(fault_of_signing_in(error)) from None

    def _backoff(self, retries: int) -> float:
        """Returns the seconds before a retry, with jitter so that calls that failed together return apart."""
        longest = min(self._settings.model_backoff_seconds * 2.0**retries, _LONGEST_QUICK_WAIT_SECONDS)
        return longest * random.uniform(0.5, 1)

    async def close(self) -> None:
        await self._client.close()


async def _next_piece(pieces: asyncio.Queue[str | None]) -> str | None:
    try:
        async with asyncio.timeout(_SILENT_SECONDS):
            return await pieces.get()
    except TimeoutError:
        return ""


def _error(fault: Fault, spent: Usage) -> EngineError:
    if fault.account:
        return AccountFault(fault.cause, spent)
    if fault.outage:
        return EngineUnavailable(fault.cause, spent, fault.retry_after)
    return EngineFailed(fault.cause, spent)
