"""A playbook's tabs, and its field editor."""

from starlette.responses import Response

from app.console.page_requests import Data, Page, PageRequest, present

_EVENT_KINDS = ("EMAIL", "MEETING", "NOTE", "SLACK", "CALENDAR", "EXTERNAL_CRM")
_NEW_FIELD: Data = {
    **dict.fromkeys(("key", "label", "type", "description", "linkedDocPath", "rubric", "cues")),
    **dict.fromkeys(("options", "closedOptions", "approvalRequiredOptions"), ()),
    **{"needsQuote": True, "agentEditsForbidden": False, "agentRequiresApproval": False},
}


async def playbook_page(visit: PageRequest, template: str, **values: object) -> Response:
    shared = await visit.query("Playbook", id=visit.ids["id"])
    present(shared["playbook"], "playbook")
    return visit.page(f"playbook/{template}.html", **shared, **values)


async def _playbook(visit: PageRequest, operation: str) -> Data:
    playbook: Data | None = (await visit.query(operation, id=visit.ids["id"]))["playbook"]
    return present(playbook, "playbook")


async def home(visit: PageRequest) -> Response:
    kind = visit.asked.get("kind", "EMAIL")
    data = await _playbook(visit, "PlaybookHome")
    dispatch = (await visit.query("Dispatch", id=visit.ids["id"], kind=kind))["explainDispatch"]
    return await playbook_page(visit, "home", **data, dispatch=dispatch, kinds=_EVENT_KINDS, kind=kind)


async def layout(visit: PageRequest) -> Response:
    return await playbook_page(visit, "layout", **await _playbook(visit, "PlaybookLayout"))


async def crm(visit: PageRequest) -> Response:
    return await playbook_page(visit, "crm", **await _playbook(visit, "PlaybookFields"))


async def field_editor(visit: PageRequest) -> Response:
    data = await _playbook(visit, "FieldEditor")
    key = visit.ids.get("key")
    field = next((field for field in data["fields"] if field["key"] == key), None) if key else _NEW_FIELD
    return await playbook_page(visit, "field", **data, field=present(field, "field"))


def _to_fields(visit: PageRequest) -> str:
    return f"/playbooks/{visit.ids['id']}/crm"


ONWARD = {
    "CreatePlaybook": lambda visit: f"/playbooks/{visit.outcome.payload['playbook']['id']}",
    "CreateAgent": lambda visit: f"/agents/{visit.outcome.payload['agent']['id']}",
    "CreateDocument": lambda visit: (
        f"/playbooks/{visit.ids['id']}/documents/{visit.outcome.payload['document']['id']}"
    ),
    "DeleteDocument": lambda visit: f"/playbooks/{visit.ids['id']}",
    **dict.fromkeys(("CreateField", "UpdateField", "ArchiveField"), _to_fields),
}
pages = [
    Page("/playbooks/{id}", home, ONWARD),
    Page("/playbooks/{id}/overview", layout, ONWARD),
    Page("/playbooks/{id}/crm", crm, ONWARD),
    Page("/playbooks/{id}/new-field", field_editor, ONWARD),
    Page("/playbooks/{id}/fields/{key}", field_editor, ONWARD),
]
