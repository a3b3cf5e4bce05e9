"""dealwright eval: scoring labelled deals, and exporting a team's corrections as such deals."""

import json

import pytest

from app.agents.evaluation import evaluate
from app.engines.local.engine import LocalEngine
from app.formats.labelled_deals import read_deals
from domain.common.errors import Invalid
from domain.common.limits import Limits
from domain.evaluation.scoring import Label, Tally
from tests.local.desk import playbook
from tests.model_server import BAD_KEY, call
from tests.support.processes import ROOT, dealwright, environment

DEAL = """
name: Invented deal
people:
  dana: {name: Dana Ruiz, email: dana@buyer.example, side: buyer}
events:
  - id: e1
    kind: email
    at: 2026-09-03
    passages:
      - by: dana
        text: Our biggest problem is late invoices. We're also evaluating Northwind. Bob pays for things.
          Legal needs two weeks to review the MSA. We plan to sign by 9 October.
labels:
  close_date: {value: 2026-10-09}
  meddpicc_identify_pain:
    signal: green
    evidence: [{event: e1, quote: problem is late invoices}]
  meddpicc_competition:
    signal: yellow
    evidence: [{event: e1, quote: Bob pays for things}]
  meddpicc_economic_buyer:
    evidence: [{event: e1, quote: Bob pays for things}]
  meddpicc_paper_process: null
  meddpicc_champion: null
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deal.yaml").write_text(DEAL)
    return tmp_path


async def scored(folder):
    return await evaluate(LocalEngine(), playbook(), read_deals(folder, playbook().fields), Limits())


async def test_each_outcome_is_counted(folder):
    report = await scored(folder)
    assert report.fields == {
        "close_date": Tally(evidenced=1, filled=1, right=1),
        "meddpicc_identify_pain": Tally(evidenced=1, filled=1, right=1, signalled=1, same_alarm=1),
        "meddpicc_competition": Tally(evidenced=1, filled=1),
        "meddpicc_economic_buyer": Tally(evidenced=1),
        "meddpicc_paper_process": Tally(unevidenced=1),
        "meddpicc_champion": Tally(unevidenced=1, left_empty=1),
    }
    rates = report.overall.rates()
    assert [rates[name] for name in ("precision", "recall", "filled", "abstentions")] == [
        (2, 4),
        (2, 4),
        (3, 4),
        (1, 2),
    ]


async def test_the_engine_keeps_its_quality_on_deals_that_it_was_not_trained_on():
    deals = read_deals(ROOT / "evaluation" / "tuning" / "unlearned", playbook().fields)
    rates = (await evaluate(LocalEngine(), playbook(), deals, Limits())).overall.rates()
    for name, least in {"precision": 0.95, "filled": 0.63, "abstentions": 0.98, "red_or_not": 0.9}.items():
        assert rates[name][0] >= least * rates[name][1] > 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("quote: problem is late", "quote: problem is early", "not on this deal's timeline"),
        ("by: dana", "by: lee", "no such person as lee"),
        ("meddpicc_champion", "champion", "no such field as champion"),
        ("kind: email", "kind: fax", "events.0.kind"),
        ("signal: green", "sginal: green", "sginal"),
        ("value: 2026-10-09", "value: soon", "takes a date"),
        ("name: Invented deal", "name: [", "cannot be read as YAML"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(folder, old, new, cause):
    (folder / "deal.yaml").write_text(DEAL.replace(old, new))
    with pytest.raises(Invalid, match=rf"deal\.yaml.*{cause}"):
        read_deals(folder, playbook().fields)


def test_a_model_is_scored_under_the_same_rules(folder, model):
    updates = [
        {"key": "meddpicc_economic_buyer", "value": "Bob", "quotes": ["Bob pays for things"]},
        {"key": "meddpicc_champion", "value": "Dana", "quotes": ["words that nobody said"]},
    ]
    model.script = lambda request: [
        *[call("update_fields", updates=updates)] * (request.agent == "strategist" and request.turn == 0),
        call("finish", summary="Done"),
    ]
    env = environment(model=model, engine="local")
    report = json.loads(
        dealwright("eval", folder, "--engine", "anthropic", "--json", env=env, cwd=folder).stdout
    )
    assert report["overall"]["precision"] == {"count": 1, "of": 1, "rate": 1.0}
    assert report["overall"]["abstentions"]["rate"] == 1.0
    assert report["model_calls"] == 3

    model.script = lambda request: BAD_KEY
    failed = dealwright("eval", folder, "--engine", "anthropic", env=env, cwd=folder, check=False)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Nothing was scored" in failed.stderr


async def test_corrections_are_exported_with_the_events_known_then(team, server, tmp_path):
    deal = await team.new_deal()
    await team.ingest_and_watch(
        deal,
        "The price is $48,500. We're also evaluating Northwind.\nOur biggest problem is: late invoices. "
        "We have signed the contract.",
    )
    pain = (await team.fields(deal))["meddpicc_identify_pain"]
    await team.do("setFieldValue", dealId=deal, key="amount", value=50000)
    await team.do("setFieldValue", dealId=deal, key="meddpicc_competition", value=None)
    await team.do("setFieldValue", dealId=deal, key=pain["key"], value=pain["value"], signal="GREEN")
    await team.do("setFieldValue", dealId=deal, key="meddpicc_champion", value="No agent wrote here")
    [proposal] = (await team.deal(deal, "proposals { id }"))["proposals"]
    await team.do("rejectProposal", id=proposal["id"])
    await team.ingest_and_watch(deal, "This time we have signed the agreement.")
    [proposal] = (await team.deal(deal, "proposals { id }"))["proposals"]

    def export(name):
        arguments = ("eval", "--export", tmp_path / name, "--workspace", team.workspace_id)
        return dealwright(*arguments, env=environment(server.database_url), cwd=tmp_path, check=False)

    assert export("first").returncode == 0
    [labelled] = read_deals(tmp_path / "first", playbook().fields)
    assert len(labelled.timeline) == 1
    confirmed = labelled.labels.pop(pain["key"])
    assert (confirmed.signal, confirmed.evidence[0].quote) == ("green", pain["evidence"][0]["quote"])
    assert labelled.labels == {
        "amount": Label(value={"amount": "50000.00", "currency": "USD"}),
        "meddpicc_competition": None,
        "stage": Label(rejected="closed_won"),
    }
    assert (await scored(tmp_path / "first")).overall.rates()["precision"] == (1, 4)
    assert "not an empty folder" in export("first").stderr

    await team.do("acceptProposal", id=proposal["id"])
    export("second")
    earlier, later = read_deals(tmp_path / "second", playbook().fields)
    assert "stage" not in earlier.labels
    assert (len(later.timeline), later.labels["stage"].value) == (2, "closed_won")
