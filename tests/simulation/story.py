"""A seeded year in the company's life, and the order in which the server hears of it."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from tests.simulation.company import FIRST_DAY, Company, Human, Sale
from tests.simulation.happenings import CALL, MAIL, Diary, Happening
from tests.simulation.other_life import OtherLife
from tests.simulation.selling import Selling

ROUNDS = 4
EVENTS_PER_DEAL = 16


@dataclass
class Upload:
    """Events of one kind that a user sends in together."""

    sender: Human
    kind: str
    happenings: list[Happening]


@dataclass
class LateContact:
    """A contact who is entered some time after the deal."""

    sale: Sale
    person: Human


class Story:
    """The `steps` are in order of arrival. Each is a Sale to create, a LateContact or an Upload."""

    def __init__(self, seed, events):
        self.random = random = Random(seed)
        self.company = Company(random, events // EVENTS_PER_DEAL)
        diary = Diary(random)
        selling, other = Selling(random, self.company, diary), OtherLife(random, self.company, diary)
        while len(diary.happenings) < events:
            (selling if random.random() < 0.7 else other).converse()
        self.happenings = diary.happenings
        self.steps = self._arrival()
        self._note_arrival()

    def _arrival(self):
        random, rounds = self.random, [[] for _ in range(ROUNDS + 1)]
        for sale in self.company.sales:
            # Most deals come with the first import of the CRM, which is round 0.
            number = 0 if random.random() < 0.7 else random.randint(1, ROUNDS - 1)
            rounds[number].append(sale)
            for person in list(sale.contacts)[1:]:
                if random.random() < 0.15:
                    rounds[random.randint(number + 1, ROUNDS)].append(LateContact(sale, person))
        uploads = defaultdict(list)
        carriers = self._carriers()
        for happening in self.happenings:
            for sender in self._senders(happening, carriers):
                by_date = 1 + max(0, (happening.at.date() - FIRST_DAY).days) * ROUNDS // 366
                number = min(by_date, ROUNDS) if random.random() < 0.6 else random.randint(1, ROUNDS)
                uploads[number, sender, happening.kind].append(happening)
                happening.sent_in_by.add(sender)
        for (number, sender, kind), happenings in uploads.items():
            # A mailbox is exported oldest first, newest first, or folder by folder.
            happenings.sort(key=lambda happening: happening.at, reverse=random.random() < 0.3)
            if random.random() < 0.3:
                happenings.sort(key=lambda happening: happening.people[0] is sender)
            rounds[number].append(Upload(sender, kind, happenings))
        for steps in rounds:
            random.shuffle(steps)
        return [step for steps in rounds for step in steps]

    def _carriers(self):
        """Returns who sends in the mailboxes that their owners do not."""
        company = self.company
        sellers = self.random.sample([seller for seller in company.sellers if not seller.blocked], 5)
        carriers = dict.fromkeys([*sellers[:2], company.leaver, company.viewer], company.admin)
        return carriers | dict.fromkeys(sellers[2:], company.integration)

    def _senders(self, happening, carriers):
        owners = happening.users
        if happening.kind == CALL:
            owners = [self.company.integration] if self.random.random() < 0.3 else owners[:1]
        # Each further mailbox may have lost its copy. What no user has comes from the mail server's archive.
        owners = owners[:1] + [owner for owner in owners[1:] if self.random.random() < 0.8]
        return list(dict.fromkeys(carriers.get(owner, owner) for owner in owners)) or [self.company.admin]

    def _note_arrival(self):
        arrived = set()
        for step in self.steps:
            if isinstance(step, Sale):
                arrived.add(step)
            for happening in step.happenings if isinstance(step, Upload) else []:
                if happening in arrived:
                    happening.traits.add("in several mailboxes")
                    continue
                arrived.add(happening)
                if happening.sale and happening.sale not in arrived:
                    happening.traits.add("arrived before its deal")
                if happening.kind == MAIL and happening.ancestors and happening.ancestors[-1] not in arrived:
                    happening.traits.add("reply that arrived before its parent")
                if step.sender.role != "MEMBER":
                    happening.traits.add(f"sent in by {step.sender.role}")
