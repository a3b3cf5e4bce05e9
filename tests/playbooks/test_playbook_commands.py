"""Playbooks as files, and upgrades from a template."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from app.cli.playbook import group
from app.playbooks.files import files_in, files_of, template, write_files
from domain.common.errors import DomainError
from domain.playbooks.fields import FieldDefinition, FieldType, Layout, Section
from domain.services.playbooks import bundles
from tests.support.processes import dealwright, environment

GOAL, DRAFTER = "resources/overall-goal.md", "subagents/drafter.md"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "book"


@pytest.fixture
def cli(team, server):
    async def invoke(*arguments):
        where = ["--database-url", server.database_url, "--workspace", team.workspace_id]
        command = [*map(str, arguments), *where]
        done = await asyncio.to_thread(CliRunner().invoke, group, command, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.output

    return invoke


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


async def stored(team):
    return {
        d["path"]: d for d in (await team.playbook("documents { id path content revision }"))["documents"]
    }


async def test_pulled_files_hold_no_ids_and_push_back_as_no_change(team, cli, folder):
    agent = await team.agent_id("drafter")
    await team.write_document("PLAYBOOK.md", lambda text: text.replace('"drafter"', f'"{agent}"'))
    before = await stored(team)
    await cli("pull", folder)
    assert files_in(folder) == files_of(template("meddpicc"))
    for path, text in files_in(folder).items():  # as git checks them out on Windows
        (folder / path).write_bytes(text.replace("\n", "\r\n").encode())
    assert await cli("push", folder) == "Default is up to date.\n"
    assert await stored(team) == before


async def test_a_push_shows_its_diff_and_is_whole_or_nothing(team, cli, folder):
    deal = await team.new_deal(values=[{"key": "stage", "value": "evaluation"}])
    await cli("pull", folder)
    before = await stored(team)
    (folder / GOAL).write_text("Win.\n")
    (folder / DRAFTER).rename(folder / "subagents/writer.md")
    (folder / "resources/plays.md").unlink()
    edit(folder / "PLAYBOOK.md", '"drafter"', '"writer"')
    edit(folder / "subagents/meeting-prep.md", "agents/drafter/", "agents/writer/")
    edit(folder / "subagents/writer.md", "agents/drafter/", "agents/writer/")
    edit(folder / "fields.yaml", "      - evaluation\n", "")
    edit(folder / "fields.yaml", "        evaluation:\n", "        discovery:\n")
    with pytest.raises(DomainError, match="Deals hold the option 'evaluation'"):
        await cli("push", folder)
    preview = await cli("push", folder, "--replace", "stage:evaluation=proposal", "--dry-run")
    assert await stored(team) == before

    shown = await cli("push", folder, "--replace", "stage:evaluation=proposal")
    assert shown.splitlines()[:-1] == preview.splitlines()[:-1]
    assert {"+Win.", f"moved {DRAFTER} to subagents/writer.md", "deleted resources/plays.md"} <= set(
        shown.splitlines()
    )
    after = await stored(team)
    assert after["subagents/writer.md"]["id"] == before[DRAFTER]["id"]
    assert (after[GOAL]["content"], after["PLAYBOOK.md"]["revision"]) == ("Win.\n", 2)
    assert (await team.fields(deal))["stage"]["value"] == "proposal"
    assert "up to date" in await cli("pull", folder)


async def test_neither_push_nor_pull_overwrites_the_other_sides_edits(team, cli, folder):
    new = {"playbookId": (await team.playbook())["id"], "name": "Spare", "runOnAnyEvent": True}
    spare = (await team.do("createAgent", "agent { id }", **new))["agent"]["id"]
    await cli("pull", folder)
    (folder / GOAL).write_text("Mine.")
    (folder / "idea.md").write_text("New here.")
    await team.write_document("theirs.md", "New there.")
    await team.do("deleteAgent", agentId=spare)
    with pytest.raises(DomainError, match=r"since the pull: PLAYBOOK\.md, subagents/spare\.md, theirs\.md"):
        await cli("push", folder)
    assert f"kept your change to {GOAL}" in await cli("pull", folder)
    assert (folder / "theirs.md").exists() and not (folder / "subagents/spare.md").exists()

    await team.write_document(GOAL, "Theirs.")
    for command in ("pull", "push"):
        with pytest.raises(DomainError, match=GOAL):
            await cli(command, folder)
    assert ((folder / GOAL).read_text(), (await stored(team))[GOAL]["content"]) == ("Mine.", "Theirs.")
    await cli("pull", folder, "--force")
    assert (folder / GOAL).read_text() == "Theirs."
    await cli("push", folder)
    assert (await stored(team))["idea.md"]["content"] == "New here."


async def test_a_comment_in_the_fields_file_is_an_edit_but_its_layout_is_not(team, cli, folder):
    field = {"playbookId": (await team.playbook())["id"], "fieldKey": "stage"}
    await cli("pull", folder)
    edit(folder / "fields.yaml", "label: Stage", "label:   'Stage'")
    await team.do("updateField", label="Phase", **field)
    assert await cli("pull", folder) == "wrote fields.yaml\n"
    edit(folder / "fields.yaml", "label: Phase", "label: Phase  # ask finance")
    await team.do("updateField", label="Step", **field)
    with pytest.raises(DomainError, match=r"fields\.yaml"):
        await cli("pull", folder)


async def test_a_folder_from_elsewhere_needs_force_or_a_playbook_of_its_own(team, cli, folder):
    write_files(files_of(template("bant")), folder)
    with pytest.raises(DomainError, match="never pulled"):
        await cli("push", folder)
    await cli("push", folder, "--new", "Small deals")
    (folder / "fields.yaml").write_text("fields:\n  - {key: stage, label: Stage, type: text}\n")
    await cli("push", folder)
    default, made = (await team.query("{ playbooks { fields { key } archivedFields { key } } }"))["playbooks"]
    assert made["fields"] == [{"key": "stage"}] and {"key": "bant_need"} in made["archivedFields"]
    assert default["archivedFields"] == []
    with pytest.raises(DomainError, match="holds another playbook"):
        await cli("pull", folder, "--playbook", "default")


def test_check_applies_the_rules_of_a_save_with_no_database(folder, tmp_path):
    write_files(files_of(template("bant")), folder)
    edit(folder / DRAFTER, "name:", "model: sonet\nname:")
    env = environment(f"sqlite:///{tmp_path}/unused.db")
    assert "'sonet'" in dealwright("playbook", "check", folder, env=env, cwd=tmp_path).stderr
    assert not (tmp_path / "unused.db").exists()
    assert CliRunner().invoke(group, ["check", str(folder), "--strict"]).exit_code == 1
    (folder / DRAFTER).unlink()
    refusal = CliRunner().invoke(group, ["check", str(folder)]).exception
    assert "of PLAYBOOK.md: there is no agent 'drafter'" in refusal.message


def newer_template(name):
    old = template(name)
    script = old.documents["PLAYBOOK.md"] + (
        '<context><ref id="prices"/></context><trigger type="note"><ref id="pricer"/></trigger>'
        '<trigger type="field-change" field="risks"><ref id="pricer"/></trigger>'
    )
    documents = {"PLAYBOOK.md": script, "subagents/pricer.md": "Price.", "prices.md": "List.", GOAL: "Newer."}
    added = [
        FieldDefinition("", "", key, key, FieldType.TEXT) for key in ("discount", "rival", "region", "tier")
    ]
    return replace(
        old,
        documents={**old.documents, **documents},
        fields=(*old.fields, *added),
        owners={
            **old.owners,
            "discount": "pricer",
            "rival": "strategist",
            "region": "pricer",
            "tier": "pricer",
        },
        layout=Layout(sections=(Section("Pricing", ("discount",)),)),
    )


async def test_an_upgrade_adds_each_item_once_and_undoes_nothing(team, app, cli):
    book = {"playbookId": (await team.playbook())["id"]}
    await team.write_document(GOAL, "Ours.")
    await team.write_document("PLAYBOOK.md", lambda text: text.replace('<ref id="next-steps"/>', ""))
    await team.do("deleteDocument", id=(await stored(team))["resources/email-style.md"]["id"])
    await team.do("archiveField", fieldKey="risks", **book)
    await team.do("assignFieldOwner", fieldKey="the_play", **book)
    await team.do(
        "moveDocument", id=(await stored(team))["subagents/strategist.md"]["id"], path="subagents/coach.md"
    )
    await team.do("createField", key="region", label="Our region", type="TEXT", **book)
    await team.do(
        "createField", key="tier", label="Tier", type="TEXT", ownerId=await team.agent_id("coach"), **book
    )
    await team.do("assignFieldOwner", fieldKey="tier", **book)
    assert await cli("upgrade") == "Seller Ltd, Default: up to date\n"

    async def upgrade(dry_run=False):
        ports = replace(app.ports, templates=SimpleNamespace(bundle=newer_template))
        return await bundles.upgrade(ports, team.actor, book["playbookId"], dry_run)

    before, preview = await stored(team), await upgrade(dry_run=True)
    assert await stored(team) == before
    done = await upgrade()
    assert done.gained == preview.gained == [
        "subagents/pricer.md", "prices.md", "the field discount", "the owner of discount", "the field rival",
        "the owner of rival", "the owner of region", "prices.md as context", "pricer on note",
    ]  # fmt: skip
    assert [item.partition(":")[0] for item in done.waiting] == ["pricer on field-change risks"]
    after = await stored(team)
    assert after.pop("PLAYBOOK.md")["content"].startswith(before.pop("PLAYBOOK.md")["content"])
    assert {path: after[path] for path in before} == before and len(after) == len(before) + 2
    playbook = await team.playbook("fields { key label owner { slug } } layout { sections { title } }")
    fields = {field["key"]: (field["label"], field["owner"]["slug"]) for field in playbook["fields"]}
    assert (fields["rival"], fields["region"]) == (("rival", "coach"), ("Our region", "pricer"))
    assert fields["the_play"][1] == fields["tier"][1] == "crm-updater" and "risks" not in fields
    assert playbook["layout"]["sections"][-1] == {"title": "Pricing"}

    await team.do("deleteAgent", agentId=await team.agent_id("pricer"))
    await team.do("archiveField", fieldKey="discount", **book)
    assert (await upgrade()).gained == []


async def test_an_empty_playbook_file_is_pushed_only_by_force(team, cli, folder):
    await cli("pull", folder)
    before = await stored(team)
    (folder / "PLAYBOOK.md").write_text("\n")
    with pytest.raises(DomainError, match=r"PLAYBOOK\.md is empty.*--force"):
        await cli("push", folder)
    assert await stored(team) == before
    await cli("push", folder, "--force")
    assert (await stored(team))["PLAYBOOK.md"]["content"] == "\n"
