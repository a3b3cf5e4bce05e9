"""Times `dealwright import` of an invented HubSpot-style export into a new SQLite file, at two sizes.

Run from the project's root: python -m benchmarks.import_deals [DEALS]
It fails if a target is missed. Times are of the whole command, start-up included.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LEAST_DEALS_A_SECOND = 2_000
MOST_MEGABYTES = 300
MOST_SLOWDOWN = 1.3  # of the time per deal, at ten times the size

STAGES = ("Appointment Scheduled", "Qualified To Buy", "Contract Sent", "Closed Won", "Closed Lost")
HEADERS = "Record ID,Deal Name,Deal Stage,Amount,Close Date,Deal owner,Create Date,Associated Contact"


def write_deals(path: Path, count: int) -> None:
    chance = random.Random(1)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(HEADERS.split(","))
        for number in range(count):
            day = f"{chance.randint(1, 28):02}/{chance.randint(1, 12):02}"
            writer.writerow(
                [
                    f"{chance.randrange(10**6)}{number:08}",
                    f"Company {chance.randrange(10**6)} - New business",
                    chance.choice(STAGES),
                    f"{chance.uniform(1_000, 250_000):,.2f}",
                    f"{day}/2027 12:00",
                    "Sam Seller",
                    f"{day}/2026 09:30",
                    f"Buyer {number} (buyer@company{number}.example)",
                ]
            )


def dealwright(folder: Path, *arguments: str) -> tuple[str, float, float, float]:
    """Its output, the seconds on the clock and of the processor, and its peak memory in MB."""
    command = [sys.executable, "-m", "app", *arguments, "--database-url", f"sqlite:///{folder}/bench.db"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"dealwright {arguments[0]} failed: {output}")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return output, time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak


def measure(count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_deals(folder / "deals.csv", count)
        dealwright(folder, "init", "--workspace", "Bench", "--email", "sam.seller@seller.example")
        results = []
        for outcome in ("created", "unchanged"):
            output, seconds, processor, peak = dealwright(folder, "import", "--json", f"{folder}/deals.csv")
            assert json.loads(output)[outcome] == count, output
            print(
                f"{count:>9,} deals {outcome:<9} {seconds:6.1f} s {count / seconds:7,.0f} deals/s "
                f"({count / processor:,.0f} per processor second) {peak:4.0f} MB",
                flush=True,
            )
            results.append((count / seconds, peak))
    return results[0][0], max(peak for _, peak in results)


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    (rate, _), (large_rate, peak) = measure(count), measure(count * 10)
    if (
        min(rate, large_rate) < LEAST_DEALS_A_SECOND
        or rate / large_rate > MOST_SLOWDOWN
        or peak > MOST_MEGABYTES
    ):
        sys.exit(f"Missed a target: {LEAST_DEALS_A_SECOND:,} deals/s, linear time, {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
