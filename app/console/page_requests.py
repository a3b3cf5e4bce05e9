"""What every page does: check who asks, run the submitted form's mutation, and query as that user.

A form posts to its own page, and names its mutation in `op`. A mutation that returns nothing to show is
followed by a redirect; otherwise the page is rendered with its `outcome`.
"""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlencode

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from app.console.api import operations
from app.console.forms import input_of, read_form
from app.console.rendering import html, render
from app.server.cookies import is_from_this_site, session_of
from resolvers.core.context import Backend, Context
from resolvers.execution.operations import accept, errors_of, run
from resolvers.execution.subscriptions import messages

T = TypeVar("T")
Data = dict[str, Any]

CROSS_SITE = "This form was sent from another site, so nothing was changed."


def missing(what: str) -> HTTPException:
    return HTTPException(404, f"There is no such {what}, or it is not yours to see.")


def present(thing: T | None, what: str) -> T:
    if thing is None:
        raise missing(what)
    return thing


@dataclass(slots=True)
class FormResult:
    op: str = ""
    input: Data = field(default_factory=dict)
    payload: Data = field(default_factory=dict)  # empty unless it succeeded
    problems: list[Data] = field(default_factory=list)
    sent: dict[str, str] = field(default_factory=dict)  # to hand back to a browser without scripts

    def of(self, *ops: str) -> Data:
        return self.payload if self.op in ops else {}

    @property
    def conflict(self) -> bool:
        return any(problem.get("code") == "CONFLICT" for problem in self.problems)


class PageRequest:
    def __init__(self, request: Request, context: Context) -> None:
        self.request = request
        self.ids = request.path_params
        self.asked = {name: value for name, value in request.query_params.items() if value}
        self.enhanced = "x-enhanced" in request.headers  # the script sent it, and the form is still filled in
        self.frame: Data = {}
        self.outcome = FormResult()
        self._context = context

    async def query(self, name: str, /, **variables: Any) -> Data:
        response = await run(self._context, operations()[name].text, variables)
        if errors := response.get("errors"):
            raise HTTPException(400, errors[0]["message"])
        data: Data = response["data"]
        return data

    async def subscribe(self, name: str, /, **variables: Any) -> AsyncIterator[Data]:
        """Each response, with `data` or `errors`."""
        try:
            async with aclosing(messages(accept(self._context, operations()[name].text, variables))) as all:
                async for message in all:
                    yield json.loads(message)
        except Exception as error:
            yield {"errors": errors_of(error)}

    async def form(self) -> FormData:
        form = await read_form(self.request, self._context.backend.ports.limits.request_bytes)
        if not await self._context.sign_in_again():  # the session may have ended while the form arrived
            raise HTTPException(403, "You have been signed out, so nothing was changed.")
        return form

    async def mutate(self, completes: "Mapping[str, Completion]") -> None:
        form = await self.form()
        outcome = self.outcome = FormResult(str(form.get("op", "")))
        operation = operations().get(outcome.op)
        if operation is None or operation.input_type is None:
            raise HTTPException(400, "This form names no change that the console makes.")
        outcome.input = await input_of(form, operation.input_type)
        if complete := completes.get(outcome.op):
            outcome.input |= await complete(self, form)
        response = await run(self._context, operation.text, {"input": outcome.input})
        payload = next(iter((response.get("data") or {}).values()), None) or {}
        outcome.problems = response.get("errors") or payload.pop("userErrors")
        if not outcome.problems:
            outcome.payload = payload
        if not self.enhanced:
            outcome.sent = {name: text for name, text in form.items() if isinstance(text, str)}

    def live(self, deal_id: str | None = None) -> Data:
        """What the page's script subscribes with."""
        variables = {"dealId": deal_id, "after": self.frame["runCursor"]}
        return {"query": operations()["Live"].text, "variables": variables}

    def url(self, **changes: Any) -> str:
        """This page's, with some of its parameters changed."""
        parameters = {name: value for name, value in (self.asked | changes).items() if value}
        return self.request.url.path + (f"?{urlencode(parameters)}" if parameters else "")

    def render(self, template: str, /, **values: Any) -> str:
        today = self.frame.get("workspace", {}).get("today")
        return render(
            template, **self.frame | {"visit": self, "outcome": self.outcome, "today": today} | values
        )

    def page(self, template: str, /, **values: Any) -> Response:
        return html(self.render(template, **values), 422 if self.outcome.problems else 200)


Completion = Callable[[PageRequest, FormData], Awaitable[Data]]


@dataclass(frozen=True, slots=True)
class Page:
    path: str
    show: Callable[[PageRequest], Awaitable[Response]]
    # Where to go after a mutation, if not back to this page.
    then: Mapping[str, Callable[[PageRequest], str]] = field(default_factory=dict)
    # Whatever a mutation's input needs beyond its form.
    completes: Mapping[str, Completion] = field(default_factory=dict)
    reads_form: bool = False  # a POST goes to `show` as it is, and runs no mutation

    def route(self, backend: Backend) -> Route:
        async def endpoint(request: Request) -> Response:
            context = Context(backend)
            if not await context.sign_in(session_of(request)):
                back = request.url.path + (f"?{request.url.query}" if request.url.query else "")
                return RedirectResponse("/sign-in" + (f"?{urlencode({'next': back})}" * (back != "/")), 303)
            visit = PageRequest(request, context)
            try:
                return await self._answer(visit)
            except HTTPException as failure:
                template = "failure.html" if visit.frame else "gate.html"
                visit.outcome.problems = visit.outcome.problems or [{"message": failure.detail}]
                return html(visit.render(template, status=failure.status_code), failure.status_code)

        return Route(self.path, endpoint, methods=["GET", "POST"])

    async def _answer(self, visit: PageRequest) -> Response:
        if visit.request.method == "POST":
            if not is_from_this_site(visit.request):
                raise HTTPException(403, CROSS_SITE)
            if not self.reads_form:
                await visit.mutate(self.completes)
                outcome = visit.outcome
                if not outcome.problems and (onward := self.then.get(outcome.op)):
                    return RedirectResponse(onward(visit), 303)
                if not outcome.problems and not outcome.payload:
                    return RedirectResponse(visit.url(), 303)
        visit.frame = await visit.query("Frame")
        return await self.show(visit)
