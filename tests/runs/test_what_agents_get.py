"""The documents and tasks in an agent's first request, and when the drafter gets one."""

from domain.agents.actions import CreateTask
from domain.deals.deals import OwedBy
from tests.model_server import call
from tests.runs.test_trigger_runs import FINISH
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.client import BUYER, SELLER
from tests.support.runs import add_agent, settled

OFFER, RIVALS = "resources/what-we-sell.md", "resources/competitors.md"
PROMPT = (
    "query ($agentId: ID!, $dealId: ID!) { agentPrompt(agentId: $agentId, dealId: $dealId) { system brief } }"
)


async def prompt_of(team, slug, deal):
    return (await team.query(PROMPT, agentId=await team.agent_id(slug), dealId=deal))["agentPrompt"]


async def test_no_agent_hears_of_a_document_until_it_is_filled_in(team):
    deal = await team.new_deal()
    prompt = await prompt_of(team, "strategist", deal)
    assert not any(path in text for path in (OFFER, RIVALS) for text in prompt.values())
    await team.write_document("subagents/scout.md", f"---\nreads: [{RIVALS}, gone.md]\n---\nSee {RIVALS}.")
    assert f"not_to_read>\n{RIVALS}\n" in (await prompt_of(team, "scout", deal))["brief"]
    assert (await team.playbook("problems { message }"))["problems"] == [
        {"message": "scout reads gone.md, which does not exist."}
    ]

    await team.write_document(OFFER, lambda text: text + "Forklifts.")
    rivals = await team.write_document(RIVALS, lambda text: text + "Vantage is cheap.")
    await team.do("moveDocument", id=rivals["id"], path="rivals.md")
    for slug in ("strategist", "scout"):
        prompt = await prompt_of(team, slug, deal)
        assert "Forklifts." in prompt["system"] and "Vantage is cheap." in prompt["brief"]
        assert "fill_instructions" not in prompt["system"] + prompt["brief"]


async def test_the_drafter_runs_when_we_owe_a_message_and_needs_no_second_call(claude_team, model):
    team, deal = claude_team, await claude_team.new_deal()
    work = {
        "strategist": [call("write_document", name="overview", content="Get to <power>.")],
        "next-steps": [call("create_task", description="Send the security report", person="sam")],
        "drafter": [call("write_document", name="draft", content="Dear Dana")],
    }

    async def requests_for(**event):
        model.requests = []
        await team.ingest_and_watch(deal, **event)
        return {request.agent: request.text for request in model.requests}

    model.script = lambda request: [*work.pop(request.agent, []), FINISH]
    first = (await requests_for(participants=[SELLER]))["drafter"]
    assert "Get to &lt;power>." in first and f'owed_by="us" person="{SELLER["name"]}"' in first
    assert "drafter" not in await requests_for(author=SELLER, participants=[{"email": "boss@seller.example"}])
    assert "drafter" not in await requests_for(author=SELLER, participants=[BUYER])
    assert "drafter" not in await requests_for(kind="NOTE", author=SELLER)
    again = await requests_for()
    assert "Dear Dana" in again["drafter"] and "Events new to you: n=5." in again["drafter"]
    assert len({text.partition("<situation>")[0] for text in again.values()}) == 1 and len(again) == 4
    brief = (await prompt_of(team, "meeting-prep", deal))["brief"]
    assert "Dear Dana" in brief and "Get to &lt;power>." in brief


async def test_the_condition_is_only_for_triggers_on_events(team):
    await add_agent(team, "nudger", 'type="slack" if="message-owed"')
    book = await team.playbook('id triggers { ifMessageOwed } document(path: "PLAYBOOK.md") { revision }')
    assert book["triggers"][-1] == {"ifMessageOwed": True}
    save = {"playbookId": book["id"], "path": "PLAYBOOK.md", "expectedRevision": book["document"]["revision"]}
    for trigger, why in [
        ('type="email" if="raining"', "if takes message-owed"),
        ('type="cron" schedule="0 7 * * *" if="message-owed"', "has no attribute if"),
    ]:
        assert (
            why in (await team.refused("writeDocument", content=f"<trigger {trigger}/>", **save))["message"]
        )


async def test_a_task_says_who_owes_it(team, app):
    deal = await team.new_deal()
    await buyer_says(app, team.actor, deal, "I will sign the NDA, and Priya will send the data.")
    _, results = await agent_does(
        app, team.workspace_id, deal, "next-steps",
        CreateTask("Sign the NDA", person="dana"),
        CreateTask("Sign the NDA", owed_by=OwedBy.US, person="Dana Ruiz"),
        CreateTask("Send the data", owed_by=OwedBy.BUYER, person="Priya"),
        CreateTask("Book a room", owed_by=OwedBy.BUYER, person="Nobody Known"),
    )  # fmt: skip
    assert not any(result.refused for result in results)
    made = (
        await team.do("createTask", "task { id owedBy }", dealId=deal, description="Call", owedByName="Sam")
    )["task"]
    moved = await team.do("updateTask", "task { owedByName }", id=made["id"], owedBy="BUYER")
    assert (made["owedBy"], moved["task"]["owedByName"]) == ("US", None)
    query = "query ($by: OwedBy) { tasks(owedBy: $by) { nodes { description owedByName } } }"
    for side, owed in [
        ("US", {("Sign the NDA", None)}),
        (
            "BUYER",
            {
                ("Sign the NDA", "Dana Ruiz"),
                ("Send the data", "Priya"),
                ("Book a room", None),
                ("Call", None),
            },
        ),
    ]:
        assert {tuple(task.values()) for task in (await team.query(query, by=side))["tasks"]["nodes"]} == owed


async def test_a_withdrawn_close_date_is_cleared_or_proposed(team, app):
    said = "We will not be signing this quarter"
    for pin, value, proposals in [(False, None, []), (True, "2031-03-31", [{"value": None}])]:
        deal = await team.new_deal()
        await team.do("setFieldValue", dealId=deal, key="close_date", value="2031-03-31", pin=pin)
        await buyer_says(app, team.actor, deal, said)
        await agent_does(app, team.workspace_id, deal, "crm-updater", writes("close_date", None, said))
        assert (await team.fields(deal, "value"))["close_date"]["value"] == value
        assert (await team.query("{ proposals { nodes { value } } }"))["proposals"]["nodes"] == proposals


async def test_the_agenda_gets_undated_promises_and_whole_words(claude_team, model):
    team, model.script = claude_team, lambda request: [FINISH]
    deal = await team.new_deal(values=[{"key": "status_summary", "value": "procurement " * 50}])
    lost = await team.new_deal(values=[{"key": "stage", "value": "closed_lost"}])
    await team.do(
        "createTask", dealId=deal, description="Return the redlines", owedBy="BUYER", owedByName="Dana"
    )
    await team.do("createTask", dealId=deal, description="Much later", dueDate="2099-01-01")
    await team.do("createTask", dealId=lost, description="Left over")
    await team.do("runSellerAgents")
    await settled(team)
    [text] = [request.text for request in model.requests]
    assert '<task owed_by="buyer" person="Dana" undated_since="' in text and " procurement…</field>" in text
    assert "Much later" not in text and "Left over" not in text
