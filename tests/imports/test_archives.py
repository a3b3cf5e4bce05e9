"""Importing a .zip of files. All data is invented."""

import base64
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from app.formats import archives
from tests.formats.test_workbooks import workbook
from tests.imports.files import REPORT, call, invitation, mail, mbox


def archive(files, packing=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", packing) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return data.getvalue()


async def send_bytes(client, filename, data):
    report = await client.do(
        "importFile", REPORT, filename=filename, contentBase64=base64.b64encode(data).decode()
    )
    report["skipped"] = {skip["reason"]: skip["count"] for skip in report["skipped"]}
    return {name: value for name, value in report.items() if value}


async def test_an_archive_goes_in_like_a_folder_with_its_deals_first(team):
    deals = workbook(Deals=[["Deal name", "Contacts"], ["Buyer Inc", "Dana Ruiz (dana@buyer.example)"]])
    data = archive(
        {
            "Takeout/Mail/All mail.mbox": mbox(mail(), mail()),
            "Takeout/Calendar/Sam.ics": invitation(),
            "Takeout/archive_browser.html": "<p>",
            "Takeout/settings.json": '{"theme": "dark"}',
            "Maildir/cur/1.host:2,S": mail(),
            "Maildir/.Trash/cur/2.host:2,S": mail(),
            "__MACOSX/._calls.zip": "x",
            "calls.zip": archive(
                {"a.vtt": call("Sam Seller", "Dana Ruiz"), "deeper.zip": archive({"a.txt": "Hi"})}
            ),
            "zz.xlsx": deals,
        }
    )
    report = await send_bytes(team, "export.zip", data)
    assert report["created"] == 6
    assert report["skipped"] == {"a file of another kind": 2, "a draft, junk or deleted mail": 1}
    assert [problem["location"] for problem in report["problems"]] == ["export.zip/calls.zip/deeper.zip"]
    assert (await send_bytes(team, "export.zip", data))["unchanged"] == 6


async def test_damage_is_reported_for_the_file_that_it_hit(team):
    data = archive({"a.csv": "name,amount\nAcme,1\n", "b.txt": "Acme called.", "c.txt": "Fine."}, ZIP_STORED)
    report = await send_bytes(team, "a.zip", data.replace(b"Acme", b"Bolt"))
    assert report["waiting"] == 1
    assert [(p["location"], "damaged" in p["message"]) for p in report["problems"]] == [
        ("a.zip/a.csv", True),
        ("a.zip/b.txt", True),
    ]
    assert "not a .zip" in (await send_bytes(team, "a.zip", data[:40]))["problems"][0]["message"]


async def test_an_archive_that_unpacks_to_too_much_is_refused_whole(team):
    half = archive({"a.txt": b"a" * (archives.MOST_BYTES // 2 + 1)})
    report = await send_bytes(team, "a.zip", archive({"1.zip": half, "2.zip": half, "note.txt": "Hi"}))
    assert list(report) == ["problems"] and "unpacks to more than 100 MB" in report["problems"][0]["message"]
