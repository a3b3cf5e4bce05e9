"""Times every feature through each interface, and prints Markdown tables. A figure in bold misses its target.

    .ci/with-postgres python -m benchmarks [SECTION...]

It needs Linux, an idle machine and 5 GB of disk. Times are medians unless they say otherwise.
"""

import argparse
import asyncio
import tempfile
from importlib import import_module
from pathlib import Path
from time import perf_counter

from benchmarks.sites import seeded_sites
from tests.support.processes import POSTGRES

# In this order. `stalls` adds deals, and `mutations` leaves webhooks queued that no worker may then send.
SECTIONS = ("runs", "queries", "console", "commands", "stalls", "mutations")
DATABASES = ("sqlite", "postgresql")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"Of {', '.join(SECTIONS)}.")
    parser.add_argument("--deals", type=int, nargs=2, default=[2_000, 20_000], metavar=("FEW", "MANY"))
    parser.add_argument("--database", choices=DATABASES, help="By default, both.")
    arguments = parser.parse_args()
    databases = [arguments.database] if arguments.database else DATABASES
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"There is no section {unknown.pop()}. Choose from {', '.join(SECTIONS)}.")
    if "postgresql" in databases and not POSTGRES:
        parser.error("Run it under .ci/with-postgres, or with --database sqlite.")
    started = perf_counter()
    with (
        tempfile.TemporaryDirectory() as folder,
        seeded_sites(Path(folder), arguments.deals, databases) as sites,
    ):
        seeding = perf_counter() - started
        for section in SECTIONS:
            if section in (arguments.sections or SECTIONS):
                asyncio.run(import_module(f"benchmarks.{section}").measure(sites))
    print(f"\nIt took {perf_counter() - started:.0f} s, of which seeding took {seeding:.0f}.")


if __name__ == "__main__":
    main()
