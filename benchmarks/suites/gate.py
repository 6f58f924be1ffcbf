"""Times the writes with the most gate checks, each against the same write over plain REST."""

import json
import secrets
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from benchmarks.harness import BenchmarkHarness
from benchmarks.suites.writes import PAUSE_SECONDS, ROUNDS, TARGET, TAX
from benchmarks.timing import Case
from sandbox import SandboxError
from sandbox.shop import BANK, COMPANY

Json = dict[str, Any]
RECONCILE = (
    "method/erpnext.accounts.doctype.bank_reconciliation_tool.bank_reconciliation_tool.reconcile_vouchers"
)


class Write(NamedTuple):
    step: Json
    # How a REST client gets the values of the same write.
    values: Callable[[], Json]
    # Given the document's name, does over REST what the wall does besides the write.
    follow_up: Callable[[str], Any] = lambda _name: None


def _prepare_journal(harness: BenchmarkHarness) -> Write:
    # Another amount for REST, or the gate would take its unmatched entry for the next line's.
    wall_input, rest_input = _create_bank_line(harness, 45), _create_bank_line(harness, 46)
    step = {"op": "create", "doctype": "Journal Entry", "values": _build_rent_values(45), "submit": True}

    def reconcile(journal: str) -> None:
        vouchers = json.dumps([{"payment_doctype": "Journal Entry", "payment_name": journal}])
        harness.rest(RECONCILE, "POST", {"bank_transaction_name": rest_input, "vouchers": vouchers})

    evidence = [{"doctype": "Bank Transaction", "name": wall_input}]
    return Write(step | {"evidence": evidence}, lambda: _build_rent_values(46) | {"docstatus": 1}, reconcile)


def _create_bank_line(harness: BenchmarkHarness, amount: int) -> str:
    line = {"date": str(date.today()), "bank_account": "Checking - Town Bank", "withdrawal": amount}
    return str(harness.rest("resource/Bank Transaction", "POST", line | {"docstatus": 1})["data"]["name"])


def _build_rent_values(amount: int) -> Json:
    rows = [
        {"account": "Office Rent - CH", "debit_in_account_currency": amount},
        {"account": BANK, "credit_in_account_currency": amount},
    ]
    return {"posting_date": str(date.today()), "accounts": rows}


def _prepare_bill(harness: BenchmarkHarness) -> Write:
    items = [{"item_code": code, "qty": 2} for code in ("HAMMER", "SAW", "TAPE")]
    order = {
        "supplier": "Valley Wholesale",
        "schedule_date": str(date.today()),
        "items": items,
        "docstatus": 1,
    }
    wall_input, rest_input = (
        harness.rest("resource/Purchase Order", "POST", order)["data"]["name"] for _ in range(2)
    )
    mapper = "method/erpnext.buying.doctype.purchase_order.purchase_order.make_purchase_invoice"
    source, values = {"doctype": "Purchase Order", "name": wall_input}, {"bill_no": secrets.token_hex(6)}
    step = {"op": "make", "doctype": "Purchase Invoice", "source": source, "values": values, "submit": True}
    return Write(step, lambda: harness.rest(mapper, source_name=rest_input)["message"] | {"docstatus": 1})


def _prepare_draft(harness: BenchmarkHarness) -> Write:
    values = {"customer": "Acme Trading", "items": [{"item_code": "SAW", "qty": 1}], "taxes": [TAX]}
    wall_input, rest_input = (values | {"po_no": secrets.token_hex(6)} for _ in range(2))
    return Write(
        {"op": "create", "doctype": "Sales Invoice", "values": wall_input},
        lambda: rest_input,
        lambda name: harness.rest(f"resource/Sales Invoice/{name}", "PUT", {"docstatus": 1}),
    )


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    harness.stack.run_bench("wall", "set-threshold", "1000000", "--company", COMPANY)
    journal = _WriteComparison(harness, "a journal from a bank line", _prepare_journal)
    yield from (journal.build_propose_case(), journal.build_apply_case())
    yield journal.add_follow_up(journal.build_apply_case(), "reconciles the line")
    bill = _WriteComparison(harness, "a bill from an order", _prepare_bill)
    yield from (bill.build_propose_case(), bill.build_apply_case())
    draft = _WriteComparison(harness, "a draft invoice", _prepare_draft)
    yield from (
        draft.build_propose_case(),
        draft.add_follow_up(draft.build_propose_case(), "submits it"),
        draft.build_apply_case(),
    )


class _WriteComparison:
    """Builds the cases of one write, whose documents are prepared again for each round."""

    def __init__(
        self, harness: BenchmarkHarness, name: str, prepare_write: Callable[[BenchmarkHarness], Write]
    ) -> None:
        self.harness, self.name, self.prepare_write = harness, name, prepare_write

    def build_propose_case(self) -> Case:
        return self._build_case("propose", self._propose, self._prepare)

    def build_apply_case(self) -> Case:
        return self._build_case("apply", self._apply, self._prepare_apply)

    def add_follow_up(self, case: Case, description: str) -> Case:
        name = f"{case.name}, where REST also {description}"
        return replace(case, name=name, baseline=lambda: self.write.follow_up(self._write_over_rest()))

    def _build_case(self, verb: str, wall: Callable[[], None], prepare: Callable[[], None]) -> Case:
        return Case(
            f"{verb} {self.name}", wall, self._write_over_rest, TARGET, ROUNDS, prepare, PAUSE_SECONDS
        )

    def _prepare(self) -> None:
        self.write = self.prepare_write(self.harness)

    def _prepare_apply(self) -> None:
        self._prepare()
        self._propose()

    def _propose(self) -> None:
        self.registration = self.harness.call("propose_write", steps=[self.write.step])["registration"]

    def _apply(self) -> None:
        if (outcome := self.harness.owner.call_api("confirm", self.registration))["verdict"] != "landed":
            raise SandboxError(f"{self.name} was not applied: {outcome}")

    def _write_over_rest(self) -> str:
        response = self.harness.rest(f"resource/{self.write.step['doctype']}", "POST", self.write.values())
        return str(response["data"]["name"])
