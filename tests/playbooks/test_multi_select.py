"""The multi-select type, through the API."""

import io
from base64 import b64encode

import pytest

from app.formats.exports import write_deals
from tests.support.agents import agent_does, buyer_says, writes
from tests.support.runs import add_agent, runs_of

KEY = "competitors"


@pytest.fixture
async def book(team):
    return {"playbookId": (await team.playbook())["id"]}


async def deal_with(team, value, name="Deal", key=KEY):
    return await team.new_deal(name, values=[{"key": key, "value": value}])


async def held(team, deal, key=KEY):
    return (await team.fields(deal, "value"))[key]["value"]


async def test_a_value_has_one_form_however_it_is_given(team, book):
    await team.do("updateField", fieldKey=KEY, options=["Big Co"], **book)
    for given in (["vantage", "big-co", "Acme, Inc.", "Vantage"], "vantage; BIG CO,Acme, Inc."):
        field = (await team.fields(await deal_with(team, given), "value text"))[KEY]
        assert (field["value"], field["text"]) == (
            ["Acme Inc.", "Big Co", "vantage"],
            "Acme Inc., Big Co, vantage",
        )
    deal = await deal_with(team, [" "])
    assert await held(team, deal) is None
    await team.do("createField", key="parts", label="Parts", type="MULTI_SELECT", options=["A", "B"], **book)
    for key, bad, why in [("parts", ["A", "C"], "any of A, B, not 'C'"), (KEY, [1], "takes a list")]:
        assert why in (await team.refused("setFieldValue", dealId=deal, key=key, value=bad))["message"]
    for bad in ({"type": "MULTI_SELECT"}, {"type": "TEXT", "allowsUnlisted": True}):
        assert (await team.refused("createField", key="bad", label="Bad", **bad, **book))["code"] == "INVALID"


async def test_a_filter_finds_whole_choices_and_a_sort_is_alphabetical(team):
    many = [f"A rather long name {n:02}" for n in range(20)]
    for name, value in [
        ("both", ["Zenith", "Ärgo"]),
        ("zen", ["Zen"]),
        ("late", [*many, "Zenith"]),
        ("none", None),
    ]:
        await deal_with(team, value, name)

    async def names(arguments):
        return [
            deal["name"]
            for deal in (await team.query(f"{{ deals({arguments}) {{ nodes {{ name }} }} }}"))["deals"][
                "nodes"
            ]
        ]

    for listed, found in [
        ('["zenith"]', {"both", "late"}),
        ('["ärgo", "Zen"]', {"both", "zen"}),
        ('[["Zenith", "ÄRGO"]]', {"both"}),
        ('["%", null]', {"none"}),
    ]:
        assert set(await names(f'filter: {{fields: [{{key: "{KEY}", in: {listed}}}]}}')) == found
    assert await names(f'sort: {{by: FIELD_VALUE, fieldKey: "{KEY}"}}') == ["late", "zen", "both", "none"]


async def test_options_are_respelled_merged_renamed_and_enforced(team, book):
    deal = await deal_with(team, ["vantage", "Vantage Ltd", "Zenith"])
    await add_agent(team, "watcher", f'type="note" if-field="{KEY}" in="Vantage"')

    async def update(*pairs, **input):
        replacements = [{"option": old, "replacement": new} for old, new in pairs]
        await team.do("updateField", fieldKey=KEY, replacements=replacements, **input, **book)
        return await held(team, deal)

    assert await update(options=["Vantage"]) == ["Vantage", "Vantage Ltd", "Zenith"]
    assert await update(("vantage ltd", "Vantage")) == ["Vantage", "Zenith"]
    assert await update(("Vantage", "Zulu"), options=["Zulu"]) == ["Zenith", "Zulu"]
    assert (await team.playbook("triggers { onlyIn }"))["triggers"][-1] == {"onlyIn": ["Zulu"]}
    refusal = await team.refused("updateField", fieldKey=KEY, allowsUnlisted=False, **book)
    assert "Deals hold the option 'Zenith'" in refusal["message"]
    assert await update(("Zenith", "Zulu"), allowsUnlisted=False) == ["Zulu"]


async def test_a_trigger_fires_when_its_choice_is_added(team):
    await add_agent(team, "watcher", f'type="field-change" field="{KEY}" to="vantage"')
    for first, then, runs in [
        (["Zenith"], ["Zenith", "Vantage"], 1),
        (["Vantage"], ["Zenith", "Vantage"], 0),
    ]:
        deal = await deal_with(team, first)
        await team.do("syncFields", dealId=deal, values=[{"key": KEY, "value": ";".join(then)}])
        assert len(await runs_of(team, dealId=deal)) == runs


async def test_an_agents_choices_outlive_a_merge_and_a_change_of_playbook(team, app):
    kept, other = await team.new_deal("Kept"), await team.new_deal("Other")
    for deal, rival in [(kept, "Zenith"), (other, "Vantage")]:
        await buyer_says(app, team.actor, deal, said := f"We are also talking to {rival}")
        await agent_does(app, team.workspace_id, deal, "strategist", writes(KEY, [rival], said))
    await team.do("mergeDeals", keepId=kept, mergeId=other)
    bant = (await team.do("createPlaybook", "playbook { id }", name="Small", template="bant"))["playbook"]
    await team.do("changeDealPlaybook", dealId=kept, playbookId=bant["id"])
    field = (await team.fields(kept, "value evidence { quote } history { nodes { text } }"))[KEY]
    assert (field["value"], len(field["evidence"])) == (["Vantage", "Zenith"], 2)
    assert [entry["text"] for entry in field["history"]["nodes"]][-2:] == ["Vantage, Zenith", "Zenith"]


async def test_a_crms_columns_come_in_and_go_out(team, app):
    rows = 'Deal Name,Competitors,Forecast category\nOne,"Zenith;Acme, Inc.",Not forecasted\n'
    await team.do("importFile", filename="deals.csv", contentBase64=b64encode(rows.encode()).decode())
    [deal] = (await team.query("{ deals { nodes { id } } }"))["deals"]["nodes"]
    assert await held(team, deal["id"], "forecast_category") == "omitted"
    await write_deals(app.store, team.workspace_id, out := io.StringIO())
    assert '"Acme Inc.; Zenith"' in out.getvalue()
    await team.do(
        "importFile", filename="deals.csv", contentBase64=b64encode(out.getvalue().encode()).decode()
    )
    assert await held(team, deal["id"]) == ["Acme Inc.", "Zenith"]


async def test_an_erased_person_leaves_the_unlisted_names_and_the_tasks(team):
    deal = await deal_with(team, ["Dana Ruiz Consulting", "Zenith"])
    await team.do("createTask", dealId=deal, description="Call", owedBy="BUYER", owedByName="Dana Ruiz")
    await team.do("erasePerson", email="dana@buyer.example")
    assert await held(team, deal) == ["(erased) Consulting", "Zenith"]
    assert (await team.deal(deal, "tasks { nodes { owedByName } }"))["tasks"]["nodes"] == [
        {"owedByName": "(erased)"}
    ]
