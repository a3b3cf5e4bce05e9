"""The mail, calls and meetings of the same people that belong to no deal."""

from datetime import timedelta

from tests.simulation.company import FIRST_DAY, LAST_DAY, PAYROLL_DOMAIN
from tests.simulation.happenings import CALL, MAIL, MEETING


class OtherLife:
    """Each case is a method that writes one conversation. The deal that it is given is the one nearby."""

    def __init__(self, random, company, diary):
        self.random, self.company, self.diary = random, company, diary
        self.weights = {
            self.personal: 16,
            self.medical: 6,
            self.hr: 8,
            self.payroll: 3,
            self.prospect: 14,
            self.prospect_call: 10,
            self.internal_meeting: 6,
            self.similar_domain: 3,
            self.namesake_mail: 4,
            self.namesake_call: 4,
            self.advisers_other_client: 14,
            self.advisers_colleague: 14,
            self.buyer_to_a_friend: 4,
            self.recruiter: 3,
            self.thread_passed_on: 6,
            self.supplier: 3,
            self.new_enquiry: 5,
            self.private_word: 3,
            self.private_reply: 1,
            self.recruiter_to_own_seller: 1,
            self.adviser_to_own_seller: 5,
        }

    def converse(self):
        random = self.random
        sale = random.choice(self.company.sales)
        day = sale.opened + timedelta(days=random.randint(0, ((sale.closed or LAST_DAY) - sale.opened).days))
        [case] = random.choices(list(self.weights), list(self.weights.values()))
        case(sale, day)

    def personal(self, sale, day):
        self._thread("personal mail", day, sale.seller, self.company.person())

    def medical(self, sale, day):
        case = "blocked by its owner" if sale.seller.blocked else "personal mail"
        for mail in self._thread(case, day, sale.seller, self.company.person("clinic.example")):
            mail.blocked = bool(sale.seller.blocked)

    def hr(self, sale, day):
        inside = [self.company.hr, *([sale.seller.manager] if self.random.random() < 0.5 else [])]
        lawyer = [self.company.person("employment-law.example")] if self.random.random() < 0.4 else []
        self.diary.thread("HR mail", None, day, inside, [sale.seller, *lawyer], longest=3)

    def payroll(self, sale, day):
        for mail in self._thread(
            "blocked by the workspace", day, sale.seller, self.company.person(PAYROLL_DOMAIN)
        ):
            mail.blocked = True

    def prospect(self, sale, day):
        self._thread("prospect with no deal", day, sale.seller, self._stranger())

    def prospect_call(self, sale, day):
        people = [sale.seller, self.company.colleagues[0], self._stranger()]
        self.diary.add(self.random.choice([CALL, MEETING]), "prospect with no deal", None, day, people)

    def internal_meeting(self, sale, day):
        people = [sale.seller.manager, sale.seller]
        self.diary.add(self.random.choice([CALL, MEETING]), "one-to-one with the manager", None, day, people)

    def similar_domain(self, sale, day):
        for domain in sale.customer.domains[:1]:
            stranger = self.company.person(f"{self.random.choice(['new', 'my-'])}{domain}")
            self._thread("stranger at a similar domain", day, sale.seller, stranger)

    def namesake_mail(self, sale, day):
        self._thread("mail with a contact's namesake", day, sale.seller, self._stranger(sale.buyers[0].name))

    def namesake_call(self, sale, day):
        host, namesake = self.random.choice(self.company.sellers), self._stranger(sale.buyers[0].name)
        own = any(p.name == namesake.name for s in self._sales_of(host) for p in s.contacts)
        case = "call with a namesake of " + (
            "the seller's own contact" if own else "another seller's contact"
        )
        self.diary.add(CALL, case, None, day, [host, namesake], undecidable=own)

    def advisers_other_client(self, sale, day):
        if sale.adviser:
            self._adviser_writes(sale.adviser, self.random.choice(self.company.sellers), day)

    def adviser_to_own_seller(self, sale, day):
        if sale.adviser:
            self._adviser_writes(sale.adviser, sale.seller, day)

    def advisers_colleague(self, sale, day):
        if sale.adviser:
            colleague = self.company.person(sale.adviser.email.partition("@")[2])
            seller = sale.seller if self.random.random() < 0.3 else self.random.choice(self.company.sellers)
            self._thread("adviser's colleague on a private matter", day, seller, colleague)

    def buyer_to_a_friend(self, sale, day):
        self._thread("contact writes privately to another seller", day, self._outsider(sale), sale.buyers[0])

    def recruiter(self, sale, day):
        for domain in sale.customer.domains[:1]:
            recruiter = self.company.person(domain)
            self._thread(
                "customer's recruiter writes to another seller", day, self._outsider(sale), recruiter
            )

    def thread_passed_on(self, sale, _):
        for mail in self._some_mail(sale):
            confidant = self.random.choice([self.company.hr, self.company.person()])
            self._thread(
                "deal's thread passed on privately", mail.at.date(), sale.seller, confidant, parent=mail
            )

    def supplier(self, sale, _):
        day = FIRST_DAY + timedelta(days=self.random.randrange(340))
        for domain in sale.customer.domains[:1]:
            clerk = self.company.person(domain)
            self._thread("customer's clerk writes to our finance user", day, self.company.viewer, clerk)

    def new_enquiry(self, sale, _):
        ends = [other.closed or LAST_DAY for other in self.company.sales if other.customer is sale.customer]
        day = max(ends) + timedelta(days=self.random.randint(90, 150))
        if day < LAST_DAY:
            self._thread("new enquiry months after the last deal closed", day, sale.seller, sale.buyers[0])

    def private_word(self, sale, day):
        case = "contact writes privately to her deal's seller"
        self._thread(case, day, sale.seller, sale.buyers[0], undecidable=True)

    def private_reply(self, sale, _):
        for mail in self._some_mail(sale):
            for buyer in [person for person in mail.people if person in sale.buyers][:1]:
                case = "private reply in a deal's thread"
                self._thread(case, mail.at.date(), sale.seller, buyer, parent=mail, undecidable=True)

    def recruiter_to_own_seller(self, sale, day):
        for domain in sale.customer.domains[:1]:
            case = "customer's recruiter writes to its seller"
            self._thread(case, day, sale.seller, self.company.person(domain), undecidable=True)

    def _adviser_writes(self, adviser, seller, day):
        if any(
            sale.contacts.get(adviser) == "BUYER" and sale.open_on(day) for sale in self._sales_of(seller)
        ):
            case = "adviser entered as a buyer writes to that seller about another client"
            self._thread(case, day, seller, adviser, undecidable=True)
        else:
            self._thread("adviser on another client", day, seller, adviser)

    def _thread(self, case, day, ours, theirs, **details):
        return self.diary.thread(case, None, day, [ours], [theirs], longest=3, **details)

    def _stranger(self, name=None):
        return self.company.person(f"prospect{self.random.randrange(10**6)}.example", name)

    def _sales_of(self, user):
        return [sale for sale in self.company.sales if user in sale.team]

    def _outsider(self, sale):
        """Returns a seller who works on none of this customer's deals."""
        busy = [
            user for other in self.company.sales if other.customer is sale.customer for user in other.team
        ]
        return self.random.choice([seller for seller in self.company.sellers if seller not in busy])

    def _some_mail(self, sale):
        mails = [
            h for h in self.diary.happenings if h.sale is sale and h.kind == MAIL and sale.seller in h.people
        ]
        return [self.random.choice(mails)] if mails else []
