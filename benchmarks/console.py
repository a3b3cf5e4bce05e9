"""The console's pages, as the server renders them. The browser's time is not counted."""

import random
from collections.abc import Sequence
from functools import partial

from benchmarks.figures import Line, growth_table, medians
from benchmarks.sites import Site, all_served

_PAGES = {
    "Runs": "/runs",
    "Deal overview": "/deals/{deal}",
    "Deal signals": "/deals/{deal}/signals",
    "Deal timeline": "/deals/{deal}/timeline",
    "Deal timeline, 1,000 events": "/deals/{long_deal}/timeline",
    "Field history": "/deals/{deal}/fields/amount",
    "Playbook": "/playbooks/{playbook}/overview",
    "Agent": "/agents/{agent}",
    "Settings": "/playbooks/{playbook}/settings",
    "Import and inbox": "/import",
}
_OF_ALL_DEALS = {"Pipeline": "/", "Pipeline, searched": "/?search=company+12", "Today": "/today"}


async def _visit(line: Line, site: Site, path: str, ids: dict[str, str]) -> float:
    return await line.page(
        path.format(deal=random.choice(site.deal_ids), long_deal=site.long_deal_ids[0], **ids)
    )


async def measure(sites: Sequence[Site]) -> None:
    async with all_served(sites) as clients:
        visits = []
        for site, client in zip(sites, clients, strict=True):
            ids = {"playbook": (await client.playbook())["id"], "agent": await client.agent_id("strategist")}
            visits.append(partial(_visit, Line(client), site, ids=ids))
        for title, pages in (
            ("Console page, ms", _PAGES),
            ("Console page that counts all deals, ms", _OF_ALL_DEALS),
        ):
            rows = {
                name: await medians([partial(visit, path) for visit in visits])
                for name, path in pages.items()
            }
            growth_table(title, sites, rows)
