"""Checks that undoing a random edit restores every stored field of the document.

The only accepted refusal is for a document that ERPNext itself changes on a plain save.

WALL_UNDO_SEEDS=100:200 runs that range of seeds instead.
"""

import os
import random

import frappe
import pytest
from frappe.utils import add_days, today

from erp_wall.operations.snapshots import take_snapshot
from tests.support.harness import build_step, generate_unique_name
from tests.support.snapshots import diff_states, read_state

SEEDS = range(*map(int, os.environ.get("WALL_UNDO_SEEDS", "0:12").split(":")))
SELLING = ("Quotation", "Sales Order", "Delivery Note", "Sales Invoice")
BUYING = ("Purchase Order", "Purchase Receipt", "Purchase Invoice")
CASES = (
    *((doctype, "update") for doctype in (*SELLING, *BUYING, "Customer", "Supplier", "Item")),
    ("Sales Order", "call"),
    ("Purchase Order", "call"),
)
ITEMS = ("DRILL", "SAW", "TAPE", "SCREWS", "PAINT")
TAX_ROW = {"charge_type": "On Net Total", "account_head": "Sales Tax - CH", "description": "Tax", "rate": 8}
ROW_PRICES = ({}, {"rate": 7.35}, {"rate": 140}, {"discount_percentage": 12.5}, {"discount_percentage": 100})


@pytest.fixture(scope="module")
def masters(site):
    terms = [
        {"invoice_portion": 50, "credit_days": days, "due_date_based_on": "Day(s) after invoice date"}
        for days in (10, 30)
    ]
    box_item = site.create_item(price=10, uoms=[{"uom": "Box", "conversion_factor": 12}])
    site.insert_doc("Item Price", item_code=box_item, price_list="Standard Buying", price_list_rate=5)
    return {
        "template": site.insert_doc(
            "Payment Terms Template", template_name=generate_unique_name("Halves"), terms=terms
        ).name,
        "box_item": box_item,
    }


def get_date(offset):
    return add_days(today(), offset)


def insert_transaction(site, rng, masters, doctype, submit):
    item_codes = [masters["box_item"], *rng.sample(ITEMS, rng.randint(1, 3))]
    rows = [{"item_code": code, "qty": rng.randint(1, 5)} | rng.choice(ROW_PRICES) for code in item_codes]
    values = {"items": [*rows, {"item_code": "HAMMER", "qty": 2}]}
    if doctype in BUYING:
        values |= {
            "supplier": "Valley Wholesale",
            "schedule_date": get_date(20),
            "bill_no": generate_unique_name("B"),
        }
    else:
        values |= {"customer": "Acme Trading", "party_name": "Acme Trading", "delivery_date": get_date(20)}
        values |= rng.choice([{}, {"taxes_and_charges": "Sales Tax - CH", "taxes": [dict(TAX_ROW)]}])
    values |= rng.choice([{}, {"additional_discount_percentage": 15}, {"discount_amount": 3}])
    values |= rng.choice([{}, {"due_date": get_date(45)}, {"payment_terms_template": masters["template"]}])
    values |= rng.choice([{}, {"terms": "Net 30"}])
    document = site.insert_doc(doctype, submit, company="Corner Hardware", **values)
    # The form sends derived values that an insert through the API gets only on its next save.
    return site.update_doc(doctype, document.name) if rng.random() < 0.7 else document


def generate_row_patches(site, rng, document, submitted):
    edits = [{"qty": 9}, {"rate": 0}, {"rate": 3.33}, {"rate": 250}, {"remove": True}]
    if not submitted:
        edits += [{"discount_percentage": percentage} for percentage in (0, 25, 100)]
        edits += [{"discount_amount": 2}, {"discount_amount": 0}, {"description": "Changed"}]
        edits += [{"margin_rate_or_amount": 0}, {"margin_type": "Amount", "margin_rate_or_amount": 4}]
    patches = [
        {"name": row.name} | rng.choice([*edits, {"uom": "Box"}, {"uom": "Box"}] if row.idx == 1 else edits)
        for row in rng.sample(document.items, rng.randint(1, 2))
    ]
    if rng.random() < 0.4:
        patches.append({"item_code": site.create_item(price=0), "qty": 1, "rate": 17})
    return patches


