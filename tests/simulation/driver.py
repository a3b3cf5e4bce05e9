"""Feeds a story to a real server through the API, as its people would."""

from datetime import timedelta

from tests.imports.files import mbox, send
from tests.simulation import files
from tests.simulation.company import DOMAIN, FORMER_DOMAIN, PAYROLL_DOMAIN, Sale
from tests.simulation.happenings import CALL, MAIL, MOVED
from tests.simulation.story import LateContact
from tests.support.client import Client


class Driver:
    """Keeps a client for each user, and the id of each deal."""

    def __init__(self, admin, story):
        self.admin, self.story, self.company = admin, story, story.company
        self.clients = {self.company.admin: admin}
        self.deal_ids, self.account_ids = {}, {}
        self.late = {(step.sale, step.person) for step in story.steps if isinstance(step, LateContact)}

    async def play(self):
        await self.admin.write_document("PLAYBOOK.md", "No agent runs here.")
        await self.admin.do("updateWorkspace", domains=[DOMAIN, FORMER_DOMAIN], blocked=[PAYROLL_DOMAIN])
        for user in self.company.users[1:]:
            await self._create_user(user)
        for step in self.story.steps:
            if isinstance(step, Sale):
                await self._create_deal(step)
            elif isinstance(step, LateContact):
                await self._add_contact(step.sale, step.person)
            else:
                await self._upload(self.clients[step.sender], step)

    async def _create_user(self, user):
        details = {"name": user.name, "email": user.email, "role": user.role}
        if user.manager:
            details["managerId"] = self.clients[user.manager].user_id
        if user.other_email_known:
            details["addresses"] = [user.other_email]
        made = await self.admin.do("createUser", "token user { id }", **details)
        client = self.clients[user] = Client(self.admin.http, self.admin.server, made["token"])
        client.user_id = made["user"]["id"]
        if user.blocked:
            await client.do("updateUser", id=client.user_id, blocked=user.blocked)
        if not user.active:
            await self.admin.do("updateUser", id=client.user_id, active=False)

    async def _account_id(self, customer):
        if customer.in_crm and customer not in self.account_ids:
            saved = await self.admin.do(
                "saveAccount", "account { id }", name=customer.name, domains=customer.domains
            )
            self.account_ids[customer] = saved["account"]["id"]
        return self.account_ids.get(customer)

    async def _create_deal(self, sale):
        people = [person for person in sale.contacts if (sale, person) not in self.late]
        # An open deal's close date is the seller's first hope, and has often passed.
        close_date = sale.closed or sale.opened + timedelta(days=90)
        made = await self.admin.do(
            "createDeal",
            "deal { id }",
            name=sale.name,
            sellerId=self.clients[sale.seller].user_id,
            collaboratorIds=[self.clients[user].user_id for user in sale.collaborators],
            accountId=await self._account_id(sale.customer),
            openedOn=sale.opened.isoformat(),
            contacts=[_contact(sale, person) for person in people],
            values=[
                {"key": "stage", "value": "closed_won" if sale.closed else "discovery"},
                {"key": "close_date", "value": close_date.isoformat()},
            ],
        )
        self.deal_ids[sale] = made["deal"]["id"]
        for person in people:
            await self._add_further_address(sale, person)

    async def _add_contact(self, sale, person):
        await self.clients[sale.seller].do(
            "saveContact", dealId=self.deal_ids[sale], contact=_contact(sale, person)
        )
        await self._add_further_address(sale, person)

    async def _add_further_address(self, sale, person):
        if person.other_email_known:
            deal = await self.admin.deal(self.deal_ids[sale], "contacts { personId email }")
            addresses = [person.email, person.other_email]
            [id] = [contact["personId"] for contact in deal["contacts"] if contact["email"] in addresses]
            await self.admin.do("savePerson", id=id, name=person.name, addresses=addresses)

    async def _upload(self, client, upload):
        if upload.kind == MAIL:
            await self._upload_mail(client, upload)
            return
        for happening in upload.happenings:
            if upload.kind == CALL:
                await _import(client, "call.vtt", files.vtt(happening), at=happening.at.isoformat())
                continue
            for sequence in range(2 if MOVED in happening.traits else 1):
                await _import(client, "invite.ics", files.ics(happening, sequence))

    async def _upload_mail(self, client, upload):
        mails = upload.happenings
        if upload.sender is self.company.integration:
            # The connector parses half of the mail itself.
            mails, parsed = mails[::2], mails[1::2]
            for start in range(0, len(parsed), 200):
                events = [files.parsed_mail(mail) for mail in parsed[start : start + 200]]
                done = await client.do("ingestEvents", "results { userErrors { message } }", events=events)
                assert [error for result in done["results"] for error in result["userErrors"]] == []
        if len(mails) == 1:
            await _import(client, "message.eml", files.eml(mails[0]))
        else:
            await _import(client, "mailbox.mbox", mbox(*map(files.eml, mails)))


def _contact(sale, person):
    return {"name": person.name, "email": person.email, "side": sale.contacts[person]}


async def _import(client, filename, content, **options):
    report = await send(client, filename, content, **options)
    assert "problems" not in report, report
