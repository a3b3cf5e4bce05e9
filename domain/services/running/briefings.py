"""What an agent is told about a deal, in a run or in a preview."""

from domain.agent.briefing import Briefing
from domain.common.errors import found
from domain.deal.scene import Scene
from domain.playbook.playbooks import Agent
from domain.running import parts
from domain.running.parts import Part, Place
from domain.running.runs import Prompt
from domain.services.deal.scenes import scene_of, timeline_of
from domain.services.ports import Ports, Reader
from domain.workspace import access
from domain.workspace.people import Actor


def briefing_of(
    reader: Reader, scene: Scene, agent: Agent, part: Part, notes: tuple[str, ...] = ()
) -> Briefing:
    seller = reader.config.users.get(scene.state.deal.seller_id or "")
    timeline = parts.visible(scene.timeline, part)
    return Briefing(
        scene.workspace, scene.playbook, agent, seller, scene.state, timeline, part, reader.now, notes
    )


async def next_prompt(ports: Ports, actor: Actor, deal_id: str, agent_id: str) -> Prompt:
    """The first request that the agent would send if it started on the deal now."""
    async with ports.store.read(actor.workspace_id) as reader:
        state = found(await reader.deal_state(deal_id), "deal")
        access.readable_deal(actor, reader.config.workspace, state.deal)
        scene = scene_of(ports, reader, state, await timeline_of(reader, deal_id))
        agent = found(scene.playbook.agents.get(agent_id), "agent")
        stored = await reader.find(Place, deal_id=deal_id, agent_id=agent_id)
        place = next(iter(stored), Place(deal_id, agent_id))
        part = parts.next_part(
            scene.timeline, place, state.deal.last_event_number, ports.limits.timeline_tokens
        )
        return ports.build_prompt(briefing_of(reader, scene, agent, part))
