"""Keeping a folder and a playbook in step, so that neither side's edits are lost unasked."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import unified_diff
from hashlib import sha256
from pathlib import Path

import msgspec

from app.playbooks.fields_file import fields_yaml, parse_fields
from app.playbooks.files import FIELDS_PATH, files_in, files_of, write_files
from domain.common.errors import Conflict, DomainError, Invalid
from domain.playbooks.bundles import Bundle, bundle_of, plain_text
from domain.playbooks.playbooks import Playbook

MARK_PATH = ".dealwright.json"

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class LastSync:
    """The playbook as it stood at the folder's last pull or push."""

    workspace_id: str
    playbook_id: str
    digests: dict[str, str]


def read_mark(folder: Path) -> LastSync | None:
    if not (folder / MARK_PATH).is_file():
        return None
    try:
        return msgspec.json.decode((folder / MARK_PATH).read_bytes(), type=LastSync)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Invalid(f"{MARK_PATH} is damaged. Restore it, or delete it and pull again.") from None


def write_mark(folder: Path, workspace_id: str, playbook: Playbook) -> None:
    last_sync = LastSync(workspace_id, playbook.id, _digests(files_of(bundle_of(playbook))))
    write_files({MARK_PATH: msgspec.json.format(msgspec.json.encode(last_sync).decode()) + "\n"}, folder)


def pull(folder: Path, workspace_id: str, playbook: Playbook, force: bool) -> list[str]:
    """Brings a folder up to date with a playbook, and returns a line for each file that differed.

    Even by force, it deletes only files that came from the server.
    """
    last_sync, files = read_mark(folder), files_of(bundle_of(playbook))
    if last_sync and last_sync.playbook_id != playbook.id and not force:
        raise Conflict(f"{folder} holds another playbook. Choose another folder, or replace it with --force.")
    server, local = _digests(files), _digests(_local_files(folder))
    base = last_sync.digests if last_sync else {}
    differing = sorted(path for path in server.keys() | local.keys() if server.get(path) != local.get(path))
    edited = {path for path in differing if local.get(path) != base.get(path)}
    conflicts = sorted(path for path in edited if server.get(path) != base.get(path))
    if conflicts and not force:
        raise Conflict(
            f"Nothing was pulled, since these changed both here and on the server: {', '.join(conflicts)}. "
            "Commit or copy your edits, then take the server's files with --force."
        )
    kept = edited - server.keys() - base.keys() if force else edited
    to_write = {path: files.get(path) for path in differing if path not in kept}
    write_files(to_write, folder)
    write_mark(folder, workspace_id, playbook)

    def what_happened(path: str) -> str:
        if path in kept:
            return f"kept your change to {path}"
        return f"wrote {path}" if path in files else f"removed {path}"

    return [what_happened(path) for path in differing]


def check_unchanged(last_sync: LastSync | None, pushed: Bundle, playbook: Playbook) -> None:
    """Refuses a push that would undo what was done on the server since the folder last matched it."""
    pulled = last_sync is not None and last_sync.playbook_id == playbook.id
    base = last_sync.digests if last_sync and pulled else {}
    server, local = _digests(files_of(bundle_of(playbook))), _digests(files_of(pushed))
    newer = sorted(p for p in server.keys() | base.keys() if server.get(p) not in (base.get(p), local.get(p)))
    if newer:
        cause = "changed on the server since the pull" if pulled else "differ, and were never pulled to here"
        raise Conflict(
            f"Nothing was pushed, since these {cause}: {', '.join(newer)}. "
            "Pull first, or overwrite them with --force."
        )


def difference(before: Playbook | None, after: Playbook) -> Iterator[str]:
    """Yields a unified diff of two versions of a playbook, as files."""
    old, new = files_of(bundle_of(before)) if before else {}, files_of(bundle_of(after))
    earlier = {document.id: path for path, document in before.documents.items()} if before else {}
    pairs = [(earlier.pop(document.id, None), path) for path, document in after.documents.items()]
    gone = [(path, None) for path in earlier.values()]
    for source, target in (*pairs, *gone, (FIELDS_PATH if before else None, FIELDS_PATH)):
        if source is None:
            yield f"added {target}"
        elif target is None:
            yield f"deleted {source}"
        elif source != target:
            yield f"moved {source} to {target}"
        one, other = (
            plain_text(text).split("\n") if text else []
            for text in (old.get(source or ""), new.get(target or ""))
        )
        for line in unified_diff(one, other, source or "/dev/null", target or "/dev/null", lineterm=""):
            yield _CONTROL.sub("\ufffd", line)  # a document must not steer the terminal


def _local_files(folder: Path) -> dict[str, str]:
    """Reads a folder's files, with fields.yaml in its standard layout so that spacing is no edit.

    If it has comments, it stays as it is: they are an edit to keep.
    """
    files = files_in(folder)
    try:
        tidy = fields_yaml(parse_fields(files.get(FIELDS_PATH, ""), files))
    except DomainError:
        return files
    return files | {FIELDS_PATH: tidy} if tidy.count("#") == files[FIELDS_PATH].count("#") else files


def _digests(files: Mapping[str, str]) -> dict[str, str]:
    return {path: sha256(plain_text(text).encode()).hexdigest()[:16] for path, text in sorted(files.items())}
