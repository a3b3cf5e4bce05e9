"""The local engine's side of the agent loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from app.agents.engine import Request, Skipped
from app.agents.local.plan import Call, plan
from app.agents.local.survey import Survey
from domain.agent.briefing import Briefing
from domain.running.runs import Reply, ToolCall
from domain.workspace.writers import EngineName

INLINE_CHARACTERS = 10_000  # a timeline up to this size is read in less time than a request takes


class LocalEngine:
    name = EngineName.LOCAL

    def __init__(self) -> None:
        # Its own threads, so that a long deal never holds up the default executor's other users.
        self._executor = ThreadPoolExecutor(2, thread_name_prefix="local-engine")

    async def reply(self, request: Request) -> Reply:
        briefing = request.briefing
        if not isinstance(briefing, Briefing):
            raise Skipped(
                f"{briefing.agent.name} needs a model: the local engine reads only one deal's fields."
            )
        calls: list[Call]
        if request.turns:  # it would only come to the same answer again
            calls = [("finish", {"summary": "Kept the writes that were accepted."})]
        elif not any(field.cues for field in briefing.playbook.writable_by(briefing.agent)):
            raise Skipped(f"{briefing.agent.name} needs a model: it owns no field with cues to go on.")
        elif _is_short(briefing):
            calls = _calls(briefing)
        else:
            calls = await asyncio.get_running_loop().run_in_executor(self._executor, _calls, briefing)
        turn = len(request.turns)
        return Reply(tuple(ToolCall(f"local_{turn}_{n}", *call) for n, call in enumerate(calls)))

    async def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _calls(briefing: Briefing) -> list[Call]:
    return plan(Survey(briefing))


def _is_short(briefing: Briefing) -> bool:
    size = 0
    for event in briefing.timeline:
        size += sum(len(passage.text) for passage in event.passages)
        if size > INLINE_CHARACTERS:
            return False
    return True
