"""Compares what users could read with the truth."""

from collections import defaultdict
from dataclasses import dataclass, field

from tests.simulation.company import Human, Sale
from tests.simulation.happenings import Happening


@dataclass
class Verdict:
    """What became of one event, over all its copies."""

    happening: Happening
    matched: bool = False
    # Each wrong deal, with the server's reason for it.
    wrong: dict[Sale, str | None] = field(default_factory=dict)
    leaked_to: set[Human] = field(default_factory=set)

    def __str__(self):
        event = self.happening
        return (
            f"{event.mark} {event.kind}, {event.case}, {event.at:%Y-%m-%d}, {sorted(event.traits)}\n"
            f"  between {[event.shown[person] for person in event.people]}\n"
            f"  belongs to {event.sale}, is wrongly on {self.wrong}\n"
            f"  leaked to {sorted(user.name for user in self.leaked_to)}"
        )


def may_read(company, happening, waiting):
    """Returns the users who may read an event, while it waits or once it is on a deal."""
    if happening.blocked:
        return set()
    readers = {*happening.users, *happening.sent_in_by}
    if not any(user.active for user in happening.users):
        readers.add(company.admin)
    if happening.sale and not waiting:
        readers |= company.readers_of(happening.sale)
    return readers


def judge(story, sightings):
    verdicts = {happening: Verdict(happening) for happening in story.happenings}
    for seen in sightings:
        verdict = verdicts[seen.happening]
        if seen.sale and seen.sale is seen.happening.sale:
            verdict.matched = True
        elif seen.sale:
            verdict.wrong[seen.sale] = seen.reason
        verdict.leaked_to |= seen.readers - may_read(story.company, seen.happening, waiting=not seen.sale)
    return list(verdicts.values())


def decidable(verdicts):
    return [verdict for verdict in verdicts if not verdict.happening.undecidable]


def faults(verdicts):
    return [verdict for verdict in decidable(verdicts) if verdict.wrong or verdict.leaked_to]


def matched_share(verdicts):
    """Returns the share of all the deals' events, undecidable ones too, that are on their deal."""
    of_deals = [verdict for verdict in verdicts if verdict.happening.sale]
    return sum(verdict.matched for verdict in of_deals) / len(of_deals) if of_deals else None


def table(verdicts):
    """Returns the figures in Markdown: by case, by circumstance, and apart those that headers cannot decide."""
    cases, traits, limits = defaultdict(list), defaultdict(list), defaultdict(list)
    for verdict in verdicts:
        happening = verdict.happening
        (limits if happening.undecidable else cases)[happening.case].append(verdict)
    for verdict in decidable(verdicts):
        for trait in verdict.happening.traits:
            traits[trait].append(verdict)
    totals = {"All": verdicts, "All that headers can decide": decidable(verdicts)}
    lines = []
    for title, groups in {
        "Case": cases,
        "Circumstance": traits,
        "Undecidable": limits,
        "Total": totals,
    }.items():
        lines += ["", f"| {title} | Events | On a wrong deal | Leaked | Matched |", "|---|--:|--:|--:|--:|"]
        lines += [_row(name, groups[name]) for name in sorted(groups)]
    return "\n".join(lines)


def _row(name, verdicts):
    wrong = sum(bool(verdict.wrong) for verdict in verdicts)
    leaked = sum(bool(verdict.leaked_to) for verdict in verdicts)
    share = matched_share(verdicts)
    return f"| {name} | {len(verdicts):,} | {wrong} | {leaked} | {'' if share is None else f'{share:.1%}'} |"
