"""Tests that custom fields do not expose the values that a card hides."""

import frappe
import pytest

from erp_wall.cards import registry
from tests.support.harness import generate_unique_name


@pytest.fixture
def create_doctype(site):
    doctypes = []

    def create(*fields):
        name, permissions = generate_unique_name("Slip"), [{"role": "Sales User", "read": 1}]
        site.insert_doc(
            "DocType", name=name, module="Stock", custom=1, fields=list(fields), permissions=permissions
        )
        doctypes.append(site.insert_doc("Semantic Card", document_type=name, concept="A slip.").name)
        return name

    yield create
    with site.run_as_admin():
        for name in reversed(doctypes):
            frappe.delete_doc("Semantic Card", name)
            frappe.delete_doc("DocType", name)


def build_field(name, fieldtype="Data", **properties):
    return {"fieldname": name, "label": name, "fieldtype": fieldtype, **properties}


def test_transitive_copy_and_added_identifier_are_hidden(site, create_doctype):
    first = create_doctype(
        build_field("customer", "Link", options="Customer"), build_field("vat", fetch_from="customer.tax_id")
    )
    second = create_doctype(
        build_field("slip", "Link", options=first),
        build_field("again", fetch_from="slip.vat"),
        build_field("kind", "Link", options="DocType"),
        build_field("party", "Dynamic Link", options="kind"),
        build_field("pay", fetch_from="party.ctc"),
    )
    with site.run_as_admin():
        doctype = frappe.get_doc("DocType", second)
        doctype.append("fields", build_field("iban"))
        doctype.save()
    with site.run_as_admin():
        assert registry.get_served_card(second).get_fields().keys() & {"slip", "again", "pay", "iban"} == {
            "slip"
        }
