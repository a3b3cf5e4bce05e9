"""Times matching one mail to its deal, in workspaces of two sizes.

    .ci/with-postgres python -m benchmarks.matching [--deals 10000 100000]

Each mail goes through the service that `ingestEvent` calls, and is stored with its run queued.
"""

import argparse
import asyncio
import random
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median
from time import perf_counter

from app.settings import Settings
from app.wiring import application
from benchmarks.figures import table
from domain.people.people import Person
from domain.services.imports.imports import ImportFile, ImportOptions, import_files
from domain.services.timeline.events import ingest_event
from domain.services.workspaces.workspaces import create_workspace
from domain.timeline.events import EventKind, NewEvent, Passage
from tests.support.processes import POSTGRES, new_database

_MAILS = 200
_SELLER = Person("Sam Seller", "sam@seller.example")
_SENDERS = {
    "From a contact": "buyer@company{}.example",
    "From their colleague": "colleague@company{}.example",
    "From a stranger": "someone@elsewhere{}.example",
}


async def _medians(url: str, deals: int) -> list[float]:
    rows = "".join(f"{n},Deal {n},Company {n},Buyer Of{n} (buyer@company{n}.example)\n" for n in range(deals))
    table_file = ImportFile(
        "deals.csv", lambda: BytesIO(f"Record ID,Deal name,Account,Contact\n{rows}".encode())
    )
    async with application(Settings(_env_file=None, database_url=url)) as app:
        admin, _ = await create_workspace(app.ports, "Invented Ltd", _SELLER.email or "", _SELLER.name)
        assert (await import_files(app.ports, admin, [table_file], ImportOptions())).created == deals
        medians = []
        for name, address in _SENDERS.items():
            times = []
            for _ in range(_MAILS):
                author = Person(email=address.format(random.randrange(deals)))
                mail = NewEvent(
                    EventKind.EMAIL,
                    (Passage(author, "Hello."),),
                    (_SELLER,),
                    external_id=f"{random.random()}",
                )
                started = perf_counter()
                event = (await ingest_event(app.ports, admin, None, mail)).event
                times.append(1000 * (perf_counter() - started))
                assert event and bool(event.deal_id) == ("stranger" not in name)
            medians.append(median(times))
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, nargs="+", default=[10_000, 100_000])
    rows = {}
    for deals in parser.parse_args().deals:
        with tempfile.TemporaryDirectory() as folder, new_database(Path(folder)) as url:
            rows[f"{deals:,} deals"] = asyncio.run(_medians(url, deals))
    table(f"{'PostgreSQL' if POSTGRES else 'SQLite'}, median ms", _SENDERS, rows)


if __name__ == "__main__":
    main()
