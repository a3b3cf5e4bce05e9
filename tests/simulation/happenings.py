"""Mails, calls and meetings, each with the deal that it is truly about."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta

from tests.simulation.company import Human, Sale

MAIL, CALL, MEETING = "mail", "call", "meeting"
MOVED = "meeting that was moved"


@dataclass(eq=False)
class Happening:
    """One event. The first of its people wrote, hosted or organised it."""

    number: int
    kind: str
    case: str
    sale: Sale | None
    at: datetime
    people: list[Human]
    # How each of them appears in it: an address, or in a call a display name.
    shown: dict[Human, str]
    # The mails that it answers, oldest first.
    ancestors: list["Happening"]
    # Its headers are those of an ordinary event of a deal that it does not belong to.
    undecidable: bool
    blocked: bool = False
    traits: set[str] = field(default_factory=set)
    sent_in_by: set[Human] = field(default_factory=set)

    @property
    def mark(self):
        """Returns the word in its text by which the scorer knows it again."""
        return f"SIM{self.number:05}"

    @property
    def root(self):
        return self.ancestors[0] if self.ancestors else self

    @property
    def users(self):
        return [person for person in self.people if person.role]


class Diary:
    """Writes down what people do."""

    def __init__(self, random):
        self.random, self.happenings = random, []

    def add(self, kind, case, sale, day, people, *, shown=None, parent=None, undecidable=False):
        at = datetime.combine(day, time(8), UTC) + timedelta(minutes=self.random.randrange(600))
        if parent:
            at = max(at, parent.at + timedelta(minutes=7))
        people = list(dict.fromkeys(people))
        usual = {person: person.name if kind == CALL else person.email for person in people}
        ancestors = [*parent.ancestors, parent] if parent else []
        number = len(self.happenings)
        happening = Happening(
            number, kind, case, sale, at, people, usual | (shown or {}), ancestors, undecidable
        )
        if sale:
            happening.traits.add(sale.customer.shape)
        self.happenings.append(happening)
        return happening

    def thread(self, case, sale, day, inside, outside, *, joiners=(), longest=6, **details):
        """Writes a mail and its replies. People drop off the copy list, and `joiners` may be added."""
        random = self.random
        inside, outside, mails = list(inside), list(outside), []
        ours = random.random() < 0.5
        for _ in range(random.randint(1, longest)):
            writers, readers = (inside, outside) if ours else (outside, inside)
            writer = random.choice(writers)
            people = [writer, *readers, *writers]
            if mails and random.random() < 0.15:
                # A plain reply goes to the last writer alone.
                people = [writer, mails[-1].people[0]]
                inside, outside = [p for p in inside if p in people], [p for p in outside if p in people]
            mails.append(self.add(MAIL, case, sale, day, people, **details))
            details["parent"] = mails[-1]
            if joiners and random.random() < 0.15:
                outside.append(random.choice(joiners))
            ours, day = not ours, day + timedelta(days=random.choice([0, 0, 1, 1, 2, 4]))
        return mails
