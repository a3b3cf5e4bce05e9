"""What people say to each other about deals."""

from datetime import timedelta

from tests.simulation.company import LAST_DAY
from tests.simulation.happenings import CALL, MAIL, MEETING, MOVED

LOOKS_LIKE_ANOTHER = "only the contacts of the seller's other open deal take part"
NAMESAKE = "call with a namesake of the seller's own contact"


class Selling:
    """Each case is a method that writes one conversation on a deal, or nothing if the deal has no such people."""

    def __init__(self, random, company, diary):
        self.random, self.company, self.diary = random, company, diary
        # Of 100 conversations or so. These are estimates, and are not measured from real mailboxes.
        self.weights = {
            self.contacts: 30,
            self.any_buyers: 14,
            self.first_approach: 4,
            self.wrap_up: 3,
            self.further_address: 4,
            self.sellers_further_address: 8,
            self.adviser_in_copy: 10,
            self.adviser_alone: 4,
            self.colleague_in_copy: 6,
            self.colleague_alone: 1,
            self.collaborator_alone: 6,
            self.manager_in_copy: 3,
            self.manager_alone: 0.7,
            self.holiday_cover: 1,
            self.before_handover: 8,
            self.old_thread_reused: 10,
            self.late_question: 5,
            self.call: 22,
            self.meeting: 18,
        }

    def converse(self):
        random = self.random
        sale = random.choice(self.company.sales)
        day = sale.opened + timedelta(days=random.randint(0, ((sale.closed or LAST_DAY) - sale.opened).days))
        [case] = random.choices(list(self.weights), list(self.weights.values()))
        case(sale, day)

    def contacts(self, sale, day):
        self._thread("mail with contacts", sale, day, self._team(sale), self._some(sale.listed_buyers))

    def any_buyers(self, sale, day):
        if unlisted := [buyer for buyer in sale.buyers if buyer not in sale.contacts]:
            self._thread(
                "mail with buyers who are no contacts", sale, day, self._team(sale), self._some(unlisted)
            )

    def first_approach(self, sale, _):
        day = sale.opened - timedelta(days=self.random.randint(1, 12))
        self._thread("mail from before the deal was opened", sale, day, [sale.seller], sale.buyers[:1])

    def wrap_up(self, sale, _):
        if sale.closed:
            day = sale.closed + timedelta(days=self.random.randint(0, 10))
            self._thread("mail just after the close", sale, day, [sale.seller], self._some(sale.buyers))

    def further_address(self, sale, day):
        for buyer in [buyer for buyer in sale.listed_buyers if buyer.other_email][:1]:
            case = f"buyer's further address, {'known' if buyer.other_email_known else 'unknown'}"
            parent = self._last_mail(sale, day, buyer) if self.random.random() < 0.5 else None
            self._thread(
                case, sale, day, [sale.seller], [buyer], shown={buyer: buyer.other_email}, parent=parent
            )

    def sellers_further_address(self, sale, day):
        seller = sale.seller
        if seller.other_email:
            case = f"seller's further address, {'known' if seller.other_email_known else 'unknown'}"
            self._thread(
                case, sale, day, [seller], self._some(sale.buyers), shown={seller: seller.other_email}
            )

    def adviser_in_copy(self, sale, day):
        if sale.adviser:
            self._thread(
                "adviser in copy", sale, day, self._team(sale), [*self._some(sale.buyers), sale.adviser]
            )

    def adviser_alone(self, sale, day):
        if sale.adviser:
            self._thread("adviser alone", sale, day, [sale.seller], [sale.adviser])

    def colleague_in_copy(self, sale, day):
        inside = [sale.seller, self.random.choice(self.company.colleagues)]
        self._thread("colleague who is no user in copy", sale, day, inside, self._some(sale.buyers))

    def colleague_alone(self, sale, day):
        inside = [self.random.choice(self.company.colleagues)]
        self._thread("colleague who is no user alone", sale, day, inside, self._some(sale.buyers))

    def collaborator_alone(self, sale, day):
        if sale.collaborators:
            self._thread("collaborator alone", sale, day, sale.collaborators[:1], self._some(sale.buyers))

    def manager_in_copy(self, sale, day):
        self._thread(
            "manager in copy", sale, day, [sale.seller, sale.seller.manager], self._some(sale.buyers)
        )

    def manager_alone(self, sale, day):
        self._thread(
            "manager alone", sale, day, [self.random.choice(sale.seller.managers())], sale.buyers[:1]
        )

    def holiday_cover(self, sale, day):
        stand_in = self.random.choice([seller for seller in self.company.sellers if seller not in sale.team])
        parent = self._last_mail(sale, day, sale.buyers[0])
        self._thread("another seller covers a holiday", sale, day, [stand_in], sale.buyers[:1], parent=parent)

    def before_handover(self, sale, _):
        if sale.former_seller:
            day = sale.opened + timedelta(days=self.random.randint(0, 14))
            self._thread(
                "mail of a seller who has left", sale, day, [sale.former_seller], self._some(sale.buyers)
            )

    def old_thread_reused(self, sale, day):
        buyer = sale.buyers[0]
        for earlier in self._earlier(sale):
            if parent := self._last_mail(earlier, day, buyer):
                case = "the last deal's thread is reused for the next"
                self.diary.thread(case, sale, day, [sale.seller], [buyer], parent=parent, undecidable=True)

    def late_question(self, sale, day):
        for earlier in self._earlier(sale):
            case = "new thread about the last deal while the next is open"
            self.diary.thread(
                case, earlier, day, [sale.seller], earlier.buyers[:1], longest=3, undecidable=True
            )

    def call(self, sale, day):
        random = self.random
        inside, outside = self._team(sale), self._some(sale.buyers, most=3)
        if random.random() < 0.25:
            inside.append(random.choice(self.company.colleagues))
        if sale.adviser and random.random() < 0.4:
            outside.append(sale.adviser)
        shown = {person: self._display_name(person, sale) for person in outside}
        if self._only_namesakes(sale, day, outside):
            self._add(CALL, NAMESAKE, sale, day, inside, outside, shown=shown, undecidable=True)
        else:
            self._add(CALL, "call with names only", sale, day, inside, outside, shown=shown)

    def meeting(self, sale, day):
        outside = self._some(sale.buyers, most=3)
        if sale.adviser and self.random.random() < 0.4:
            outside.append(sale.adviser)
        first = self._add(MEETING, "meeting", sale, day, self._team(sale), outside)
        if self.random.random() < 0.2:
            first.traits.add(MOVED)

    def _display_name(self, person, sale):
        first, last = person.name.split()
        company = sale.customer.name if person in sale.buyers else "Advisory"
        forms = [
            person.name,
            f"{person.name} ({company})",
            f"{last.upper()}, {first}",
            first,
            f"{first}'s iPhone",
        ]
        return self.random.choices(forms, [74, 12, 6, 6, 2])[0]

    def _some(self, people, most=2):
        return self.random.sample(people, self.random.randint(1, min(most, len(people))))

    def _team(self, sale):
        return [sale.seller, *(helper for helper in sale.collaborators if self.random.random() < 0.4)]

    def _earlier(self, sale):
        same = [s for s in self.company.sales if s.customer is sale.customer and s.seller is sale.seller]
        return [other for other in same if other.closed and other.closed < sale.opened]

    def _last_mail(self, sale, day, buyer):
        mails = [h for h in self.diary.happenings if h.sale is sale and h.kind == MAIL and not h.undecidable]
        mails = [mail for mail in mails if buyer in mail.people and mail.at.date() <= day]
        return max(mails, key=lambda mail: mail.at, default=None)

    def _thread(self, case, sale, day, inside, outside, **details):
        if not details.get("parent") and self._looks_like_another(sale, day, inside, outside):
            case, details["undecidable"] = LOOKS_LIKE_ANOTHER, True
        self.diary.thread(case, sale, day, inside, outside, joiners=sale.buyers, **details)

    def _add(self, kind, case, sale, day, inside, outside, **details):
        if self._looks_like_another(sale, day, inside, outside):
            case, details["undecidable"] = LOOKS_LIKE_ANOTHER, True
        return self.diary.add(kind, case, sale, day, [*inside, *outside], **details)

    def _only_namesakes(self, sale, day, outside):
        """Says whether these are no contacts, and all share names with contacts of the seller's other customer."""
        names = {person.name for person in outside}
        return not any(person in sale.contacts for person in outside) and any(
            other.open_on(day) and names <= {buyer.name for buyer in other.listed_buyers}
            for other in self.company.sales
            if sale.seller in other.team and other.customer is not sale.customer
        )

    def _looks_like_another(self, sale, day, inside, outside):
        """Says whether nothing points to the true deal that does not point more to another open one."""
        if any(person in sale.contacts for person in outside):
            return False
        users = [person for person in inside if person.role]
        return any(
            other.open_on(day)
            and all(user in other.team for user in users)
            and any(other.contacts.get(person) == "BUYER" for person in outside)
            and (other.customer is sale.customer or not any(person in sale.buyers for person in outside))
            for other in self.company.sales
        )
