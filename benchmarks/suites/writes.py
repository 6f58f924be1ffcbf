"""Times a proposal and an apply, each against the same write over plain REST."""

import secrets
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.harness import BenchmarkHarness
from benchmarks.timing import Case
from sandbox import SandboxError
from sandbox.shop import ITEMS

TARGET = 1.25
ROUNDS = 20
PAUSE_SECONDS = 0.1
TAX = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Sales tax", "rate": 8}
Values = Callable[[], dict[str, Any]]


def _build_sale_factory(line_count: int, **extra_values: Any) -> Values:
    items = [{"item_code": ITEMS[line % len(ITEMS)][0], "qty": 1} for line in range(line_count)]
    # A new reference each time, or the wall would return the pending registration.
    return lambda: {
        "customer": "Acme Trading",
        "po_no": secrets.token_hex(6),
        # Spelled out, since over REST a template adds no rows.
        "taxes": [TAX],
        "items": items,
        **extra_values,
    }


WRITES: tuple[tuple[str, str, Values, bool], ...] = (
    ("a customer", "Customer", lambda: {"customer_name": f"Customer {secrets.token_hex(6)}"}, False),
    ("a draft order of 3 lines", "Sales Order", _build_sale_factory(3, delivery_date="2099-01-01"), False),
    ("a submitted order of 3 lines", "Sales Order", _build_sale_factory(3, delivery_date="2099-01-01"), True),
    ("a stock invoice of 3 lines", "Sales Invoice", _build_sale_factory(3, update_stock=1), True),
    ("an invoice of 50 lines", "Sales Invoice", _build_sale_factory(50), True),
)


def build_cases(harness: BenchmarkHarness) -> Iterator[Case]:
    for write in WRITES:
        yield from _build_write_cases(harness, *write)


def _build_write_cases(
    harness: BenchmarkHarness, name: str, doctype: str, values: Values, submit: bool
) -> Iterator[Case]:
    pending_names: list[str] = []

    def propose_write() -> None:
        step = {"op": "create", "doctype": doctype, "values": values(), "submit": submit}
        pending_names.append(harness.call("propose_write", steps=[step])["registration"])

    def apply_write() -> None:
        if (outcome := harness.owner.call_api("confirm", pending_names.pop()))["verdict"] != "landed":
            raise SandboxError(f"{name} was not applied: {outcome}")

    def write_over_rest() -> None:
        harness.rest(f"resource/{doctype}", "POST", values() | {"docstatus": int(submit)})

    yield Case(f"propose {name}", propose_write, write_over_rest, TARGET, ROUNDS, pause=PAUSE_SECONDS)
    yield Case(f"apply {name}", apply_write, write_over_rest, TARGET, ROUNDS, pause=PAUSE_SECONDS)
