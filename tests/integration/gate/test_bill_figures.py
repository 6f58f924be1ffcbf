"""A bill owes what its supplier's document says, and is compared with that file's text."""

import io

import frappe
import pytest
from frappe.utils import today
from pypdf import PdfWriter
from pypdf.generic import NameObject, NumberObject

from erp_wall.files import extraction
from erp_wall.selftest.gate import bill_files
from sandbox.shop import COMPANY
from tests.support.entries import upload_bill
from tests.support.harness import build_create_step, build_make_step, build_step, generate_unique_name
from tests.support.pdf_files import build_image_pdf, build_scan_pdf, concatenate_pdfs, serialize_pdf

TAX = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax"}
FREIGHT = {
    "charge_type": "Actual",
    "account_head": "Freight and Forwarding Charges - CH",
    "description": "Freight",
    "tax_amount": 15,
}
TOTAL_LINE = "Invoice V-31 Total 64.00"
TOTAL_PDF = bill_files.build_pdf([TOTAL_LINE])


class SupplierHarness:
    """A new supplier who bills a service in `currency`."""

    def __init__(self, site, item, currency):
        self.site, self.item = site, item
        payable = {"company": COMPANY, "parent_account": "Accounts Payable - CH", "account_type": "Payable"}
        account = site.insert_doc(
            "Account", account_name=generate_unique_name("Creditors"), account_currency=currency, **payable
        )
        accounts = [{"company": COMPANY, "account": account.name}]
        self.name = site.insert_doc(
            "Supplier",
            supplier_name=generate_unique_name("Supplier"),
            default_currency=currency,
            accounts=accounts,
        ).name
        self.header = {
            "supplier": self.name,
            "currency": currency,
            "conversion_rate": 1 if currency == "USD" else 1.25,
        }

    def build_values(self, *rates, **values):
        items = [{"item_code": self.item, "qty": 1, "rate": rate} for rate in rates]
        return self.header | {"items": items, "taxes": []} | values

    def build_evidence(self, content, suffix="txt", lines=(), **figures):
        # Equal content would be one Source Document.
        content = (content.encode() if isinstance(content, str) else content) + f"\n%{self.name}\n".replace(
            " ", "x"
        ).encode()
        file = upload_bill(self.site, self.name, content, suffix)
        lines = [line if isinstance(line, dict) else {"net": line} for line in lines]
        figures = {"party": self.name, "date": "today", "lines": lines} | figures
        return {"evidence": [{"file": file.name, "figures": figures}]}

    def build_bill(self, *rates, submit=True, **values):
        return build_create_step("Purchase Invoice", submit, **self.build_values(*rates, **values))


@pytest.fixture(scope="module")
def create_supplier(site):
    item = site.create_item(price=0, is_stock_item=0)

    def create_in_currency(currency="USD"):
        with site.run_as_admin():
            frappe.db.set_value("Currency", currency, "enabled", 1)
        return SupplierHarness(site, item, currency)

    return create_in_currency


def get_source_findings(proposed):
    return [finding for finding in proposed.get("findings", ()) if finding["check"] == "source"]


def apply_without_findings(clerk, step):
    proposed = clerk.propose(step)
    assert get_source_findings(proposed) == []
    # `confirm` loads acknowledgements only if `findings` is set, and unchecked figures need one regardless.
    # The fixed rate of a foreign bill has no Currency Exchange, or differs from one that another test listed.
    return clerk.apply_proposal(proposed | {"findings": True}, flags=("figures", "exchange_rate"))[0]


def get_rejection(clerk, step):
    return clerk.assert_proposal_refused("gate_rejected", step)["message"]


@pytest.mark.parametrize(
    ("currency", "total"), [("GBP", 100.4), ("NOK", 100.6), ("CHF", 100.42), ("JPY", 1005)]
)
def test_bill_owes_its_total_to_minor_unit(clerk, create_supplier, currency, total):
    supplier = create_supplier(currency)
    step = supplier.build_bill(total) | supplier.build_evidence(f"Total {total}", total=total)
    assert apply_without_findings(clerk, step).outstanding_amount == total


def test_zero_decimal_currency_owes_whole_units(clerk, create_supplier):
    supplier = create_supplier("JPY")
    evidence = supplier.build_evidence("Net 1,007 Tax 101 Total 1,108", net=1007, tax=101, total=1108)
    step = supplier.build_bill(1007, taxes=[TAX | {"rate": 10}]) | evidence
    assert apply_without_findings(clerk, step).outstanding_amount == 1108


def test_three_decimal_currency_needs_precision_to_store_it(site, clerk, create_supplier):
    supplier = create_supplier("KWD")
    step = supplier.build_bill(100.405) | supplier.build_evidence("Total 100.405", total=100.405)
    assert "raise Currency Precision" in get_rejection(clerk, step)
    with site.override_values("System Settings", "System Settings", currency_precision="3"):
        bill = apply_without_findings(clerk, step)
        # Sub-cent postings would distort later reconciliations of this company at two decimals.
        with site.run_as_admin():
            frappe.get_doc(bill.doctype, bill.name).cancel()
    assert bill.outstanding_amount == 100.405


