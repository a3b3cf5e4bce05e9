"""The local engine's side of the agent loop."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

from app.checks import CheckResult, Level
from app.engines.local import INFO
from app.engines.local.answers import best_passages
from app.engines.local.plan import Call, plan
from app.engines.local.survey import FieldSurvey
from app.engines.protocol import AgentSkipped, Charging, EngineRequest
from domain.agents.briefing import Briefing
from domain.agents.questions import AnswerPart, Question
from domain.runs.runs import Reply, ToolCall

INLINE_CHARACTERS = 10_000  # a timeline up to this size is read in less time than a request takes


class LocalEngine:
    info = INFO

    def __init__(self) -> None:
        # Its own threads, so that a long deal never holds up the default executor's other users.
        self._executor = ThreadPoolExecutor(2, thread_name_prefix="local-engine")

    async def reply(self, request: EngineRequest) -> Reply:
        briefing = request.briefing
        if not isinstance(briefing, Briefing):
            raise AgentSkipped(
                f"{briefing.agent.name} needs a model: the local engine reads only one deal's fields."
            )
        calls: list[Call]
        if request.turns:  # it would only come to the same answer again
            calls = [("finish", {"summary": "Kept the writes that were accepted."})]
        elif not any(field.cues for field in briefing.playbook.writable_by(briefing.agent)):
            raise AgentSkipped(f"{briefing.agent.name} needs a model: it owns no field with cues to go on.")
        elif briefing.batch.piece:  # only a model needs a long event in pieces
            calls = [("finish", {"summary": "The whole event was read with its first piece."})]
        elif _is_short(briefing):
            calls = _calls(briefing)
        else:
            calls = await asyncio.get_running_loop().run_in_executor(self._executor, _calls, briefing)
        turn = len(request.turns)
        return Reply(tuple(ToolCall(f"local_{turn}_{n}", *call) for n, call in enumerate(calls)))

    async def answer(
        self, question: Question, timeline_tokens: int, charging: Charging
    ) -> AsyncGenerator[AnswerPart, None]:
        for part in await asyncio.get_running_loop().run_in_executor(self._executor, best_passages, question):
            yield part

    async def check(self, models: Mapping[str, Sequence[str]]) -> AsyncIterator[CheckResult]:
        remedy = "For Claude, set DEALWRIGHT_ENGINE=anthropic and ANTHROPIC_API_KEY."
        yield CheckResult(Level.OK, "The engine is local: it sends nothing anywhere.", remedy)

    async def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _calls(briefing: Briefing) -> list[Call]:
    return plan(FieldSurvey(briefing))


def _is_short(briefing: Briefing) -> bool:
    sizes = (len(passage.text) for event in briefing.timeline for passage in event.passages)
    return all(size <= INLINE_CHARACTERS for size in accumulate(sizes))
