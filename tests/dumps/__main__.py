import asyncio
import json
import sys
import tempfile

from tests.conftest import opened
from tests.dumps import FOLDER, digest_of, dump
from tests.support.filled import fill


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with opened(f"sqlite:///{folder}/filled.db") as app:
            await fill(app)
            dumped = await asyncio.to_thread(dump, app.store.database)
    if empty := [name for name, rows in dumped["tables"].items() if not rows]:
        sys.exit(f"No rows in {', '.join(empty)}. Add some in tests/support/filled.py.")
    about = {
        "about": "Invented data.",
        "draft": "--draft" in sys.argv,
        "migration": digest_of(dumped["format"]),
    }
    path = FOLDER / f"{dumped['format']}.json"
    path.write_text(json.dumps(about | dumped, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")
    print(f"Wrote {path}")


asyncio.run(main())