def test_rounded_total_is_rejected_unless_file_prints_it(clerk, create_supplier):
    supplier = create_supplier("GBP")
    unprinted = supplier.build_bill(100.4) | supplier.build_evidence("Total 100.00", total=100)
    assert "come to 100.40, but this would owe 100.00" in get_rejection(clerk, unprinted)
    forced = supplier.build_bill(100.4, disable_rounded_total=0)
    assert "would owe 100.00" in get_rejection(
        clerk, forced | supplier.build_evidence("Total 100.40", total=100.4)
    )
    printed = supplier.build_evidence("Subtotal 100.40 Rounding -0.40 Total 100.00", total=100)
    draft = apply_without_findings(clerk, supplier.build_bill(100.4, submit=False) | printed)
    bill = apply_without_findings(clerk, build_step(draft, "submit"))
    assert (bill.grand_total, bill.outstanding_amount) == (100.4, 100)
    assert apply_without_findings(clerk, build_make_step("Purchase Invoice", bill)).rounded_total == -100


def test_mapped_bill_and_debit_note_are_not_rounded(site, clerk, create_supplier):
    supplier = create_supplier("GBP")
    order = site.insert_doc("Purchase Order", True, **supplier.build_values(100.4, schedule_date=today()))
    receipt = site.insert_doc("Purchase Receipt", True, **supplier.build_values(50.6))
    assert (order.rounded_total, receipt.rounded_total) == (100, 51)
    assert "would owe 100.00" in get_rejection(
        clerk, build_make_step("Purchase Invoice", order, disable_rounded_total=0)
    )
    assert (
        apply_without_findings(clerk, build_make_step("Purchase Invoice", order)).outstanding_amount == 100.4
    )
    assert (
        apply_without_findings(clerk, build_make_step("Purchase Invoice", receipt)).outstanding_amount == 50.6
    )
    rounded = site.insert_doc("Purchase Invoice", True, **supplier.build_values(100.4))
    half = build_make_step("Purchase Invoice", rounded, items=[{"idx": 1, "rate": 50.2}])
    (note,) = clerk.apply_steps(half, flags=("source",))
    assert (note.grand_total, note.rounding_adjustment) == (-50.2, 0)


@pytest.mark.parametrize("operation", ["submit", "amend"])
def test_user_created_rounded_bill_is_corrected(site, clerk, create_supplier, operation):
    supplier, is_amended = create_supplier("DKK"), operation == "amend"
    original = site.insert_doc("Purchase Invoice", is_amended, **supplier.build_values(100.4))
    assert original.outstanding_amount == 100
    step = build_step(original, operation, **({"submit": True} if is_amended else {}))
    bill = apply_without_findings(clerk, step | supplier.build_evidence("Total 100,40", total=100.4))
    assert (bill.outstanding_amount, bill.payment_schedule[0].payment_amount) == (100.4, 100.4)


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (TOTAL_LINE.ljust(20_001), "txt"),
        ("Invoice V-31 Total 64", "txt"),
        (concatenate_pdfs(TOTAL_PDF, bill_files.build_pdf([])), "pdf"),
        (concatenate_pdfs(build_image_pdf("white"), TOTAL_PDF), "pdf"),
        (concatenate_pdfs(*[bill_files.build_pdf(["Terms"])] * 25, TOTAL_PDF), "pdf"),
    ],
    ids=["long text", "no decimals", "blank page", "blank scanned page", "26 pages"],
)
def test_full_file_text_is_compared(clerk, create_supplier, content, suffix):
    supplier = create_supplier()
    misread = supplier.build_bill(640) | supplier.build_evidence(content, suffix, total=640)
    assert "does not show total 640" in get_rejection(clerk, misread)
    apply_without_findings(
        clerk, supplier.build_bill(64) | supplier.build_evidence(content, suffix, total=64)
    )


def build_unextractable_pdf():
    writer = PdfWriter(clone_from=io.BytesIO(TOTAL_PDF))
    writer.pages[0]["/Contents"].get_object()[NameObject("/Filter")] = NumberObject(7)
    return serialize_pdf(writer)


@pytest.mark.parametrize(
    ("content", "suffix", "message", "acknowledgement_count"),
    [
        (bill_files.build_photo([TOTAL_LINE]), "png", "is an image", 1),
        (build_scan_pdf(["gray"], "Scanned by OfficeScan"), "pdf", "is an image", 1),
        (concatenate_pdfs(TOTAL_PDF, build_image_pdf()), "pdf", "does not show total 640", 2),
        (build_unextractable_pdf(), "pdf", "does not show total 640", 2),
        (
            concatenate_pdfs(*[TOTAL_PDF] * (extraction.MAX_EXTRACTED_PAGES + 1)),
            "pdf",
            "does not show total 640",
            2,
        ),
        (TOTAL_LINE.ljust(extraction.MAX_EXTRACTED_CHARACTERS + 1), "txt", "does not show total 640", 2),
    ],
    ids=["photo", "stamped scan", "scanned page", "failed extraction", "page limit", "length limit"],
)
def test_comparison_that_could_not_run_is_flagged(
    site, clerk, create_supplier, content, suffix, message, acknowledgement_count
):
    supplier = create_supplier()
    proposed = clerk.propose(supplier.build_bill(640) | supplier.build_evidence(content, suffix, total=640))
    (finding,) = get_source_findings(proposed)
    assert finding["outcome"] == "flag" and message in finding["message"]
    keys = [
        acknowledgement["key"]
        for acknowledgement in clerk.desk.call_api("preview", proposed["registration"])["acknowledgements"]
    ]
    assert sum(key.startswith(("source-", "figures-")) for key in keys) == acknowledgement_count
    assert clerk.desk.call_api("confirm", proposed["registration"])["code"] == "unacknowledged"
    assert site.count_records("Purchase Invoice", supplier=supplier.name) == 0


