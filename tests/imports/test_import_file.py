"""Importing files through the API, and changing the events afterwards."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest

from domain.common.errors import LimitExceeded
from domain.common.limits import Limits
from domain.imports.imports import ImportFile
from domain.people.people import Side
from domain.services.deals.contexts import deal_at
from domain.services.imports import event_import
from domain.services.imports.imports import ImportOptions, import_files
from resolvers.imports.import_operations import ImportFileInput
from tests.imports.files import SAM, call, invitation, mail, mbox, send, timeline, upload
from tests.model_server import call as tool

MEETING = "participants { email } meeting { startsAt cancelled }"


def source(name, content):
    return ImportFile(name, lambda: BytesIO(content.encode()))


async def run_ids(client, deal):
    return (await client.deal(deal, "runs { nodes { id } }"))["runs"]["nodes"]


async def test_a_mailbox_of_several_batches_makes_one_run_and_goes_in_once(team):
    deal = await team.new_deal()
    messages = [mail(text=f"Point {n}.", days_ago=n + 0.5) for n in range(120)]
    box = mbox(*messages, messages[0], "Subject: no sender\n\nText", mail(more="Precedence: bulk\n"))

    rehearsed = await send(team, "all.mbox", box, dryRun=True)
    assert await timeline(team, deal) == []
    assert await send(team, "all.mbox", box) == rehearsed
    [problem] = rehearsed.pop("problems")
    assert "message 122" in problem["location"]
    assert rehearsed == {"created": 120, "unchanged": 1, "runs": 1, "skipped": {"bulk mail": 1}}

    [run] = await run_ids(team, deal)
    newest = await timeline(team, deal, "historic run { id }")
    assert newest == [{"historic": n >= 14, "run": run} for n in range(50)]
    assert (await send(team, "all.mbox", box)).keys() == {"unchanged", "skipped", "problems"}
    assert await run_ids(team, deal) == [run]


async def test_the_same_import_after_a_crash_queues_the_runs_that_are_owed(team, app, monkeypatch):
    deal, files = await team.new_deal(), [source("a.eml", mail())]

    async def die(*_):
        raise ConnectionError

    with monkeypatch.context() as patched, pytest.raises(ConnectionError):
        patched.setattr(event_import, "queue_deferred_runs", die)
        await import_files(app.ports, team.actor, files, ImportOptions())
    assert await run_ids(team, deal) == []

    report = await import_files(app.ports, team.actor, files, ImportOptions())
    assert (report.created, report.unchanged, report.runs) == (0, 1, 1)
    assert [event["run"] for event in await timeline(team, deal, "run { id }")] == await run_ids(team, deal)


async def test_a_dry_run_matches_mail_to_the_deals_that_it_would_create(team, app):
    deals = "Deal name,Stage,Contacts\nOpen,Proposal,dana@buyer.example\nWon,Closed won,lee@won.example\n"
    box = mbox(mail(), mail("lee@won.example"), mail("kim@new.example"))
    files = [source("a.mbox", box), source("1.ics", invitation()), source("2.ics", invitation(1))]
    files.append(source("deals.csv", deals))
    rehearsed = await import_files(app.ports, team.actor, files, ImportOptions(dry_run=True))
    assert await team.query("{ deals { totalCount } }") == {"deals": {"totalCount": 0}}
    assert await import_files(app.ports, team.actor, files, ImportOptions()) == rehearsed
    assert (rehearsed.created, rehearsed.updated, rehearsed.waiting, rehearsed.runs) == (5, 1, 1, 1)


async def test_mail_keeps_its_original_text_even_with_no_words_of_its_own(team):
    deal = await team.new_deal()
    quoted = f"On Monday, 5 January 2026 at 09:00, {SAM} wrote:\n> We save you half."
    await send(team, "a.eml", mail(text=quoted, subject="Re: Savings"))
    [stored] = await timeline(team, deal, "passages { text } originalText participants { side }")
    assert (stored["passages"], stored["participants"][0]["side"]) == ([], "BUYER")
    assert "We save you half." in stored["originalText"]


async def test_a_date_in_the_future_is_dropped_and_reported(team):
    deal = await team.new_deal()
    report = await send(team, "a.eml", mail(days_ago=-400))
    assert report["created"] == 1 and "in the future" in report["problems"][0]["message"]
    assert await timeline(team, deal, "undated") == [{"undated": True}]


async def test_an_undated_call_takes_a_date_from_a_second_import(team):
    deal, content = await team.new_deal(), call("Sam Seller", "Dana Ruiz")
    await send(team, "call.vtt", content)
    assert await send(team, "call.vtt", content, at="2026-03-02T10:00:00Z") == {"updated": 1}
    assert await timeline(team, deal, "undated occurredAt") == [
        {"undated": False, "occurredAt": "2026-03-02T10:00:00+00:00"}
    ]


async def test_the_same_note_on_two_days_is_two_notes(team):
    deal = await team.new_deal()
    for name in ("2026-03-02.txt", "2026-03-09.txt", "2026-03-09 copy.txt"):
        await send(team, name, "Left a voicemail.", dealId=deal)
    assert len(await timeline(team, deal)) == 2


async def test_an_event_over_the_limit_is_reported_and_the_rest_goes_in(team, app):
    await team.new_deal()
    ports = replace(app.ports, limits=Limits(event_bytes=100))
    box = mbox(mail(text="word " * 50), mail(text="Yes.\n\n" + "> history\n" * 50, subject="Re: Hello"))
    report = await import_files(ports, team.actor, [source("a.mbox", box)], ImportOptions())
    assert report.created == 1
    assert [problem.message for problem in report.problems] == [
        "The event's text is over the limit of 100 bytes."
    ]


async def test_bad_input_is_refused(team):
    deal, note = await team.new_deal(), upload("a.txt", "A note.")
    tomorrow = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    for input, field in [
        (note | {"contentBase64": "not base64!"}, "contentBase64"),
        (note | {"filename": " "}, "filename"),
        (note | {"dealId": "deal_none"}, "dealId"),
        (note | {"at": tomorrow}, "at"),
        (upload("a.csv", "name\nA\n") | {"dealId": deal}, "dealId"),
    ]:
        assert (await team.refused("importFile", **input))["field"] == ["input", field]
    assert (await (await team.new_user("VIEWER")).refused("importFile", **note))["code"] == "FORBIDDEN"
    with pytest.raises(LimitExceeded):
        ImportFileInput(filename="a.txt", content_base64=note["contentBase64"]).source(most_bytes=3)


@pytest.mark.parametrize("order", ["012", "210", "120", "021"])
async def test_a_meetings_versions_give_one_result_in_any_order(team, order):
    deal = await team.new_deal()
    versions = [invitation(), invitation(1, "20990106T100000Z"), invitation(2, guest=None, method="CANCEL")]
    for index in order:
        await send(team, "a.ics", versions[int(index)])
    [stored] = await timeline(team, deal, MEETING)
    assert stored["meeting"]["cancelled"] and {"email": "dana@buyer.example"} in stored["participants"]
    for version in versions:
        assert await send(team, "a.ics", version) == {"unchanged": 1}


async def test_an_update_moves_the_meeting(team):
    deal = await team.new_deal()
    assert await send(team, "a.ics", invitation()) == {"created": 1}
    assert await send(team, "a.ics", invitation(1, "20990106T100000Z")) == {"updated": 1}
    [stored] = await timeline(team, deal, MEETING)
    assert stored["meeting"] == {"startsAt": "2099-01-06T10:00:00+00:00", "cancelled": False}


async def test_correcting_a_side_checks_values_and_proposals_again(claude_team, claude_app, model):
    team, said = claude_team, "closing the books takes twelve days"
    pain, metrics = "meddpicc_identify_pain", "meddpicc_metrics"
    updates = [{"key": key, "value": "Slow", "signal": "green", "quotes": [said]} for key in (pain, metrics)]
    finish = tool("finish", summary="Done")
    model.script = lambda r: (
        [tool("update_fields", updates=updates), finish] if r.agent == "strategist" else [finish]
    )
    deal = await team.new_deal()
    await team.do("setFieldValue", dealId=deal, key=metrics, value="Unknown")
    first = await team.ingest(deal, f"For us, {said}.", {"name": "Robin Hale"}, kind="MEETING")
    await team.updates(deal, first["cursor"])
    position, _ = await claude_app.store.head(team.workspace_id)

    async def signals():
        quoted = "signal evidence { author { side } }"
        now = await team.deal(deal, f'fields(keys: ["{pain}"]) {{ {quoted} }} proposals {{ {quoted} }}')
        return [
            (one["signal"], one["evidence"][0]["author"]["side"]) for one in now["fields"] + now["proposals"]
        ]

    correction = {"eventId": first["event"]["id"], "name": "Robin Hale"}
    assert await signals() == [("YELLOW", "UNKNOWN")] * 2
    await team.do("correctSide", **correction, side="BUYER")
    assert await signals() == [("GREEN", "BUYER")] * 2
    await team.do("correctSide", **correction, side="SELLER")
    assert await signals() == [("YELLOW", "SELLER")] * 2

    async with claude_app.store.read(team.workspace_id) as reader:
        state, [event] = await deal_at(reader, deal, position)
    assert event.passages[0].author.side is state.value(pain).evidence[0].author.side is Side.UNKNOWN
    assert (await team.refused("correctSide", **correction | {"name": "Nobody"}, side="BUYER"))[
        "code"
    ] == "INVALID"
    member = await team.new_user("MEMBER")
    assert (await member.refused("correctSide", **correction, side="BUYER"))["code"] == "NOT_FOUND"


async def test_a_correction_can_hold_for_the_whole_deal(team):
    deal, partner = await team.new_deal(), {"email": "consultant@buyer.example"}
    first = await team.ingest(deal, author=partner)
    await team.ingest(deal, author=partner)
    await team.do("correctSide", eventId=first["event"]["id"], **partner, side="SELLER", wholeDeal=True)
    await team.ingest(deal, author=partner)
    assert await timeline(team, deal, "participants { side }") == [{"participants": [{"side": "SELLER"}]}] * 3


async def test_declining_a_meeting_calls_it_off_if_it_is_on_record(team):
    deal = await team.new_deal()
    declined = invitation(1, more="ATTENDEE;PARTSTAT=DECLINED:mailto:sam@seller.example\n")
    assert await send(team, "a.ics", declined) == {"skipped": {"a declined meeting": 1}}
    await send(team, "a.ics", invitation())
    assert (await send(team, "a.ics", declined))["updated"] == 1
    assert await timeline(team, deal, "meeting { cancelled }") == [{"meeting": {"cancelled": True}}]
