"""An invented company, its customers and their deals, as they really are and as its CRM has them."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import product

from tests.support.client import SELLER

FIRST_DAY, LAST_DAY = date(2025, 1, 6), date(2025, 12, 19)
DOMAIN, FORMER_DOMAIN, PAYROLL_DOMAIN = "seller.example", "formerbrand.example", "payroll.example"
PUBLIC_MAIL = ["gmail.com"] * 5 + ["outlook.com", "yahoo.com", "icloud.com", "gmx.de", "btinternet.com"]

FIRST_NAMES = """Ada Aiko Alan Amara Anders Anika Arun Bea Boris Bruno Carla Chen Chidi Clara Dario Deepa Dmitri
Edith Elif Emeka Erin Farah Felix Fiona Gita Goran Greta Hana Hugo Ida Imran Ines Ivan Jonas Joy Jun Kamal Karin
Kofi Lars Leila Lena Luis Malik Marta Mei Milo Nadia Nils Noor Olga Omar Oscar Paula Petra Priya Rafael Rosa
Sana Sven Tariq Tessa Tomas Uma Vera Viktor Wanda Yara Yusuf Zofia"""
LAST_NAMES = """Abara Adler Alvarez Bakker Banerjee Berg Bianchi Brandt Castro Costa Dahl Demir Diallo Dubois
Eklund Farouk Ferrari Fischer Fontaine Garcia Gupta Haddad Hansen Horvat Ibrahim Ito Jansen Joshi Kaplan Keller
Khan Kim Kovacs Larsen Laurent Lindgren Lopez Mahler Mendes Mensah Moreau Nagy Nakamura Novak Nowak Okafor Olsen
Ortiz Park Patel Petrov Quinn Rahman Reyes Rossi Santos Sato Schmid Silva Singh Sokolov Tanaka Torres Ueda Varga
Vogel Walsh Weber Yilmaz Zhang"""
PLACES = "alder birch cedar dune elm fjord glen heath isle juniper kelp larch moor north oak pine quarry reed"
TRADES = "foods freight steel health labs retail energy print motors textiles marine glass dairy paper tools"

ONE_DEAL = "account with one deal"
IN_SEQUENCE = "deals in sequence, one seller"
IN_PARALLEL = "deals in parallel, different sellers"
SAME_SELLER = "deals in parallel, one seller"
ON_PUBLIC_MAIL = "buyers on public mail"
# Dealt out in turn, so that a small company has every shape too.
SHAPES = [ONE_DEAL, IN_SEQUENCE, IN_PARALLEL, ON_PUBLIC_MAIL, ONE_DEAL] * 2 + [SAME_SELLER]
SHAPES += [ONE_DEAL, IN_SEQUENCE, ONE_DEAL, IN_PARALLEL, ONE_DEAL, IN_SEQUENCE, ONE_DEAL, ONE_DEAL, ONE_DEAL]


@dataclass(eq=False, repr=False)
class Human:
    """Someone inside or outside the company. Only a user has a role."""

    name: str
    email: str
    role: str | None = None
    manager: "Human | None" = None
    other_email: str | None = None
    other_email_known: bool = False
    active: bool = True
    blocked: list[str] = field(default_factory=list)

    def __repr__(self):
        return f"{self.name} <{self.email}>"

    def managers(self):
        return [self.manager, *self.manager.managers()] if self.manager else []


@dataclass(eq=False, repr=False)
class Customer:
    """A buying company. The CRM may have deals with it and no account for it."""

    name: str
    domains: list[str]
    shape: str
    staff: list[Human]
    in_crm: bool


@dataclass(eq=False, repr=False)
class Sale:
    """A deal. Its `buyers` really work on it, and its `contacts` are those whom the seller entered."""

    name: str
    customer: Customer
    seller: Human
    collaborators: list[Human]
    opened: date
    closed: date | None
    buyers: list[Human]
    contacts: dict[Human, str]
    adviser: Human | None = None
    former_seller: Human | None = None

    def __repr__(self):
        return f"{self.name} ({self.seller.name}, {self.opened} to {self.closed or 'now'})"

    @property
    def team(self):
        return [self.seller, *self.collaborators]

    @property
    def listed_buyers(self):
        return [buyer for buyer in self.buyers if buyer in self.contacts]

    def open_on(self, day):
        return self.opened <= day <= (self.closed or date.max)


class Company:
    """The seller's staff, with at least so many deals."""

    def __init__(self, random, deals):
        self.random = random
        self.names = [" ".join(pair) for pair in product(FIRST_NAMES.split(), LAST_NAMES.split())]
        self.brands = list(product(PLACES.split(), TRADES.split()))
        random.shuffle(self.names)
        random.shuffle(self.brands)
        self._hire()
        firms = [f"{place}-advisory.example" for place in PLACES.split()[: 2 + deals // 60]]
        self.advisers = [self.person(firm) for firm in firms for _ in range(2)]
        self.customers, self.sales = [], []
        while len(self.sales) < deals:
            self._win_customer(SHAPES[len(self.customers) % len(SHAPES)])

    def person(self, domain=None, name=None, **details):
        """Invents someone, by default on public mail."""
        name = name or self.names.pop()
        return Human(name, self._address(name, domain), **details)

    def readers_of(self, sale):
        """Returns the users who may read a deal."""
        managers = [manager for member in sale.team for manager in member.managers()]
        return {*sale.team, *managers, self.admin, self.viewer, self.integration}

    def _address(self, name, domain=None):
        local = name.lower().replace(" ", ".")
        if domain:
            return f"{local}@{domain}"
        return f"{local}.{self.random.randrange(10**6)}@{self.random.choice(PUBLIC_MAIL)}"

    def _hire(self):
        random = self.random
        self.admin = Human(SELLER["name"], SELLER["email"], "ADMIN")
        self.viewer = self.person(DOMAIN, role="VIEWER")
        self.integration = Human("Mail Connector", f"connector@{DOMAIN}", "INTEGRATION")
        head = self.person(DOMAIN, role="MEMBER")
        managers = [self.person(DOMAIN, role="MEMBER", manager=head) for _ in range(4)]
        self.sellers = [self.person(DOMAIN, role="MEMBER", manager=managers[n % 4]) for n in range(25)]
        presales = self.person(DOMAIN, role="MEMBER", manager=head)
        self.engineers = [self.person(DOMAIN, role="MEMBER", manager=presales) for _ in range(4)]
        self.leaver = self.person(DOMAIN, role="MEMBER", manager=managers[0], active=False)
        self.users = [self.admin, self.viewer, self.integration, head, presales, *managers]
        self.users += [*self.sellers, *self.engineers, self.leaver]
        self.colleagues = [self.person(domain) for domain in [DOMAIN] * 3 + [f"eu.{DOMAIN}", FORMER_DOMAIN]]
        self.hr = self.person(DOMAIN)
        for seller in random.sample(self.sellers, 8):
            seller.other_email = self._address(
                seller.name, random.choice([f"eu.{DOMAIN}", FORMER_DOMAIN, None])
            )
            seller.other_email_known = random.random() < 0.85
        for seller in random.sample(self.sellers, 5):
            seller.blocked = ["clinic.example"]

    def _buyer(self, domains):
        random = self.random
        domain = random.choice(domains) if domains else None
        if domain and random.random() < 0.1:
            domain = f"{random.choice(['uk', 'de', 'corp'])}.{domain}"
        namesake = None
        if self.customers and random.random() < 0.05:
            others = self.sellers if random.random() < 0.2 else random.choice(self.customers).staff
            namesake = random.choice(others).name
        buyer = self.person(domain, namesake)
        if random.random() < 0.25:
            buyer.other_email, buyer.other_email_known = self._address(buyer.name), random.random() < 0.6
        return buyer

    def _win_customer(self, shape):
        random = self.random
        place, trade = self.brands.pop()
        domains = [] if shape == ON_PUBLIC_MAIL else [f"{place}{trade}.example"]
        if domains and random.random() < 0.15:
            domains.append(f"{place}{trade}-group.example")
        staff = [self._buyer(domains) for _ in range(6 if domains else 2)]
        staff = list({buyer.name: buyer for buyer in staff}.values())
        customer = Customer(f"{place} {trade}".title(), domains, shape, staff, random.random() < 0.8)
        self.customers.append(customer)
        seller, second = random.sample(self.sellers, 2)
        opened = FIRST_DAY + timedelta(days=random.randint(15, 60 if shape == IN_SEQUENCE else 220))
        if shape == IN_SEQUENCE:
            closed = opened + timedelta(days=random.randint(45, 120))
            self._open(customer, "first order", seller, opened, closed)
            renewed = closed + timedelta(days=random.randint(25, 100))
            self._open(customer, "renewal", seller, renewed, self._closing(renewed))
            return
        self._open(customer, "platform", seller, opened, self._closing(opened))
        if shape in (IN_PARALLEL, SAME_SELLER):
            opened += timedelta(days=random.randint(0, 40))
            owner = second if shape == IN_PARALLEL else seller
            self._open(customer, "analytics", owner, opened, self._closing(opened))

    def _closing(self, opened):
        closed = opened + timedelta(days=self.random.randint(60, 300))
        return closed if closed < LAST_DAY else None

    def _open(self, customer, product, seller, opened, closed):
        random = self.random
        # The first of the staff is the sponsor of most of a customer's deals.
        buyers = random.sample(customer.staff, min(len(customer.staff), random.randint(2, 4)))
        if customer.staff[0] not in buyers and random.random() < 0.7:
            buyers[0] = customer.staff[0]
        contacts = {buyer: "BUYER" for buyer in buyers if buyer is buyers[0] or random.random() < 0.65}
        helpers = [random.choice(self.engineers)] if random.random() < 0.4 else []
        if random.random() < 0.1:
            helpers.append(random.choice([other for other in self.sellers if other is not seller]))
        sale = Sale(f"{customer.name} {product}", customer, seller, helpers, opened, closed, buyers, contacts)
        if random.random() < 0.3:
            sale.adviser = random.choice(self.advisers)
            if side := random.choice(["PARTNER", "PARTNER", "BUYER", "BUYER", None]):
                contacts[sale.adviser] = side
        if random.random() < 0.05:
            sale.former_seller = self.leaver
        self.sales.append(sale)