@pytest.mark.parametrize(
    "figures",
    [{"lines": [120, 80]}, {"lines": [120, 80, -20], "net": 180}, {"lines": [80, 120], "net": 200, "tax": 0}],
)
def test_discounted_bill_passes_with_its_printed_lines(clerk, create_supplier, figures):
    supplier, text = create_supplier(), "A 120.00\nB 80.00\nSubtotal 200.00\nDiscount -20.00\nTotal 180.00"
    evidence = supplier.build_evidence(text, total=180, **figures)
    assert "line" in get_rejection(clerk, supplier.build_bill(110, 90, discount_amount=20) | evidence)
    draft = apply_without_findings(
        clerk, supplier.build_bill(120, 80, discount_amount=20, submit=False) | evidence
    )
    assert apply_without_findings(clerk, build_step(draft, "submit")).outstanding_amount == 180


def test_negative_line_passes_only_with_its_sign(site, clerk, create_supplier):
    supplier, text = create_supplier(), "Work 150.00\nDeposit -30.00\nTotal 120.00"
    with site.override_values("Buying Settings", "Buying Settings", allow_negative_rates_for_items=1):
        unsigned = supplier.build_bill(150, -30) | supplier.build_evidence(text, total=120, lines=[150, 30])
        assert "does not show line 30" in get_rejection(clerk, unsigned)
        signed = supplier.build_bill(150, -30) | supplier.build_evidence(text, total=120, lines=[150, -30])
        assert apply_without_findings(clerk, signed).outstanding_amount == 120


def test_credit_note_printed_with_minus_signs_is_not_booked_as_bill(clerk, create_supplier):
    supplier = create_supplier("GBP")
    evidence = supplier.build_evidence("Refund -30.40\nTotal -30.40", total=30.4, lines=[-30.4])
    assert "does not show total 30.4" in get_rejection(clerk, supplier.build_bill(30.4) | evidence)
    note = supplier.build_bill(items=[{"item_code": supplier.item, "qty": -1, "rate": 30.4}], is_return=1)
    assert apply_without_findings(clerk, note | evidence).outstanding_amount == -30.4


def test_cent_of_included_tax_passes(clerk, create_supplier):
    supplier, text = create_supplier(), "A 10.00\nB 10.00\nNet 16.81 Tax 3.19 Total 20.00"
    evidence = supplier.build_evidence(text, net=16.81, tax=3.19, total=20, lines=[10, 10])
    wrong, right = (
        supplier.build_bill(10, 10, taxes=[TAX | {"rate": rate, "included_in_print_rate": 1}])
        for rate in (20, 19)
    )
    assert "The tax is 3.19" in get_rejection(clerk, wrong | evidence)
    assert apply_without_findings(clerk, right | evidence).outstanding_amount == 20


@pytest.mark.parametrize("figures", [{}, {"net": 200, "lines": [{"net": 200, "tax": 16}, 15]}, {"net": 215}])
def test_freight_is_not_tax(clerk, create_supplier, figures):
    supplier = create_supplier()
    text = "Work 200.00\nFreight 15.00\nNet 215.00\nTax 16.00\nTotal 231.00"
    evidence = supplier.build_evidence(text, tax=16, total=231, **figures)
    assert "The tax is 16.00" in get_rejection(
        clerk, supplier.build_bill(200, taxes=[TAX | {"rate": 15.5}]) | evidence
    )
    step = supplier.build_bill(200, taxes=[TAX | {"rate": 8}, FREIGHT], submit=False)
    draft = apply_without_findings(clerk, step | evidence)
    assert apply_without_findings(clerk, build_step(draft, "submit")).outstanding_amount == 231


def test_only_withheld_tax_may_lower_what_is_owed(clerk, create_supplier):
    supplier, deducted = create_supplier("GBP"), {"add_deduct_tax": "Deduct"}
    evidence = supplier.build_evidence("Net 205.00 Total 205.00", net=205, tax=0, total=205)
    assert "The total is 205.00" in get_rejection(
        clerk, supplier.build_bill(205, taxes=[FREIGHT | deducted]) | evidence
    )
    step = supplier.build_bill(205, taxes=[TAX | deducted | {"rate": 2}]) | evidence
    assert apply_without_findings(clerk, step).outstanding_amount == 200.9
