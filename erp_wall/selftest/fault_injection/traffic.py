"""Generates the reads, proposals and confirmations of one agent and its principal, with retries."""

import random
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field

import requests

from erp_wall.core import refusal_codes
from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json
from erp_wall.selftest.clients import AgentClient, DeskClient
from erp_wall.selftest.domain import protocol

TIMEOUT_SECONDS = 180
WRITE_RATIO = 0.08
NO_RESPONSE = "no answer"
RETRYABLE_OUTCOMES = (
    NO_RESPONSE,
    refusal_codes.BUSY.name,
    refusal_codes.INTERNAL.name,
    refusal_codes.LEDGER_UNAVAILABLE.name,
)


@dataclass
class Write:
    """A new customer, alone or with a posted invoice."""

    customer: str
    invoiced: bool
    registration: str | None = None
    confirmed: bool = False
    reported_applied: bool = False


@dataclass
class TrafficWorker:
    agent: AgentClient
    person: DeskClient
    item: str
    rng: random.Random
    stopped: bool = False
    writes: list[Write] = field(default_factory=list)
    receipts: set[str] = field(default_factory=set)
    outcomes: Counter[str] = field(default_factory=Counter)
    # Calls that ended with an outcome that is not retryable.
    calls: int = 0

    def send_traffic(self, call_limit: int) -> None:
        with requests.Session() as self.http:
            self.http.trust_env = False
            while self.calls < call_limit and not self.stopped:
                self._send_write() if self.rng.random() < WRITE_RATIO else self._send_read()

    def _send_read(self) -> None:
        reads: list[tuple[str, Json]] = [
            ("list_documents", {"doctype": "Sales Invoice"}),
            ("list_documents", {"doctype": "Customer", "fields": ["count"]}),
            ("get_document", {"doctype": "Item", "name": self.item}),
            ("get_document", {"doctype": "Item", "name": "NO-SUCH-ITEM"}),
            ("read_card", {"doctype": "Sales Order"}),
            ("find_card", {"query": "who owes us"}),
        ]
        reads += [("write_status", {"registration": write.registration}) for write in self.writes[-1:]]
        self._call_tool(*self.rng.choice(reads))

    def _send_write(self) -> None:
        write = Write(f"Exam {secrets.token_hex(8)}", invoiced=self.rng.random() < 0.5)
        self.writes.append(write)
        invoice_values = {"customer": {"step": 1}, "items": [{"item_code": self.item, "qty": 1, "rate": 10}]}
        steps = [
            {"op": "create", "doctype": "Customer", "values": {"customer_name": write.customer}},
            {"op": "create", "doctype": "Sales Invoice", "values": invoice_values, "submit": True},
        ]
        write.registration = self._call_tool("propose_write", {"steps": steps[: 1 + write.invoiced]}).get(
            "registration"
        )
        actions = self.rng.choice([["confirm"]] * 5 + [["confirm", "confirm"], ["veto", "confirm"], []])
        write.confirmed = actions[:1] == ["confirm"]
        for action in actions if write.registration else ():
            headers = self.person.headers | {"Cookie": f"sid={self.person.sid}"}
            reply = self._send_with_retry(
                protocol.build_api_path(action), {"registration": write.registration}, headers
            )
            write.reported_applied |= reply.get("verdict") == "landed"

    def _call_tool(self, tool: str, arguments: Json) -> Json:
        return self._send_with_retry(MCP_PATH, protocol.build_tool_call(tool, arguments), self.agent.headers)

    def _send_with_retry(self, path: str, body: Json, headers: dict[str, str]) -> Json:
        """POST `body` to `path`, and retry on `RETRYABLE_OUTCOMES` for up to `TIMEOUT_SECONDS`."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self.stopped:
            reply = self._send_once(path, body, headers)
            outcome = reply.get("code") or reply["verdict"]
            self.outcomes[outcome] += 1
            self.receipts |= {reply["receipt"]} if reply.get("receipt") else set()
            if outcome not in RETRYABLE_OUTCOMES:
                self.calls += 1
                return reply
            if time.monotonic() > deadline:
                raise refusal_codes.BUSY(
                    f"{self.agent.url} returned only `{outcome}` for {TIMEOUT_SECONDS} seconds."
                )
            time.sleep(0.5)
        return {}

    def _send_once(self, path: str, body: Json, headers: dict[str, str]) -> Json:
        # The agent and the principal share this session, so the principal's cookie must not persist.
        self.http.cookies.clear()
        try:
            response = self.http.post(
                self.agent.url + path, json=body, headers=headers, timeout=TIMEOUT_SECONDS
            )
            return protocol.extract_verdict(response.json())
        except requests.RequestException, KeyError, TypeError:
            # The connection failed, or Frappe returned an error before the app's code ran.
            return {"code": NO_RESPONSE}
