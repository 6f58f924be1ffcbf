"""Tests every shipped card and surface on a real site."""

import json

import frappe
import pytest
from frappe.utils import add_days, today

from erp_wall.access.surfaces import validate_surface_file
from erp_wall.cards import agent_instructions, exclusions, registry
from erp_wall.cards.domain.schema import CardDefinition
from erp_wall.core.data_files import read_entry_files
from erp_wall.framework import data_loader
from tests.support.harness import build_create_step, build_customer_step, build_sale_step

CARDS = read_entry_files(data_loader.get_shipped_files("cards"), CardDefinition)
SURFACES = ("selling", "buying", "stock", "accounts", "manufacturing", "projects-and-support", "general")


def get_reply_size(agent, tool, **arguments):
    reply = agent.client.request("tools/call", {"name": tool, "arguments": arguments})
    assert '\\"released\\"' in reply.text, reply.text
    return len(reply.content)


def test_tool_list_card_and_invoice_stay_within_size_limits(site, clerk):
    (invoice,) = site.run_sql(
        "SELECT parent FROM `tabSales Invoice Item` GROUP BY 1 HAVING COUNT(*) = 3 LIMIT 1"
    )[0]
    all_tools_agent = site.create_agent(channel="relayed", list_sql=1)
    sizes = (
        len(all_tools_agent.client.request("tools/list", {}).content),
        get_reply_size(clerk, "read_card", doctype="Sales Order"),
        get_reply_size(clerk, "get_document", doctype="Sales Invoice", name=invoice),
    )
    assert sizes[0] <= 7000 and sizes[1] <= 4000 and sizes[2] <= 2500, sizes


def test_sales_order_card_lists_fields_needed_to_create_order(site, clerk):
    card = clerk.call("read_card", doctype="sales order")["card"]
    sample_values = {
        "customer": "Acme Trading",
        "delivery_date": add_days(today(), 3),
        "item_code": site.create_item(),
        "qty": 2,
    }

    def get_required_values(fields):
        return {name: sample_values[name] for name, summary in fields.items() if "(required)" in summary}

    tables = {table: [get_required_values(card["tables"][table])] for table in card["required_tables"]}
    (order,) = clerk.apply_steps(
        build_create_step("Sales Order", True, **get_required_values(card["fields"]), **tables)
    )
    assert (order.docstatus, order.net_total) == (1, 20)


def test_every_card_supports_reads_on_company_scoped_surface(site):
    roles = [
        role
        for role in frappe.get_all("Role", {"desk_access": 1}, pluck="name")
        if not role.startswith("Wall")
    ]
    surface = site.create_surface(read=list(CARDS), companies="Corner Hardware")
    agent = site.create_agent(
        site.create_user(*set(roles) - set(frappe.permissions.AUTOMATIC_ROLES)), surface
    )
    # Regional settings give no role any right until a company of that country exists.
    unreadable = {doctype for doctype in CARDS if not frappe.get_meta(doctype).permissions}
    failures, read_count = [], 0
    for doctype in sorted(CARDS.keys() - unreadable):
        replies = [agent.call("read_card", doctype=doctype, full=True)]
        names = [doctype] if frappe.get_meta(doctype).issingle else []
        if not names:
            replies.append(agent.call("list_documents", doctype=doctype, fields="*", limit=1))
            names = [row[0] for row in replies[-1].get("rows", ())]
        replies += [agent.call("get_document", doctype=doctype, name=name, fields="*") for name in names]
        read_count += len(names)
        failures += [(doctype, reply["message"]) for reply in replies if reply["verdict"] != "released"]
    assert failures == []
    assert read_count > 60 and len(unreadable) <= 2


def test_fields_in_shipped_data_exist(site):
    paths = [(doctype, path) for doctype, card in CARDS.items() for path in (*card.key_fields, *card.hidden)]
    for entry in set().union(*data_loader.load_shipped_lists("structure", "links").values()):
        doctype, *fields = entry.split(".")
        paths += [(doctype, field) for field in fields]
    standard = frappe.model.default_fields
    assert [path for path in paths if path[1] not in standard and not registry.has_field_path(*path)] == []


def test_identifiers_are_hidden_on_every_shipped_card(site):
    identifiers, exposed = data_loader.load_shipped_lists("structure", "fields")["identifiers"], []
    for card in filter(None, map(registry.get_served_card, CARDS)):
        tables = [name for name, field in card.get_fields().items() if field.fieldtype == "Table"]
        exposed += [
            (card.doctype, table, fieldname)
            for table in (None, *tables)
            for fieldname in identifiers & card.get_fields(table).keys()
        ]
    assert exposed == []


