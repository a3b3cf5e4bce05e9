"""A playbook as a folder: PLAYBOOK.md, fields.yaml and its other documents."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from app.playbooks.fields_file import fields_yaml, parse_fields
from domain.common.errors import Invalid
from domain.common.limits import Limits
from domain.common.text import check_size
from domain.playbooks.bundles import Bundle, about
from domain.playbooks.documents import PLAYBOOK_PATH, agent_slug, checked_content, checked_path
from domain.playbooks.frontmatter import check_header
from domain.playbooks.triggers import parse_script

FIELDS_PATH = "fields.yaml"
_TEMPLATES = Path(__file__).with_name("templates")


def read_bundle(folder: Path, most_bytes: int = Limits().document_bytes) -> Bundle:
    """Reads a playbook's folder, and checks each file by itself.

    Whether the refs of PLAYBOOK.md lead anywhere is checked when the bundle is applied.
    """
    for needed in (PLAYBOOK_PATH, FIELDS_PATH):
        if not (folder / needed).is_file():
            raise Invalid(f"{folder} is not a playbook's folder: it has no {needed}.")
    documents = {}
    for path in sorted(_document_paths(folder)):
        with _about(path):
            content = checked_content(_read(folder, checked_path(path), most_bytes), most_bytes)
            if path == PLAYBOOK_PATH:
                parse_script(content)
            elif agent_slug(path):
                check_header(content)
            documents[path] = content
    with _about(FIELDS_PATH):
        return parse_fields(_read(folder, FIELDS_PATH, most_bytes), documents)


def files_of(bundle: Bundle) -> dict[str, str]:
    documents = {checked_path(path): content for path, content in bundle.documents.items()}
    return documents | {FIELDS_PATH: fields_yaml(bundle)}


def files_in(folder: Path) -> dict[str, str]:
    """Reads a folder's files without checking them, for comparing with the server's."""
    paths = [*_document_paths(folder)] if folder.exists() else []
    if (folder / FIELDS_PATH).exists():
        paths.append(FIELDS_PATH)
    files = {}
    for path in paths:
        with _about(path):
            files[path] = _inside(folder, path).read_bytes().decode(errors="replace")
    return files


def write_files(files: Mapping[str, str | None], folder: Path) -> None:
    """Writes files into a folder, and deletes those whose content is None.

    Deletions go first, since on some disks a new name is the old one in another case.
    """
    for path in files:
        with _about(path):
            _inside(folder, path)
    for path, content in sorted(files.items(), key=lambda item: item[1] is not None):
        with _about(path):
            if content is None:
                (folder / path).unlink()
            else:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content.encode())


def template_names() -> list[str]:
    return sorted(file.parent.name for file in _TEMPLATES.glob(f"*/{PLAYBOOK_PATH}"))


@cache
def template(name: str) -> Bundle:
    names, wanted = template_names(), name.strip().lower()
    if wanted not in names:
        raise Invalid(f"There is no template {name!r:.80}. Choose one of {', '.join(names)}.", "template")
    first_release = json.loads((_TEMPLATES / "first-release.json").read_bytes())
    return replace(read_bundle(_TEMPLATES / wanted), first_digests=first_release.get(wanted, {}))


class BundledTemplates:
    """Implements the Templates port, from the folders in `templates/`."""

    names = staticmethod(template_names)
    bundle = staticmethod(template)


def _document_paths(folder: Path, within: str = "") -> Iterator[str]:
    with _about(within or str(folder)):
        entries = [entry for entry in (folder / within).iterdir() if not entry.name.startswith(".")]
    for entry in entries:
        if entry.is_dir() and entry.is_symlink():
            raise Invalid(f"{within}{entry.name}: A link to a folder is not followed. Copy its files here.")
        if entry.is_dir():
            yield from _document_paths(folder, f"{within}{entry.name}/")
        elif entry.suffix.lower() == ".md":
            yield within + entry.name


def _inside(folder: Path, path: str) -> Path:
    """Returns a file's full path, and refuses a link that leads out of the folder."""
    if not (folder / path).resolve().is_relative_to(folder.resolve()):
        raise Invalid("It is a link to a place outside the playbook's folder.")
    return folder / path


def _read(folder: Path, path: str, most_bytes: int) -> str:
    file = _inside(folder, path)
    check_size(file.stat().st_size, most_bytes, "The file")
    try:
        return file.read_bytes().decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Invalid(f"Line {line}: this is not UTF-8. Save the file as UTF-8.") from None


@contextmanager
def _about(path: str) -> Iterator[None]:
    """Puts the file's path before the message of an error raised inside it, the system's included."""
    with about(path):
        try:
            yield
        except OSError as error:
            raise Invalid(f"{error.strerror}.") from None
