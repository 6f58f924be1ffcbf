"""Tests that less common doctypes get the values that their forms would set."""

import pytest
from frappe.utils import add_days, getdate, today

from sandbox.shop import COMPANY, STORES
from tests.support.harness import (
    add_stated_basis,
    build_create_step,
    build_make_step,
    build_order_step,
    build_sale_step,
    build_step,
    generate_unique_name,
)

SUPPLIER, SHOP_FLOOR = "Valley Wholesale", "Shop Floor - CH"
HAMMERS = [{"item_code": "HAMMER", "qty": 2}]


@pytest.fixture(scope="module")
def agent(site):
    roles = ("Accounts", "Sales", "Purchase", "Stock", "Projects", "Manufacturing")
    role_names = [f"{area} {rank}" for area in roles for rank in ("User", "Manager")]
    return site.create_agent(
        site.create_user(*role_names, "Quality Manager", "Support Team", "System Manager")
    )


def test_jinja_is_refused_in_visible_template_field(site, agent):
    with site.override_values("Semantic Card", "Terms and Conditions", hidden=""), site.assert_unchanged():
        for text in (
            "{{ frappe.db.count('User') }}",
            "{% if 1 %}",
            "<p>&#123;&#123; 1 }}</p>",
            "<p>{<script></script>{ 1 }}</p>",
        ):
            agent.assert_proposal_refused(
                "unsafe_write", build_create_step("Terms and Conditions", title="Terms", terms=text)
            )


def test_terms_are_copied_from_template_or_company_default(site, agent):
    terms = site.insert_doc(
        "Terms and Conditions", title=generate_unique_name("Terms"), terms="Due from {{ customer }}"
    ).name
    (from_template,) = agent.apply_steps(build_order_step(tc_name=terms))
    with site.override_values("Company", COMPANY, default_selling_terms=terms):
        from_default, explicit = agent.apply_steps(build_order_step(), build_order_step(terms="Cash only"))
    assert (from_template.terms, from_default.terms, explicit.terms) == (
        "Due from Acme Trading",
        "Due from Acme Trading",
        "Cash only",
    )


def test_user_fields_default_to_principal(agent):
    lead, issue = agent.apply_steps(
        build_create_step("Lead", first_name=generate_unique_name("Lead")),
        build_create_step("Issue", subject="Broken"),
    )
    assert (lead.lead_owner, issue.raised_by) == (agent.principal, agent.principal)
    (quotation,) = agent.apply_steps(build_make_step("Quotation", lead, items=HAMMERS))
    assert (quotation.party_name, quotation.net_total) == (lead.name, 38)


def test_form_script_values_are_calculated(agent):
    log = {
        "activity_type": "Planning",
        "from_time": "2001-01-01 09:00",
        "hours": 2,
        "is_billable": 1,
        "billing_rate": 30,
    }
    guarantee = {
        "bg_type": "Receiving",
        "customer": "Acme Trading",
        "amount": 5,
        "start_date": today(),
        "validity": 30,
    }
    timesheet, bank_guarantee, distribution, template, task_type = agent.apply_steps(
        build_create_step("Timesheet", time_logs=[log]),
        build_create_step("Bank Guarantee", **guarantee),
        build_create_step("Monthly Distribution", distribution_id=generate_unique_name("Even")),
        build_create_step("Journal Entry Template", template_title=generate_unique_name("Rent")),
        {"op": "create", "doctype": "Task Type", "name": generate_unique_name("Kind")},
    )
    assert (timesheet.total_billable_amount, bank_guarantee.end_date) == (60, getdate(add_days(today(), 29)))
    assert (len(distribution.percentages), template.naming_series, task_type.name[:4]) == (
        12,
        "ACC-JV-.YYYY.-",
        "Kind",
    )


def test_material_request_maps_to_rfq_and_supplier_quotation(agent):
    rfq_values = {"schedule_date": today(), "suppliers": [{"supplier": SUPPLIER, "send_email": 0}]}
    request_step = build_create_step("Material Request", True, schedule_date=today(), items=HAMMERS)
    _, mapped, direct, quotation = agent.apply_steps(
        request_step,
        build_make_step(
            "Request for Quotation", {"doctype": "Material Request", "name": {"step": 1}}, **rfq_values
        ),
        build_create_step("Request for Quotation", items=HAMMERS, **rfq_values),
        build_make_step("Supplier Quotation", {"doctype": "Request for Quotation", "name": {"step": 2}}),
    )
    assert (mapped.status, direct.items[0].warehouse) == ("Submitted", STORES)
    assert (quotation.supplier, quotation.items[0].request_for_quotation) == (SUPPLIER, mapped.name)


def test_rows_derive_warehouse_and_received_quantity(agent):
    header_values = {"set_from_warehouse": STORES, "set_warehouse": SHOP_FLOOR, "schedule_date": today()}
    request, receipt = agent.apply_steps(
        build_create_step(
            "Material Request", material_request_type="Material Transfer", items=HAMMERS, **header_values
        ),
        build_create_step("Purchase Receipt", supplier=SUPPLIER, items=HAMMERS),
    )
    (receipt,) = agent.apply_steps(build_step(receipt, "update", values={"items": [{"idx": 1, "qty": 3}]}))
    assert (request.items[0].from_warehouse, receipt.items[0].received_qty) == (STORES, 3)


