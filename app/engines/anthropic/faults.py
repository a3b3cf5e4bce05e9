"""What each way that a call can go wrong means: try again, wait, or fail with the cause."""

import math
import re
from dataclasses import dataclass
from typing import Any

import anthropic

from app.engines.anthropic.messages import Message

NOT_THE_API = "What answered is not the Messages API. Check the API's address."

_SPEND_LIMIT = "The account has reached its spending limit. Raise it, or wait until it renews."
_UNKNOWN_MODEL = "Check the model's name and the API's address."
_ACCOUNT_STATUSES = {
    401: "Check the API key.",
    402: "Check the account's billing.",
    403: "The API key may not use this model.",
    404: _UNKNOWN_MODEL,
}
# These come as a plain 400, which only its words tell from a bad request.
_ACCOUNT_WORDS = {
    r"credit balance": "The account's credit balance is too low. Add credit.",
    r"(usage|spend|spending) limit": _SPEND_LIMIT,
    r"workspace[-_ ]id": "The key needs a workspace that it may use. Check ANTHROPIC_WORKSPACE_ID.",
    r"(organization|workspace) (has been|is) (disabled|archived)": "The account has been disabled.",
    r"model identifier is invalid": _UNKNOWN_MODEL,
}
_TOO_LARGE = "The request is too large: lower the timeline budget."
_STOPS = {
    "max_tokens": "The model ran out of output tokens",
    "refusal": "The model declined the request",
    "model_context_window_exceeded": "The conversation does not fit the model's context window",
}


@dataclass(frozen=True, slots=True)
class Fault:
    cause: str
    retry: bool = False
    outage: bool = False  # if retries do not help, waiting may
    retry_after: float | None = None
    account: bool = False  # any other call would meet it too, until a person mends it


def outage(cause: str, retry_after: float | None = None) -> Fault:
    return Fault(cause, retry=True, outage=True, retry_after=retry_after)


def fault_of_message(message: Message) -> Fault | None:
    """Returns what is wrong with a finished reply, if anything.

    A stream can end without an error and still hold half a tool call.
    """
    reason = message.stop_reason
    if reason == "tool_use" or (reason == "end_turn" and not message.has_calls):
        return None
    if reason is None:
        return outage("The model's reply ended early.")
    if reason in ("schema_enforcement_failed", "end_turn"):
        return Fault(f"The model's tool calls were malformed ({reason}).", retry=True)
    return Fault(f"{_STOPS.get(reason, 'The model stopped for an unknown reason')} ({reason:.60}).")


def fault_of_error(error: anthropic.APIError, private: Any) -> Fault:
    """Describes an API error as a fault.

    `private` is what was sent, none of which may appear in the cause.
    """
    if isinstance(error, anthropic.APITimeoutError):
        return outage("The model API stopped responding (timeout).")
    if not isinstance(error, anthropic.APIStatusError):
        return outage("The connection to the model API failed.")
    status = error.status_code
    labels = ", ".join(
        f"{label!s:.80}" for label in (error.type, error.error_code, error.request_id) if label
    )
    what = "broke off its reply" if status == 200 else f"answered {status}"
    cause = f"The model API {what} ({labels})." if labels else f"The model API {what}."
    if (error.error_code or "").endswith("spend_limit_reached"):
        return Fault(f"{_SPEND_LIMIT} {cause}", account=True)
    if status in (200, 408, 409, 429) or status >= 500:
        return outage(cause, _retry_after(error))
    if status < 400:
        return Fault(f"{cause} Redirects are not followed. Check the API's address.", account=True)
    remedy = _ACCOUNT_STATUSES.get(status) or _remedy_by_words(error)
    advice = _TOO_LARGE if status == 413 else remedy
    return Fault(" ".join(filter(None, (advice, cause, _explanation(error, private)))), account=bool(remedy))


def fault_of_signing_in(error: Exception) -> Fault:
    """Describes a cloud library's error as a fault. Its message is left out, since it may hold a secret."""
    cause = f"The provider's credentials could not be found or renewed ({type(error).__name__})."
    return Fault(cause, account=True)


def _remedy_by_words(error: anthropic.APIStatusError) -> str | None:
    said = str(error.api_message)[:300]
    return next((remedy for words, remedy in _ACCOUNT_WORDS.items() if re.search(words, said, re.I)), None)


def _explanation(error: anthropic.APIStatusError, private: Any) -> str | None:
    """Returns the API's own message, which is often the only clue to a 400.

    It is left out if it repeats three words, or one long one, of the request.
    """
    if not isinstance(error.api_message, str) or error.status_code == 401:
        return None
    explanation = error.api_message[:300]
    words, sent = re.findall(r"\w+", explanation), " ".join(re.findall(r"\w+", " ".join(_strings(private))))
    echoes = [" ".join(words[i : i + 3]) for i in range(len(words) - 2)] + [w for w in words if len(w) > 15]
    return None if any(echo in sent for echo in echoes) else f"It said: {explanation!r}"


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _strings(item)]
    return [value] if isinstance(value, str) else []


def _retry_after(error: anthropic.APIStatusError) -> float | None:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        try:
            seconds = float(error.response.headers.get(header, "")) * unit
        except ValueError:
            continue
        if math.isfinite(seconds) and seconds >= 0:
            return seconds
    return None
