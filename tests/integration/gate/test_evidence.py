"""Evidence is matched with an entry, and can be claimed only once."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import frappe
import pytest
from frappe.utils import add_days, add_years, today

from erp_wall.selftest.gate import bill_files
from sandbox.clients import DeskClient
from sandbox.shop import COMPANY
from tests.support.entries import ACCRUED, build_journal_step, create_bank_line, upload_bill
from tests.support.harness import (
    add_stated_basis,
    build_create_step,
    build_make_step,
    build_step,
    generate_unique_name,
)

TAX = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax", "rate": 10}


@pytest.fixture(scope="module")
def service(site):
    return site.create_item(is_stock_item=0)


def build_bill_step(supplier, item, *evidence, rate=100, **values):
    values = {
        "supplier": supplier,
        "bill_no": "B-7",
        "taxes": [TAX],
        "items": [{"item_code": item, "qty": 1, "rate": rate}],
    } | values
    return build_create_step("Purchase Invoice", True, **values) | {"evidence": list(evidence)}


def test_missing_evidence_refusal_lists_accepted_sources(site, clerk):
    with site.assert_unchanged():
        for submit in (True, False):
            assert (
                "Bank Transaction"
                in clerk.assert_proposal_refused("evidence_needed", build_journal_step(45, submit=submit))[
                    "next"
                ]
            )


def test_bank_line_is_matched_claimed_and_released_on_cancel(site, clerk):
    line = create_bank_line(site, withdrawal=4500)
    assert (
        "-4,500.00, but this moves it by -5,400.00"
        in clerk.assert_proposal_refused("gate_rejected", build_journal_step(5400, line))["message"]
    )
    (entry,) = clerk.apply_steps(build_journal_step(4500, line))
    assert site.get_doc(*line.values()).status == "Reconciled"
    assert (
        "already booked"
        in clerk.assert_proposal_refused("gate_rejected", build_journal_step(4500, line))["message"]
    )
    clerk.apply_steps(build_step(entry, "cancel"))
    (repeated_step,) = clerk.apply_steps(build_journal_step(4500, line))
    assert [row.payment_entry for row in site.get_doc(*line.values()).payment_entries] == [repeated_step.name]


def test_draft_is_checked_by_postings_and_keeps_evidence(site, clerk):
    line = create_bank_line(site, withdrawal=61)
    clerk.assert_proposal_refused("gate_rejected", build_journal_step(16, line, submit=False))
    (draft,) = clerk.apply_steps(build_journal_step(61, line, submit=False))
    assert (draft.docstatus, site.count_records("GL Entry", voucher_no=draft.name)) == (0, 0)
    clerk.assert_proposal_refused("gate_rejected", build_journal_step(61, line))
    clerk.assert_proposal_refused(
        "gate_rejected", build_step(draft, "update", values={"posting_date": add_days(today(), 20)})
    )
    clerk.apply_steps(build_step(draft, "submit"))
    assert site.get_doc(*line.values()).status == "Reconciled"


def test_concurrent_applies_claim_bank_line_once(site, clerk):
    line = create_bank_line(site, withdrawal=77)
    # Drafts, so that only the gate's own claim stands between them.
    names = [clerk.propose(build_journal_step(77, line, submit=False))["registration"] for _ in range(2)]
    desk_clients = [clerk.desk, DeskClient(site.url, **clerk.login)]
    acknowledgement_keys = [
        acknowledgement["key"]
        for acknowledgement in clerk.desk.call_api("preview", names[0])["acknowledgements"]
    ]
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda person, name: person.call_api("confirm", name, acknowledged=acknowledgement_keys),
                desk_clients,
                names,
            )
        )
    assert sorted(map(site.get_status, names)) == ["Failed", "Landed"]
    assert site.count_records("Gate Claim", evidence_name=line["name"]) == 1


def test_one_deposit_pays_two_invoices(site, clerk, service):
    items = [{"item_code": service, "qty": 1, "rate": 100}]
    invoices = [
        site.insert_doc("Sales Invoice", True, customer="Acme Trading", items=items) for _ in range(2)
    ]
    line = create_bank_line(site, deposit=90)

    def build_payment_steps(*amounts):
        steps = (
            build_make_step("Payment Entry", i, paid_amount=a, reference_no="D")
            for i, a in zip(invoices, amounts, strict=True)
        )
        return [step | {"evidence": [line]} for step in steps]

    clerk.assert_proposal_refused("gate_rejected", *build_payment_steps(90, 90))
    clerk.apply_steps(*build_payment_steps(50, 40))
    assert [row.allocated_amount for row in site.get_doc(*line.values()).payment_entries] == [50, 40]
    overpaid = build_make_step("Payment Entry", invoices[0], paid_amount=500, reference_no="D")
    assert (
        "beyond what its sources leave" in clerk.assert_proposal_refused("gate_rejected", overpaid)["message"]
    )


def test_scan_figures_are_stored_after_acknowledgement(site, clerk, supplier, service):
    file = upload_bill(
        site, supplier, bill_files.build_pdf([supplier, "No. B-7", "Net 100.00", "Tax 10.00", "Total 110.00"])
    )
    figures = {
        "party": supplier,
        "number": "B-7",
        "date": "today",
        "total": 110,
        "lines": [{"net": 100, "tax": 10}],
    }
    misread = {"file": file.name, "figures": figures | {"total": 1100}}
    assert (
        "does not show total 1,100"
        in clerk.assert_proposal_refused(
            "gate_rejected", build_bill_step(supplier, service, misread, rate=1000)
        )["message"]
    )

    name = clerk.propose(build_bill_step(supplier, service, {"file": file.name, "figures": figures}))[
        "registration"
    ]
    page = clerk.desk.call_api("preview", name)
    assert (page["evidence"][0]["file_url"], page["evidence"][0]["awaits_check"]) == (file.file_url, True)
    assert {"label": "Money Out", "value": "USD 110.00"} in page["evidence"][0]["figures"]
    assert clerk.desk.call_api("confirm", name)["code"] == "unacknowledged"
    assert (site.get_status(name), site.count_records("Source Document", party=supplier)) == ("Pending", 0)
    clerk.desk.call_api(
        "confirm", name, acknowledged=[acknowledgement["key"] for acknowledgement in page["acknowledgements"]]
    )
    assert not clerk.desk.call_api("preview", name)["evidence"][0]["awaits_check"]
    record = site.get_doc("Source Document", {"party": supplier})
    assert (site.get_status(name), record.checked_by, record.total, record.lines[0].tax) == (
        "Landed",
        clerk.principal,
        110,
        10,
    )

    repeated_step = build_bill_step(supplier, service, {"file": file.name})
    assert (
        "is already booked. Cancel"
        in clerk.assert_proposal_refused("gate_rejected", repeated_step)["message"]
    )
    with pytest.raises(frappe.ValidationError, match="rests on this"):
        site.update_doc("Source Document", record.name, number="B-8")
    (amended,) = clerk.apply_steps(
        build_step(
            site.get_doc("Purchase Invoice", {"supplier": supplier}),
            "amend",
            submit=True,
            values={"bill_date": "today"},
        )
    )
    assert site.run_sql(
        "SELECT DISTINCT voucher_no FROM `tabGate Claim` WHERE evidence_name = %s", record.name
    ) == ((amended.name,),)


def test_evidence_changed_after_preview_blocks_apply(site, clerk, supplier):
    file = upload_bill(site, supplier, bill_files.build_photo([supplier]), "png")
    record = site.insert_doc("Source Document", file=file.file_url, company=COMPANY, date=today(), total=80)
    citation = {"doctype": "source document", "name": record.name}
    proposed = clerk.propose(build_journal_step(80, citation, credit=ACCRUED))
    site.update_doc("Source Document", record.name, number="R-1")
    successor = clerk.confirm(proposed)["successor"]
    assert site.get_status(proposed["registration"]) == "Stale"
    Path(file.get_full_path()).write_bytes(bill_files.build_photo(["Another"]))
    assert (
        "has changed since it was checked"
        in clerk.confirm({"registration": successor, "findings": True})["message"]
    )
    assert site.get_status(successor) == "Failed"


def test_same_bill_number_in_another_year_is_flagged(site, clerk, supplier, service):
    last_year = {"posting_date": add_years(today(), -1), "set_posting_time": 1, "bill_no": "b 7"}
    previous_bill = site.insert_doc(
        "Purchase Invoice", True, **build_bill_step(supplier, service, rate=5, **last_year)["values"]
    )
    findings = clerk.propose(add_stated_basis(build_bill_step(supplier, service)))["findings"]
    assert [
        previous_bill.name in f["message"]
        for f in findings
        if (f["check"], f["outcome"]) == ("duplicate", "flag")
    ] == [True]


def test_preview_marks_agent_authored_evidence(site, clerk, supplier, service):
    values = {
        "supplier": supplier,
        "schedule_date": today(),
        "items": [{"item_code": service, "qty": 4, "rate": 25}],
    }
    agent_proposal = clerk.propose(
        build_create_step("Purchase Order", True, **values),
        build_make_step("Purchase Invoice", {"doctype": "Purchase Order", "name": {"step": 1}}),
    )
    order = site.insert_doc("Purchase Order", True, **values)
    assert agent_proposal["preview"]["evidence_is_an_agents_own"]
    assert (
        "evidence_is_an_agents_own"
        not in clerk.propose(build_make_step("Purchase Invoice", order))["preview"]
    )
    cheaper = build_make_step("Purchase Invoice", order, taxes=[TAX | {"rate": 50}])
    assert "has tax USD 50.00" in clerk.assert_proposal_refused("gate_rejected", cheaper)["message"]


def test_ordinary_documents_pass_without_finding(site, clerk):
    """Foreign currency, discount, tax, rounding, an advance, an exchange difference and a return."""
    payable = {"company": COMPANY, "parent_account": "Accounts Payable - CH", "account_type": "Payable"}
    euros = site.insert_doc(
        "Account", account_name=generate_unique_name("Creditors EUR"), account_currency="EUR", **payable
    ).name
    accounts = [{"company": COMPANY, "account": euros}]
    supplier = site.insert_doc(
        "Supplier", supplier_name=generate_unique_name("Werk"), default_currency="EUR", accounts=accounts
    ).name
    item, rate = site.create_item(), {"currency": "EUR", "conversion_rate": 1.0873}
    order = site.insert_doc(
        "Purchase Order", True, supplier=supplier, schedule_date=today(), taxes=[TAX], additional_discount_percentage=3,
        items=[{"item_code": item, "qty": 7, "rate": 33.33}], **rate,
    )  # fmt: skip

    def apply_without_findings(step):
        proposed = clerk.propose(step)
        assert "findings" not in proposed
        return clerk.apply_proposal(proposed)[0]

    apply_without_findings(
        build_make_step(
            "Payment Entry",
            order,
            received_amount=50,
            paid_amount=54.37,
            target_exchange_rate=1.0873,
            reference_no="A",
        )
    )
    receipt = apply_without_findings(
        build_make_step("Purchase Receipt", order, items=[{"item_code": item, "qty": 5}])
    )
    invoice = apply_without_findings(
        build_make_step("Purchase Invoice", receipt, bill_no="W-1", allocate_advances_automatically=1)
    )
    apply_without_findings(
        build_make_step("Purchase Invoice", invoice, items=[{"item_code": item, "qty": 1}])
    )
    outstanding = site.get_doc("Purchase Invoice", invoice.name).outstanding_amount
    apply_without_findings(
        build_make_step("Payment Entry", invoice, paid_amount=round(outstanding * 1.1, 2), reference_no="B")
    )
    assert (
        invoice.advances[0].allocated_amount,
        site.get_doc("Purchase Invoice", invoice.name).outstanding_amount,
    ) == (50, 0)


def test_unusable_evidence_is_refused(clerk):
    clerk.assert_proposal_refused(
        "bad_arguments",
        add_stated_basis(build_create_step("Customer", customer_name=generate_unique_name("Customer"))),
    )
    clerk.assert_proposal_refused(
        "not_found", build_journal_step(5, {"doctype": "Bank Transaction", "name": "BT-0001"})
    )
    clerk.assert_proposal_refused("bad_value", build_journal_step(5, {"doctype": "Note", "name": "Trust me"}))


def test_source_document_form_shows_scan_and_figures(site, supplier, open_page):
    file = upload_bill(site, supplier, bill_files.build_photo([supplier, "Total 12.00"]), "png")
    record = site.insert_doc("Source Document", file=file.file_url, company=COMPANY, date=today(), total=12)
    page = open_page(site.connection["users"]["owner"], f"{site.url}/desk/source-document/{record.name}")
    page.wait_for_function("document.querySelector('[data-fieldname=scan] img')?.naturalWidth === 420")
    assert page.input_value("input[data-fieldname=total]") == "12.00"


def test_unreadable_file_is_refused_as_evidence(site, clerk, supplier):
    file = upload_bill(site, supplier, b"\0" + supplier.encode(), "bin")
    clerk.assert_proposal_refused(
        "unreadable_file",
        build_journal_step(5, {"file": file.file_url, "figures": {"total": 5, "date": "today"}}),
    )
