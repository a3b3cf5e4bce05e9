"""Waiting for runs, and giving a playbook agents and triggers of a test's own."""

from tests.support.client import eventually

RUN = """id status note background waits deal { id } user { id } causes { kind note depth }
  agentRuns { agentName status error }"""


async def runs_of(team, selection=RUN, first=30, **filter):
    """Oldest first."""
    query = f"query ($filter: RunFilter) {{ runs(first: {first}, filter: $filter) {{ nodes {{ {selection} }} }} }}"
    return (await team.query(query, filter=filter))["runs"]["nodes"][::-1]


async def settled(team, count=1, selection=RUN, **filter):
    """The runs, once there are at least so many and all have ended."""

    async def ended():
        runs = await runs_of(team, f"status {selection}", **filter)
        return len(runs) >= count and all(r["status"] not in ("QUEUED", "RUNNING") for r in runs) and runs

    return await eventually(ended)


async def add_agent(team, slug, *triggers):
    """Each trigger is given by its attributes. Returns the agent's id."""
    saved = await team.write_document(f"subagents/{slug}.md", "Look at the deal.")
    blocks = "".join(f'\n<trigger {trigger}><ref id="{slug}"/></trigger>\n' for trigger in triggers)
    await team.write_document("PLAYBOOK.md", lambda text: text + blocks)
    return saved["agent"]["id"]


def agents_in(run):
    return [(one["agentName"], one["status"]) for one in run["agentRuns"]]


async def stored(app, team, kind, **where):
    async with app.store.read(team.workspace_id) as reader:
        return await reader.finder(kind).find(**where)
