"""What an agent knows about a deal when it starts."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from domain.deals import DealState
from domain.events import Event
from domain.people import User, Workspace
from domain.playbooks import Agent, Playbook


@dataclass(frozen=True, slots=True)
class Briefing:
    workspace: Workspace
    playbook: Playbook
    agent: Agent
    seller: User | None
    state: DealState
    timeline: tuple[Event, ...]  # whole, oldest first
    after: int  # events with a higher number are new to this agent
    now: datetime
    notes: tuple[str, ...] = ()  # why it runs, when not for new events

    @property
    def new_events(self) -> list[Event]:
        return [event for event in self.timeline if event.number > self.after]

    @property
    def today(self) -> date:
        return self.now.astimezone(ZoneInfo(self.workspace.timezone)).date()
