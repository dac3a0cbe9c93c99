"""A shop's backend: it signs customers in with JWTs of its own, and serves the tools that act for them."""

import base64
import hashlib
import hmac
import json
import os
import threading
import time
import uuid
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import signing
from set_up import RUNWIRE_URL, set_up

HERE = Path(__file__).parent

# In place of your database. A real backend stores a call's key and answer in the transaction of its effect.
orders_by_customer = {}
answers_by_key = {}
transaction = threading.Lock()


def orders_of(customer):
    return orders_by_customer.setdefault(customer, {"1042": {"item": "2 mugs", "status": "delivered"}})


def list_orders(customer, _arguments):
    return 200, orders_of(customer)


def refund_order(customer, arguments):
    order = orders_of(customer).get(arguments["orderId"])
    if not order or order["status"] == "refunded":
        return 422, {"error": "This customer has no such order to refund."}
    order["status"] = "refunded"
    return 200, {"refunded": arguments["orderId"]}


TOOLS = {"list_orders": list_orders, "refund_order": refund_order}


def is_from_runwire(secret, headers, body):
    """Standard Webhooks. The `standardwebhooks` package does this in one call."""
    sent_at = headers.get("webhook-timestamp", "")
    if not sent_at.isdecimal() or abs(time.time() - int(sent_at)) > 300:
        return False
    signed = f"{headers.get('webhook-id')}.{sent_at}.".encode() + body
    key = base64.b64decode(secret.removeprefix("whsec_"))
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, hashlib.sha256))
    return any(hmac.compare_digest(expected, given) for given in headers.get("webhook-signature", "").encode().split())


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/keys":
            self.answer(200, signing.public_keys())
        elif self.path == "/orders":
            self.answer(200, orders_of(self.customer()))
        elif self.path == "/settings":
            self.answer(200, {"url": RUNWIRE_URL, "agentId": agent_id})
        elif self.path == "/page.js":
            self.answer(200, (HERE / "page.js").read_bytes(), "text/javascript")
        elif self.path in {f"/help/{page.name}" for page in HERE.glob("help/*.html")}:
            self.answer(200, (HERE / self.path[1:]).read_bytes(), "text/html; charset=utf-8")
        else:
            customer = "acme" if self.path == "/acme" else self.customer()
            cookie = f"customer={customer}; HttpOnly; SameSite=Strict"
            self.answer(200, (HERE / "index.html").read_bytes(), "text/html; charset=utf-8", cookie)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        tool = self.path.removeprefix("/tools/")
        if self.path == "/token":
            now = int(time.time())
            claims = {"iss": own_url, "aud": "runwire", "sub": self.customer(), "iat": now, "exp": now + 900}
            claims["groups"] = ["acme"] if claims["sub"] == "acme" else []
            self.answer(200, signing.sign(claims))
        elif tool in TOOLS and is_from_runwire(secrets[tool], self.headers, body):
            call = json.loads(body)
            key = call["toolUseId"]  # The Idempotency-Key header repeats it, but only the body is signed.
            with transaction:
                if key not in answers_by_key:
                    answers_by_key[key] = TOOLS[tool](call["user"]["endUserId"], call["input"])
            self.answer(*answers_by_key[key])
        else:
            self.answer(401, {"error": "This call is not signed by Runwire."})

    def customer(self):
        """In place of your own sign-in: each browser is a customer."""
        cookie = SimpleCookie(self.headers.get("cookie")).get("customer")
        return cookie.value if cookie and cookie.value.isalnum() else uuid.uuid4().hex

    def answer(self, status, body, content_type="application/json", cookie=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.send_header("content-length", str(len(data)))
        if cookie:
            self.send_header("set-cookie", cookie)
        self.end_headers()
        self.wfile.write(data)


server = ThreadingHTTPServer(("127.0.0.1", int(os.environ.get("PORT", 3000))), Shop)
own_url = f"http://127.0.0.1:{server.server_port}"
agent_id, secrets = set_up(own_url)
print(f"Open {own_url} and ask for a refund. Staff approve it at {RUNWIRE_URL}/#/approvals", flush=True)
server.serve_forever()
