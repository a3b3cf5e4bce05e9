"""Times `dealwright import` of an invented mailbox into a new SQLite file, at two sizes.

Run from the project's root: python -m benchmarks.imports [MESSAGES]
It fails if a target is missed. Times are of the whole command, start-up included.
"""

import base64
import json
import random
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from benchmarks.import_deals import MOST_MEGABYTES, MOST_SLOWDOWN, dealwright

LEAST_MESSAGES_A_SECOND = 200
MOST_GROWTH = 1.3  # of the peak memory, at ten times the size
MESSAGES_A_DEAL = 20

SELLER = "Sam Seller <sam.seller@seller.example>"
WORDS = (
    "we",
    "budget",
    "review",
    "the",
    "contract",
    "next",
    "week",
    "pilot",
    "team",
    "needs",
    "approval",
    "of",
)


def body(chance: random.Random, name: str, recipient: str) -> str:
    """A reply with a signature and quoted history, as text and as HTML."""

    def lines(count: int) -> list[str]:
        return [" ".join(chance.choices(WORDS, k=12)).capitalize() + "." for _ in range(count)]

    own = [*lines(8), "", "Best regards,", name, "Head of Operations", "+1 312 555 0100"]
    intro, history = f"On Mon, 5 Jan 2026 at 09:00, {recipient} wrote:", lines(25)
    text = "\n".join([*own, "", intro, *(f"> {line}" for line in history)])
    html = f"<div>{'<br>'.join(own)}</div><blockquote>{'<br>'.join(history)}</blockquote>"
    return (
        "Content-Type: multipart/alternative; boundary=b\n\n"
        f"--b\nContent-Type: text/plain; charset=utf-8\n\n{text}\n"
        f"--b\nContent-Type: text/html; charset=utf-8\n\n{html}\n--b--\n"
    )


def write_mailbox(path: Path, count: int) -> None:
    """Of ten messages, one matches no deal and one has an attachment. Deals come in no order."""
    chance, now = random.Random(1), datetime.now(UTC)
    attachment = base64.encodebytes(chance.randbytes(30_000)).decode()
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            deal = chance.randrange(count // MESSAGES_A_DEAL)
            domain = f"stranger{number}" if number % 10 == 0 else f"company{deal}"
            people = [f"Dana Ruiz <buyer@{domain}.example>", SELLER]
            chance.shuffle(people)
            file.write(
                f"From nobody Mon Jan  5 09:00:00 2026\nFrom: {people[0]}\nTo: {people[1]}\n"
                f"Cc: colleague@{domain}.example\nSubject: Re: Proposal {deal}\nMIME-Version: 1.0\n"
                f"Date: {format_datetime(now - timedelta(minutes=5 * (count - number)))}\n"
                f"Message-ID: <{chance.getrandbits(96):x}@{domain}.example>\n"
            )
            content = body(chance, people[0].partition(" <")[0], people[1])
            if number % 10 == 5:
                content = (
                    f"Content-Type: multipart/mixed; boundary=m\n\n--m\n{content}--m\n"
                    "Content-Type: application/pdf; name=quote.pdf\nContent-Transfer-Encoding: base64\n\n"
                    f"{attachment}--m--\n"
                )
            file.write(content + "\n")


def measure(count: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = (
            f"{n},Company {n},proposal,buyer@company{n}.example\n" for n in range(count // MESSAGES_A_DEAL)
        )
        (folder / "deals.csv").write_text("ID,Deal name,Stage,Contacts\n" + "".join(rows))
        write_mailbox(folder / "mail.mbox", count)
        dealwright(folder, "init", "--workspace", "Bench", "--email", "sam.seller@seller.example")
        dealwright(folder, "import", f"{folder}/deals.csv")
        results = {}
        for label, flags, outcome, expected in (
            ("dry run", ["--dry-run"], "created", count - len(range(0, count, 10))),
            ("first", [], "created", count - len(range(0, count, 10))),
            ("again", [], "unchanged", count),
        ):
            output, seconds, processor, peak = dealwright(
                folder, "import", "--json", *flags, f"{folder}/mail.mbox"
            )
            assert json.loads(output)[outcome] == expected, output
            print(
                f"{count:>7,} messages {label:<7} {seconds:6.1f} s {count / seconds:6,.0f} messages/s "
                f"({count / processor:,.0f} per processor second) {peak:4.0f} MB",
                flush=True,
            )
            results[label] = count / seconds, peak
    return results["first"]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 5_000  # enough to fill SQLite's 32 MB cache
    (rate, peak), (large_rate, large_peak) = measure(count), measure(count * 10)
    slowest, slowdown, growth = min(rate, large_rate), rate / large_rate, large_peak / peak
    targets = {
        f"{slowest:,.0f} messages/s, under {LEAST_MESSAGES_A_SECOND}": slowest >= LEAST_MESSAGES_A_SECOND,
        f"{slowdown:.2f} times as long a message at ten times the size, over {MOST_SLOWDOWN}": (
            slowdown <= MOST_SLOWDOWN
        ),
        f"{large_peak:.0f} MB, over {MOST_MEGABYTES}": large_peak <= MOST_MEGABYTES,
        f"{growth:.2f} times the memory at ten times the size, over {MOST_GROWTH}": growth <= MOST_GROWTH,
    }
    if missed := [miss for miss, is_met in targets.items() if not is_met]:
        sys.exit("\n".join(f"Missed a target: {miss}." for miss in missed))


if __name__ == "__main__":
    main()