def test_every_frappe_doctype_has_card_or_is_blocklisted(site):
    modules = frappe.get_all("Module Def", {"app_name": "frappe"}, pluck="name")
    doctypes = frappe.get_all("DocType", {"istable": 0, "custom": 0, "module": ("in", modules)}, pluck="name")
    assert set(doctypes) - set(CARDS) - set(exclusions.get_blocklist()) == set()
    assert set(CARDS) & set(exclusions.get_blocklist()) == set()


def test_shipped_surfaces_have_valid_references(site):
    for path in data_loader.get_shipped_files("surfaces"):
        with site.run_as_admin():
            validate_surface_file(path)
    for name in SURFACES:
        surface_cards = {row.card for row in site.get_doc("Wall Surface", name).cards}
        for report in site.get_doc("Wall Surface", name).reports.splitlines():
            assert surface_cards >= set(data_loader.load_entries("reports", dict)[report]["reads"]), (
                name,
                report,
            )


def test_selling_surface_allows_sales_and_refuses_other_domains(site):
    seller = site.create_agent(surface="selling")
    customer, invoice = seller.apply_steps(
        build_customer_step(), build_sale_step(site.create_item(), customer={"step": 1})
    )
    assert (invoice.customer, invoice.docstatus) == (customer.name, 1)
    seller.assert_refused("off_surface", "list_documents", doctype="Purchase Invoice")
    seller.assert_refused("off_surface", "run_report", report="Profit and Loss Statement")
    assert "Supplier" not in json.dumps(
        [card["doctype"] for card in seller.call("find_card", query="vendor")["cards"]]
    )


def test_duplicate_surface_name_is_rejected(site):
    with pytest.raises(frappe.DuplicateEntryError):
        site.insert_doc("Wall Surface", surface_name="Selling", cards=[{"card": "Item"}])


@pytest.mark.parametrize(
    "doctype", ["User", "user", "Server Script", "Email Account", "Wall Agent", "Has Role"]
)
def test_blocklisted_doctype_is_never_served(site, doctype):
    with pytest.raises(frappe.ValidationError, match="have a card"):
        site.insert_doc("Semantic Card", document_type=doctype, concept="Anything")
    surface = site.create_surface(read=["Item"])
    site.execute_write("UPDATE `tabWall Surface Card` SET card = %s WHERE parent = %s", doctype, surface)
    site.create_agent(surface=surface).assert_refused("off_surface", "list_documents", doctype=doctype)


@pytest.mark.parametrize(
    "doctype",
    ["Company", "Accounts Settings", "Bank Transaction", "Subscription", "Auto Repeat", "Asset", "GL Entry"],
)
def test_card_cannot_make_read_only_doctype_writable(site, doctype):
    with (
        site.override_values("Semantic Card", doctype, read_only=0),
        pytest.raises(frappe.ValidationError, match="read-only"),
    ):
        site.create_surface(write=[doctype])


@pytest.mark.parametrize(
    ("query", "doctype"),
    [("supplier bill", "Purchase Invoice"), ("销售订单", "Sales Order"), ("warehuose", "Warehouse")],
)
def test_find_card_matches_aliases_chinese_and_typos(site, clerk, query, doctype):
    assert site.get_audit_row(clerk.call("find_card", query=query)["receipt"]).detail["cards"][0] == doctype


def test_card_change_applies_to_every_worker_immediately(site, clerk):
    def poll_field_visibility():
        return {
            "mobile_no" in clerk.call("read_card", doctype="Customer")["card"]["fields"] for _ in range(8)
        }

    assert poll_field_visibility() == {True}
    with site.override_values("Semantic Card", "Customer", hidden="tax_id\nmobile_no", aliases="patron"):
        assert poll_field_visibility() == {False}
        assert {clerk.call("find_card", query="patrons")["cards"][0]["doctype"] for _ in range(8)} == {
            "Customer"
        }
    assert poll_field_visibility() == {True}


def test_initialize_returns_shipped_instructions(clerk):
    params = {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "test", "version": "1"},
    }
    assert (
        clerk.client.request("initialize", params).json()["result"]["instructions"]
        == agent_instructions.get_instructions()
    )