def generate_header_values(rng, masters, document):
    party = {"Quotation": "party_name"}.get(document.doctype, "customer")
    edits = [
        {party: "Birch Builders"} if document.doctype in SELLING else {"supplier": "Northern Tool Supply"},
        {"additional_discount_percentage": rng.choice([0, 7.5])},
        {"discount_amount": rng.choice([0, 1.25])},
        {"apply_discount_on": "Net Total"},
        {"posting_date": get_date(-2)},
        {"transaction_date": get_date(-2)},
        {"due_date": get_date(60)},
        {"delivery_date": get_date(40)},
        {"schedule_date": get_date(40)},
        {"payment_terms_template": rng.choice([None, masters["template"]])},
        {"taxes_and_charges": rng.choice([None, "Sales Tax - CH"]) if document.doctype in SELLING else None},
        {"taxes": []},
        {"terms": rng.choice([None, "Cash on delivery"])},
        {"set_warehouse": "Shop Floor - CH"},
    ]
    edits = [edit for edit in edits if all(map(document.meta.has_field, edit))]
    return {name: value for edit in rng.sample(edits, rng.randint(1, 3)) for name, value in edit.items()}


def generate_master_edit(site, rng, masters, doctype):
    if doctype == "Item":
        uoms = [{"uom": "Box", "conversion_factor": 12}, {"uom": "Pair", "conversion_factor": 2}]
        document = site.get_doc("Item", site.create_item(uoms=uoms, description="Steel", safety_stock=5))
        edits = {
            "item_name": "Renamed",
            "description": rng.choice([None, "Brass"]),
            "item_group": "Paint",
            "safety_stock": 0,
            "disabled": 1,
            "uoms": [{"idx": 1, "remove": True}, {"uom": "Set", "conversion_factor": 6}],
            "item_defaults": [{"idx": 1, "default_warehouse": rng.choice([None, "Shop Floor - CH"])}],
        }
    else:
        party_name = f"{doctype.lower()}_name"
        values = {
            party_name: generate_unique_name(doctype),
            "website": "a.example.com",
            "email_id": "a@example.com",
        }
        document = site.insert_doc(doctype, payment_terms=masters["template"], **values)
        edits = {
            party_name: generate_unique_name("Renamed"),
            "website": rng.choice([None, "b.example.com"]),
            "payment_terms": None,
            "disabled": 1,
            f"{doctype.lower()}_primary_contact": None,
            f"{doctype.lower()}_group": "Commercial" if doctype == "Customer" else "Services",
        }
    return document, dict(rng.sample(sorted(edits.items()), 3))


def generate_step(site, seed, masters):
    """Return a new document and a step that edits it."""
    rng = random.Random(seed)
    doctype, operation = CASES[seed % len(CASES)]
    if doctype not in (*SELLING, *BUYING):
        document, values = generate_master_edit(site, rng, masters, doctype)
        return document, build_step(document, "update", values=values)
    document = insert_transaction(site, rng, masters, doctype, submit=operation == "call")
    rows = {"items": generate_row_patches(site, rng, document, submitted=operation == "call")}
    if operation == "call":
        return document, build_step(document, "call", method="update_order_items", args=rows)
    header = generate_header_values(rng, masters, document)
    return document, build_step(document, "update", values=rng.choice([rows, header, rows | header]))


def is_stable_on_save(document):
    """Return True if a save with no edits changes no compared value of `document`."""
    frappe.db.rollback()
    stored = take_snapshot(frappe.get_doc(document.doctype, document.name))
    frappe.get_doc(document.doctype, document.name).save()
    saved = take_snapshot(frappe.get_doc(document.doctype, document.name))
    frappe.db.rollback()
    return saved == stored


def apply_registration(agent, proposed):
    # Desk's Undo returns no findings, and the harness acknowledges flags only if there are some.
    # A random rate may be an outlier, and ERPNext may refuse the trial submit of a random draft.
    agent.apply_proposal(proposed | {"findings": True}, sign_off=True, flags=["outlier", "balance"])


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_stored_document(site, clerk, masters, seed):
    document, step = generate_step(site, seed, masters)
    if document.doctype == "Purchase Invoice":
        step["evidence"] = [{"basis": "Agreed with the controller."}]
    original, is_stable = read_state(site, document), is_stable_on_save(document)
    proposed = clerk.client.propose(step)
    if proposed["verdict"] == "rejected":
        assert proposed["code"] in ("wrong_state", "erpnext_refused"), proposed
        pytest.skip(f"The edit was refused: {proposed['message']}")
    apply_registration(clerk, proposed)
    if original == read_state(site, document):
        pytest.skip("The edit changed only the time of day.")

    if seed % 2:
        reversal = clerk.call("propose_write", undo=proposed["registration"])
    else:
        reversal = clerk.desk.call_api("undo", proposed["registration"])
    if reversal["verdict"] == "rejected" and not is_stable:
        assert "would differ" in reversal["message"], reversal["message"]
        pytest.skip(f"The undo was refused: {reversal['message']}")
    assert reversal["verdict"] == "confirm_required", f"{reversal['message']} {step}"
    apply_registration(clerk, reversal)
    assert diff_states(original, read_state(site, document)) == {}, step
