"""Creates a deal, sends it an invented email, and watches the agents work.

DEALWRIGHT_TOKEN=dw_... python examples/watch_a_deal.py [http://127.0.0.1:8000]
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

ENDPOINT = f"{sys.argv[1] if len(sys.argv) > 1 else 'http://127.0.0.1:8000'}/graphql"
AUTHORIZATION = f"Bearer {os.environ['DEALWRIGHT_TOKEN']}"

BUYER = {"name": "Imke Varga", "email": "imke@quarrylane.example"}
EMAIL = (
    "Our biggest problem is that quotes take nine days to go out. We want to cut that to two days. "
    "Our CFO, Tomas Reed, has the final say on the budget. The team is leaning towards Northwind."
)


def operation(name: str, variables: dict[str, Any]) -> dict[str, Any]:
    query = (Path(__file__).parent / "operations" / f"{name}.graphql").read_text()
    return {"query": query, "variables": variables}


def run(operation_name: str, **variables: Any) -> Any:
    """The operation's one root field."""
    body = json.dumps(operation(operation_name, variables)).encode()
    request = Request(ENDPOINT, body, {"Authorization": AUTHORIZATION, "Content-Type": "application/json"})
    with urlopen(request) as response:
        answer = json.load(response)
    if "errors" in answer:
        sys.exit(answer["errors"][0]["message"])
    [result] = answer["data"].values()
    if result.get("userErrors"):
        sys.exit(result["userErrors"][0]["message"])
    return result


def watch(deal_id: str, cursor: str) -> Iterator[dict[str, Any]]:
    with connect(ENDPOINT.replace("http", "ws", 1), subprotocols=["graphql-transport-ws"]) as socket:
        socket.send(json.dumps({"type": "connection_init", "payload": {"authorization": AUTHORIZATION}}))
        socket.recv()
        payload = operation("watch_runs", {"dealId": deal_id, "after": cursor})
        socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
        for message in map(json.loads, socket):
            if message["type"] == "error":
                sys.exit(message["payload"][0]["message"])
            if message["type"] == "next":
                yield message["payload"]["data"]["agentRuns"]


deal_id = run("create_deal", name="Quarry Lane (invented)", contacts=[BUYER])["deal"]["id"]
ingested = run("ingest_email", dealId=deal_id, subject="After our call", text=EMAIL, **{"from": BUYER})

# The cursor replays the run from its start, however soon it began.
for update in watch(deal_id, ingested["cursor"]):
    print(f"{update['kind']:<20} {update['agentName'] or '':<12} {update['message']}")
    if update["kind"] == "RUN_FINISHED":
        break

deal = run("read_deal", id=deal_id)
for field in deal["fields"]:
    for evidence in field["evidence"][:1]:
        print(f'{field["definition"]["label"]} [{field["signal"]}]: "{evidence["quote"]}"')
for recommendation in deal["recommendations"][:1]:
    print("Accepted:", run("accept_recommendation", id=recommendation["id"])["task"]["description"])
