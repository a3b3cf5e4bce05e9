"""The tools' schemas for a model, and the reading of its calls."""

import inspect
from typing import Any

from pydantic import TypeAdapter, ValidationError

from domain.agents import actions
from domain.runs.runs import ToolCall

_TOOLS: dict[str, type[actions.Action]] = {
    "update_fields": actions.UpdateFields,
    "write_document": actions.WriteDocument,
    "create_task": actions.CreateTask,
    "update_task": actions.UpdateTask,
    "update_contact": actions.UpdateContact,
    "update_stakeholder": actions.UpdateStakeholder,
    "identify_speaker": actions.IdentifySpeaker,
    "read_document": actions.ReadDocument,
    "search_timeline": actions.SearchTimeline,
    "finish": actions.Finish,
}
_ADAPTERS: dict[str, TypeAdapter[actions.Action]] = {name: TypeAdapter(cls) for name, cls in _TOOLS.items()}


def _trimmed(schema: Any) -> Any:
    """Removes the titles and defaults that pydantic adds to a schema: every request would pay for them."""
    if isinstance(schema, list):
        return [_trimmed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: {name: _trimmed(subschema) for name, subschema in value.items()}
        if key == "properties"
        else _trimmed(value)
        for key, value in schema.items()
        if key not in ("title", "default", "description")
    }


# Every agent gets the same list, so that they share a cache. Ownership is enforced on the write.
SCHEMAS: tuple[dict[str, Any], ...] = tuple(
    {
        "name": name,
        "description": " ".join((inspect.getdoc(cls) or "").split()),
        "input_schema": _trimmed(_ADAPTERS[name].json_schema()),
    }
    for name, cls in _TOOLS.items()
)


def action_of(call: ToolCall) -> actions.Action:
    if call.name not in _ADAPTERS:
        return actions.Malformed(f"There is no tool {call.name!r:.80}. Use one of {', '.join(_TOOLS)}.")
    try:
        return _ADAPTERS[call.name].validate_python(call.input)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc'])) or 'input'}: {e['msg']}" for e in error.errors()[:5])
        return actions.Malformed(f"Bad input for {call.name}. {'; '.join(faults)}.")
