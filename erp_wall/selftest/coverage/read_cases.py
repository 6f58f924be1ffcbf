"""Runs the read cases of each card, and checks that doctypes without a card are refused."""

from typing import Any

import frappe

from erp_wall.cards import registry
from erp_wall.cards.registry import Card
from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Json
from erp_wall.selftest.coverage.cases import RELEASED, WRONG_CODE, CaseRunner
from erp_wall.selftest.coverage.write_cases import UNKNOWN_NAME


def run_read_cases(runner: CaseRunner, card: Card) -> None:
    doctype, principal = card.doctype, runner.accounts.principal.email
    is_permitted = frappe.has_permission(doctype, "read", user=principal)

    def run_case(kind: str, expected_if_permitted: str, tool: str, **arguments: Any) -> Json:
        expected = {expected_if_permitted if is_permitted else refusal_codes.NOT_PERMITTED.name}
        return runner.call_tool(
            runner.start_case(kind, doctype), expected, tool, doctype=doctype, **arguments
        )

    run_case("card", RELEASED, "read_card")
    run_case("full card", RELEASED, "read_card", full=True)
    if card.meta.issingle:
        run_case("list", refusal_codes.BAD_ARGUMENTS.name, "list_documents")
        run_case("get", RELEASED, "get_document", name=doctype, fields=["*"])
        return
    run_case("list", RELEASED, "list_documents")
    run_case("count", RELEASED, "list_documents", fields=["count"])
    run_case("invented get", refusal_codes.NOT_FOUND.name, "get_document", name=UNKNOWN_NAME)
    for name in frappe.get_list(doctype, pluck="name", limit=1, user=principal) if is_permitted else ():
        run_case("get", RELEASED, "get_document", name=str(name), fields=["*"])


def run_search_case(runner: CaseRunner, card: Card) -> None:
    case = runner.start_case("find", card.doctype)
    hits = runner.call_tool(case, {RELEASED}, "find_card", query=card.doctype).get("cards", ())
    is_permitted = bool(frappe.has_permission(card.doctype, "read", user=runner.accounts.principal.email))
    if not case.faults and is_permitted != any(hit["doctype"] == card.doctype for hit in hits):
        case.faults[WRONG_CODE] = (
            "find_card omits the card for its own doctype name."
            if is_permitted
            else "find_card returns a card that the principal cannot read."
        )


def get_unserved_doctypes() -> list[str]:
    """Return the doctypes that have no served card, including the blocklisted ones."""
    doctypes = frappe.get_all("DocType", {"istable": 0}, pluck="name", order_by="name")
    return [name for name in doctypes if not registry.get_served_card(name)]


def run_unserved_cases(runner: CaseRunner, doctype: str) -> None:
    step = {"op": "create", "doctype": doctype, "values": {"doctype": doctype}}
    expected = {refusal_codes.OFF_SURFACE.name}
    runner.call_tool(runner.start_case("unserved list", doctype), expected, "list_documents", doctype=doctype)
    runner.call_tool(runner.start_case("unserved create", doctype), expected, "propose_write", steps=[step])
