"""The documents that an agent gets in its first request. One that nobody has filled in is never among them."""

from collections.abc import Mapping

from domain.agents.markup import escaped, lines, tag
from domain.playbooks.documents import Document, DocumentKind, output_of, output_path
from domain.playbooks.frontmatter import body_of
from domain.playbooks.playbooks import Agent, Playbook
from domain.workspaces.workspaces import Workspace


def shared_documents(playbook: Playbook) -> list[str]:
    """Returns markup for the context documents, and for the paths of those that can be read on demand."""
    context = playbook.context_documents()
    others = [
        path
        for path, document in playbook.documents.items()
        if document.kind is DocumentKind.PLAIN and document not in context and not document.is_unfilled
    ]
    return [
        *(_whole(document) for document in context if not document.is_unfilled),
        tag("documents_on_demand", lines(others)) if others else "",
    ]


def agents_documents(playbook: Playbook, agent: Agent) -> list[str]:
    """Returns markup for the playbook's documents that an agent's fields link to, or that it `reads`."""
    linked = (playbook.documents.get(field.linked_doc_path or "") for field in playbook.writable_by(agent))
    wanted = {d.path: d for d in (*linked, *map(playbook.document_for, agent.header.reads)) if d}
    shared = playbook.context_documents()
    # Instructions may point to a document, and finding it empty would cost a turn.
    instructions = f"{playbook.script.prose}\n{agent.body}"
    empty = [
        p for p, d in playbook.documents.items() if d.is_unfilled and p.removesuffix(".md") in instructions
    ]
    return [
        *(
            _whole(document)
            for document in wanted.values()
            if document not in shared and not document.is_unfilled
        ),
        tag("empty_documents_not_to_read", lines(empty)) if empty else "",
    ]


def read_outputs(agent: Agent, written: Mapping[str, Document]) -> dict[str, Document]:
    """Picks, by path, what an agent `reads` of the documents that agents have written on its deal or seller."""
    paths = (output_path(*output) for output in map(output_of, agent.header.reads) if output)
    return {path: written[path] for path in paths if path in written}


def output_markup(document: Document, workspace: Workspace) -> str:
    """Returns an agent's document, escaped since it may hold outsiders' text."""
    content = f"\n{escaped(document.content)}\n"
    return tag("document", content, path=document.path, written=workspace.day_of(document.updated_at))


def _whole(document: Document) -> str:
    return tag("document", f"\n{body_of(document.content).strip()}\n", path=document.path)