def test_packing_slip_is_made_from_draft_delivery(agent):
    (delivery,) = agent.apply_steps(build_sale_step(doctype="Delivery Note", submit=False))
    (slip,) = agent.apply_steps(build_make_step("Packing Slip", delivery))
    assert slip.items[0].dn_detail == delivery.items[0].name


def test_asset_is_read_only_and_asset_repair_is_writable(site, agent):
    accounts = {"company_name": COMPANY, "fixed_asset_account": "Plants and Machineries - CH"}
    category = site.insert_doc(
        "Asset Category", asset_category_name=generate_unique_name("Plant"), accounts=[accounts]
    ).name
    item = site.create_item(0, is_stock_item=0, is_fixed_asset=1, asset_category=category)
    location = site.insert_doc("Location", location_name=generate_unique_name("Yard")).name
    base_values = {
        "item_code": item,
        "location": location,
        "purchase_date": today(),
        "available_for_use_date": today(),
    }
    asset_values = base_values | {
        "company": COMPANY,
        "asset_type": "Existing Asset",
        "net_purchase_amount": 90,
    }
    agent.assert_proposal_refused("read_only", build_create_step("Asset", True, **asset_values))
    asset = site.insert_doc("Asset", True, asset_name=generate_unique_name("Press"), **asset_values)
    (repair,) = agent.apply_steps(
        build_create_step("Asset Repair", asset=asset.name, failure_date=f"{today()} 00:00"),
        flags=["balance"],
    )
    assert repair.asset == asset.name


def test_order_submitted_on_create_has_submitted_status(agent):
    order_values = {"items": HAMMERS, "schedule_date": today()}
    documents = agent.apply_steps(
        build_order_step(),
        build_create_step("Purchase Order", True, supplier=SUPPLIER, **order_values),
        build_create_step("Material Request", True, **order_values),
        build_create_step("Quotation", True, party_name="Acme Trading", items=HAMMERS),
    )
    assert [document.status for document in documents] == [
        "To Deliver and Bill",
        "To Receive and Bill",
        "Pending",
        "Open",
    ]


def test_bill_uses_supplier_price_list(site, agent):
    price_list = site.insert_doc(
        "Price List", price_list_name=generate_unique_name("Trade"), currency="USD", buying=1
    ).name
    site.insert_doc("Item Price", item_code="HAMMER", price_list=price_list, price_list_rate=7)
    supplier = site.insert_doc(
        "Supplier", supplier_name=generate_unique_name("Supplier"), default_price_list=price_list
    ).name
    (bill,) = agent.apply_steps(
        add_stated_basis(build_create_step("Purchase Invoice", supplier=supplier, items=HAMMERS)),
        sign_off=True,
    )
    assert (bill.buying_price_list, bill.net_total) == (price_list, 14)


def test_credit_note_submitted_on_create_has_return_status(agent):
    _, note = agent.apply_steps(
        build_sale_step(), build_make_step("Sales Invoice", {"doctype": "Sales Invoice", "name": {"step": 1}})
    )
    (amended,) = agent.apply_steps(build_step(note, "amend", submit=True))
    assert (note.status, amended.status) == ("Return", "Return")


def test_pos_sale_calculates_change(agent):
    (invoice,) = agent.apply_steps(
        build_sale_step(is_pos=1, taxes=[], payments=[{"mode_of_payment": "Cash", "amount": 50}])
    )
    assert (invoice.change_amount, invoice.outstanding_amount) == (50 - invoice.rounded_total, 0)


def test_card_marks_only_caller_supplied_fields_required(agent):
    def get_required_fields(doctype, table=None):
        card = agent.call("read_card", doctype=doctype, full=True)["card"]
        return {
            name
            for name, summary in (card["tables"][table] if table else card["fields"]).items()
            if "required" in summary
        }

    assert get_required_fields("Payment Entry") == {"party_type", "party", "paid_amount"}
    assert (get_required_fields("Sales Invoice", "items"), get_required_fields("Warehouse")) == (
        {"qty"},
        {"warehouse_name"},
    )
    assert (get_required_fields("Quotation"), get_required_fields("Finance Book")) == (
        {"party_name"},
        {"finance_book_name"},
    )


def test_refusal_names_missing_field_or_role(site, agent):
    assert agent.assert_proposal_refused("missing_fields", {"op": "create", "doctype": "Customer"})[
        "missing"
    ] == ["customer_name"]
    transfer = build_create_step(
        "Payment Entry", payment_type="Internal Transfer", paid_amount=5, paid_from="Cash - CH"
    )
    assert "party" not in agent.call("propose_write", steps=[transfer]).get("missing", ())
    assert agent.call("read_card", doctype="Bank")["card"]["read_only"]
    assert (
        "takes a role"
        in agent.assert_proposal_refused(
            "off_surface", build_create_step("Bank", bank_name=generate_unique_name("Bank"))
        )["message"]
    )


def test_documents_are_counted_by_state(site, agent):
    reply = agent.call("list_documents", doctype="Purchase Invoice", fields=["count"])
    assert sum(row[-1] for row in reply["rows"]) == site.count_records("Purchase Invoice")
