"""Each cloud's form of a request, put back into Anthropic's."""

import re

from tests.model_server.rules import require

_VERTEX = re.compile(r"/v1/projects/[^/]+/locations/[^/]+/publishers/anthropic/models/([^/:]+):(\w+)")


def as_anthropic(path, body):
    """Returns the path and body. A cloud's address starts with its name, such as `model.url + "/bedrock"`."""
    provider, _, rest = path[1:].partition("/")
    if provider == "foundry":
        return f"/{rest}", body
    if provider == "bedrock":
        require(body["model"].startswith("anthropic."), "The provided model identifier is invalid.")
        return f"/{rest}", body | {"model": body["model"].removeprefix("anthropic.")}
    if provider == "vertex" and (match := _VERTEX.fullmatch(f"/{rest}")):
        require(body.pop("anthropic_version", None), "anthropic_version is missing")
        if match[1] == "count-tokens":
            return "/v1/messages/count_tokens", body
        require("model" not in body, "the model belongs in the path")
        require((match[2] == "streamRawPredict") == bool(body.get("stream")), "the method does not fit")
        return "/v1/messages", body | {"model": match[1]}
    return path, body
