"""Tells Runwire of the shop's tools, its agent and its sign-in. The console can do the same, once, by hand."""

import base64
import json
import os
import re
import sys
import urllib.error
import urllib.request
from pathlib import Path

HERE = Path(__file__).parent
RUNWIRE_URL = os.environ.get("RUNWIRE_URL", "http://127.0.0.1:4000").rstrip("/")

TOOLS = [
    {
        "name": "list_orders",
        "description": "Lists the customer's orders.",
        "inputSchema": {"type": "object"},
        "readOnly": True,
    },
    {
        "name": "refund_order",
        "description": "Refunds one of the customer's orders in full.",
        "inputSchema": {"type": "object", "properties": {"orderId": {"type": "string"}}, "required": ["orderId"]},
        "idempotent": True,
    },
]

AGENT = {
    "name": "Support copilot",
    "instructions": "You help a shop's customers with their orders. Look an order up before you refund it.",
    "tools": [tool["name"] for tool in TOOLS] + ["search_knowledge", "read_knowledge"],
    "knowledgePrefixes": ["shop/"],
    "toolPolicies": [{"tools": "refund_order", "policy": "ASK", "approver": "STAFF"}],
}


def graphql(query, **variables):
    token = os.environ.get("RUNWIRE_TOKEN") or Path(".runwire/admin-token").read_text().strip()
    headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
    body = json.dumps({"query": query, "variables": variables}).encode()
    try:
        answer = json.load(urllib.request.urlopen(urllib.request.Request(f"{RUNWIRE_URL}/graphql", body, headers)))
    except urllib.error.HTTPError as refusal:
        answer = json.load(refusal)
    except urllib.error.URLError as failure:
        sys.exit(f"Runwire cannot be reached at {RUNWIRE_URL}: {failure.reason}")
    if "errors" in answer:
        sys.exit(answer["errors"][0]["message"])
    return answer["data"]


def create(kind, fields, **given):
    mutation = f"mutation ($input: Create{kind}Input!) {{ made: create{kind}(input: $input) {{ {fields} }} }}"
    return graphql(mutation, input=given)["made"]


def delete(kind, thing):
    graphql(f"mutation ($id: ID!) {{ delete{kind}(id: $id) {{ deletedId }} }}", id=thing["id"])


def add_document(path, **given):
    """A PDF, DOCX or XLSX file goes the same way."""
    file = create("File", "file { id }", name=path.name, data=base64.b64encode(path.read_bytes()).decode())["file"]
    mutation = "mutation ($input: AddKnowledgeFileInput!) { addKnowledgeFile(input: $input) { doc { id } } }"
    graphql(mutation, input={"fileId": file["id"], "key": f"shop/{path.parent.name}/{path.stem}", **given})


def set_up(own_url):
    """Gives the agent's id, and each tool's secret. It replaces what an earlier start made, but for the agent."""
    known = graphql("{ httpTools { id name url } identityProviders { id issuer } agents(first: 200) { nodes { id name } } }")
    for tool in known["httpTools"]:
        if any(tool["name"] == own["name"] for own in TOOLS):
            if not re.fullmatch(rf"http://127\.0\.0\.1:\d+/tools/{tool['name']}", tool["url"]):
                raise SystemExit(f"The workspace has a tool {tool['name']} of its own. Run the example in another.")
            delete("HttpTool", tool)
    for provider in known["identityProviders"]:
        if provider["issuer"] == own_url:
            delete("IdentityProvider", provider)

    secrets = {
        tool["name"]: create("HttpTool", "secret", url=f"{own_url}/tools/{tool['name']}", **tool)["secret"]
        for tool in TOOLS
    }
    earlier = [agent for agent in known["agents"]["nodes"] if agent["name"] == AGENT["name"]]
    agent = earlier[0] if earlier else create("Agent", "agent { id }", **AGENT)["agent"]
    create(
        "IdentityProvider",
        "identityProvider { id }",
        issuer=own_url,
        audience="runwire",
        jwksUrl=f"{own_url}/keys",
        agentIds=[agent["id"]],
        groupsClaim="groups",
    )
    for page in HERE.glob("help/*.html"):
        add_document(page, url=f"{own_url}/help/{page.name}")
    for contract in HERE.glob("contracts/*"):
        add_document(contract, groups=[contract.stem])
    return agent["id"], secrets
