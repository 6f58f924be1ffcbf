"""Tests that lists and documents enforce the principal's permissions, hidden fields and the company scope."""

import json

import frappe
import pytest

from sandbox.shop import COMPANY
from tests.support.harness import generate_unique_name
from tests.support.seed import OTHER_COMPANY
from tests.support.site_files import use_site_file

SCOPED_DOCTYPES = [
    "Sales Invoice",
    "Customer",
    "Company",
    "Item",
    "Project",
    "Project Update",
    "Task",
    "ToDo",
    "Warehouse",
]


def list_documents(agent, doctype, **arguments):
    reply = agent.call("list_documents", doctype=doctype, limit=500, **arguments)
    assert reply["verdict"] == "released", reply
    return reply


def list_names(agent, doctype, **filters):
    return {row[0] for row in list_documents(agent, doctype, filters=filters)["rows"]}


def count_documents(agent, doctype):
    return list_documents(agent, doctype, fields=["count"])["count"]


def get_other_company_invoice(site):
    return site.run_sql("SELECT name FROM `tabSales Invoice` WHERE company = %s", OTHER_COMPANY)[0][0]


@pytest.fixture(scope="module")
def scoped_agent(site):
    return site.create_agent(surface=site.create_surface(read=SCOPED_DOCTYPES, companies=COMPANY))


@pytest.fixture(scope="module")
def taxed_customer(site):
    return site.insert_doc(
        "Customer",
        customer_name=generate_unique_name("Taxed"),
        tax_id="TAX-4711",
        customer_details="<p>Obey <b>me</b></p>",
    ).name


@pytest.fixture(scope="module")
def invoices_by_state(site):
    customer, item = (
        site.insert_doc("Customer", customer_name=generate_unique_name("States")).name,
        site.create_item(),
    )
    values = {"company": COMPANY, "customer": customer}
    invoices = [
        site.insert_doc("Sales Invoice", index > 0, **values, items=[{"item_code": item, "qty": index + 1}])
        for index in range(3)
    ]
    with site.run_as_admin():
        frappe.get_doc("Sales Invoice", invoices[2].name).cancel()
    return customer, item, [invoice.name for invoice in invoices]


def test_rows_and_counts_include_state(clerk, invoices_by_state):
    customer, _, invoices = invoices_by_state
    reply = list_documents(clerk, "Sales Invoice", filters={"customer": customer}, order_by="name")
    states = ["Draft", "Submitted", "Cancelled"]
    assert [tuple(row[:2]) for row in reply["rows"]] == list(zip(invoices, states, strict=True))
    assert (reply["states"], reply["governed"]) == (states, False)
    counts = list_documents(clerk, "Sales Invoice", filters={"customer": customer}, fields=["count"])
    assert counts["rows"] == [[state, 1] for state in states]
    assert list_names(clerk, "Sales Invoice", customer=customer, state="submitted") == {invoices[1]}


def test_child_filters_match_one_row_and_return_parent_once(clerk, invoices_by_state):
    _, item, invoices = invoices_by_state
    assert list_names(clerk, "Sales Invoice", **{"items.item_code": item, "items.qty": [">", 1]}) == set(
        invoices[1:]
    )
    four_part_filters = [["Sales Invoice Item", "item_code", "=", item]]
    assert list_documents(clerk, "Sales Invoice", filters=four_part_filters, fields=["count"])["count"] == 3


def test_counts_sort_by_count(site, clerk):
    rows = list_documents(clerk, "Item", fields="item_group, count", order_by="count desc")["rows"]
    assert dict(map(tuple, rows)) == dict(site.run_sql("SELECT item_group, COUNT(*) FROM tabItem GROUP BY 1"))
    assert [row[1] for row in rows] == sorted((row[1] for row in rows), reverse=True)
    clerk.assert_refused(
        "bad_arguments", "list_documents", doctype="Item", fields="count", order_by="item_name"
    )


def test_pages_are_stable_during_inserts(site, clerk):
    initial_names, listed_names, cursor = set(site.run_sql("SELECT name FROM tabUOM", pluck=True)), [], None
    while cursor or not listed_names:
        page = clerk.call("list_documents", doctype="UOM", limit=100, cursor=cursor)
        listed_names, cursor = listed_names + [row[0] for row in page["rows"]], page.get("next_cursor")
        site.insert_doc("UOM", uom_name=generate_unique_name("Crate"))
    assert sorted(listed_names) == sorted(initial_names)


@pytest.mark.parametrize(
    ("doctype", "build_filters"),
    [
        ("Sales Invoice", lambda name: {"customer": name}),
        ("Sales Invoice", lambda name: {"customer": ["in", ["Birch Builders", name]]}),
        ("Payment Entry", lambda name: {"party_type": "Customer", "party": name}),
        ("Payment Entry", lambda name: {"party": name}),
    ],
    ids=["link", "link in list", "dynamic link with type", "dynamic link"],
)
def test_filter_on_unknown_name_suggests_near_match(site, clerk, doctype, build_filters):
    customer = site.insert_doc("Customer", customer_name=generate_unique_name("Quill Stationers")).name
    filters = build_filters(customer.replace("Stationers", "Stationrs"))
    reply = clerk.assert_refused("not_found", "list_documents", doctype=doctype, filters=filters)
    assert reply["near"][0] == customer


def test_loosely_formatted_filters_equal_canonical_form(site, clerk):
    expected = list_names(
        clerk,
        "Sales Invoice",
        customer="Acme Trading",
        grand_total=["<", 4500],
        posting_date=[">", "2020-01-02"],
    )
    raw_filters = {
        "Customer": " acme  trading ",
        "grand total": ["<", "4,500.00"],
        "posting_date": [">", "2 Jan 2020"],
    }
    assert (
        expected
        and {
            row[0] for row in list_documents(clerk, "sales invoice", filters=json.dumps(raw_filters))["rows"]
        }
        == expected
    )
    for ambiguous in ({"posting_date": "02/01/2027"}, {"grand_total": "1.500"}):
        clerk.assert_refused("ambiguous_value", "list_documents", doctype="Sales Invoice", filters=ambiguous)


def test_child_table_refusal_names_parent(clerk):
    assert (
        "`items` of Sales Order"
        in clerk.assert_refused("child_table", "list_documents", doctype="Sales Order Item")["message"]
    )


@pytest.mark.parametrize(
    ("doctype", "arguments"),
    [
        ("Customer", {"fields": ["tax_id"]}),
        ("Customer", {"fields": ["tax_id", "count"]}),
        ("Customer", {"filters": {"tax_id": ["like", "TAX%"]}}),
        ("Customer", {"filters": {"portal_users.user": ["is", "set"]}}),
        ("Customer", {"order_by": "tax_id desc"}),
        ("Customer", {"fields": ["_comments"]}),
        ("Sales Invoice", {"fields": ["customer.tax_id"]}),
        ("Sales Invoice", {"filters": {"customer.tax_id": "TAX-4711"}}),
        ("Sales Invoice", {"filters": [["Customer", "tax_id", "=", "TAX-4711"]]}),
        ("Sales Invoice", {"filters": [["User", "name", "like", "%"]]}),
        ("Sales Invoice", {"order_by": "`tabCustomer`.tax_id"}),
    ],
)
def test_hidden_field_is_refused_in_fields_filters_and_order(clerk, taxed_customer, doctype, arguments):
    reply = clerk.assert_refused("unknown_field", "list_documents", doctype=doctype, **arguments)
    assert "tax_id" not in reply.get("near", ())


def test_all_fields_omit_hidden_and_mark_text_untrusted(clerk, taxed_customer):
    reply = clerk.call("get_document", doctype="Customer", name=taxed_customer, fields="*")
    assert "TAX-4711" not in json.dumps(reply)
    assert reply["document"]["customer_details"] and "customer_details" in reply["untrusted"]
    assert "customer_details" in list_documents(clerk, "Customer", fields=["customer_details"])["untrusted"]


def test_aggregate_other_than_count_is_refused(clerk):
    clerk.assert_refused(
        "bad_arguments", "list_documents", doctype="Sales Invoice", fields=["sum(grand_total)"]
    )


def test_principal_without_role_is_refused(site):
    agent = site.create_agent(site.create_user("Stock User"))
    for tool in ("list_documents", "read_card"):
        agent.assert_refused("not_permitted", tool, doctype="Journal Entry")
    assert (
        "Journal Entry"
        not in site.get_audit_row(agent.call("find_card", query="journal entry")["receipt"]).detail["cards"]
    )


def test_company_user_permission_restricts_lists_and_counts(site):
    agent = site.create_agent(site.create_user("Accounts User", Company=OTHER_COMPANY))
    permitted_names = set(
        site.run_sql("SELECT name FROM `tabSales Invoice` WHERE company = %s", OTHER_COMPANY, pluck=True)
    )
    assert (list_names(agent, "Sales Invoice"), count_documents(agent, "Sales Invoice")) == (
        permitted_names,
        len(permitted_names),
    )
    forbidden_name = site.run_sql("SELECT name FROM `tabSales Invoice` WHERE company = %s", COMPANY)[0][0]
    assert (
        set(
            agent.assert_refused(
                "not_found", "get_document", doctype="Sales Invoice", name=forbidden_name
            ).get("near", ())
        )
        <= permitted_names
    )


def test_employee_user_permission_restricts_lists_and_counts(site):
    employee_values = {
        "company": COMPANY,
        "gender": "Female",
        "date_of_birth": "1990-02-03",
        "date_of_joining": "2020-01-01",
    }
    permitted_name, _ = (
        site.insert_doc("Employee", first_name=generate_unique_name("Ann"), **employee_values).name
        for _ in range(2)
    )
    agent = site.create_agent(site.create_user("HR User", Employee=permitted_name))
    assert (list_names(agent, "Employee"), count_documents(agent, "Employee")) == ({permitted_name}, 1)
    assert "1990-02-03" not in str(
        agent.call("get_document", doctype="Employee", name=permitted_name, fields="*")["document"]
    )


def test_company_scope_applies_to_lists_documents_and_near_matches(site, scoped_agent):
    assert count_documents(scoped_agent, "Sales Invoice") == site.count_records(
        "Sales Invoice", company=COMPANY
    )
    assert list_names(scoped_agent, "Company") == {COMPANY}
    reply = scoped_agent.assert_refused(
        "not_found", "get_document", doctype="Sales Invoice", name=get_other_company_invoice(site)
    )
    assert get_other_company_invoice(site) not in reply.get("near", ())
    reply = scoped_agent.assert_refused("not_found", "get_document", doctype="Warehouse", name="Stores - H")
    assert not [name for name in reply["near"] if name.endswith("- HT")]


def test_company_scope_applies_to_child_rows_of_shared_master(site, scoped_agent):
    limits = [{"company": COMPANY, "credit_limit": 5000}, {"company": OTHER_COMPANY, "credit_limit": 7000}]
    name = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Limited"), credit_limits=limits
    ).name
    rows = scoped_agent.call("get_document", doctype="Customer", name=name)["document"]["credit_limits"]
    assert [row["credit_limit"] for row in rows] == [5000]
    assert name in list_names(scoped_agent, "Customer", **{"credit_limits.credit_limit": 5000})
    assert name not in list_names(scoped_agent, "Customer", **{"credit_limits.credit_limit": 7000})


def test_company_scope_applies_through_link(site, scoped_agent):
    projects = [
        site.insert_doc("Project", project_name=generate_unique_name("Roof"), company=company).name
        for company in (COMPANY, OTHER_COMPANY)
    ]
    permitted_name, forbidden_name = (
        site.insert_doc("Project Update", project=project).name for project in projects
    )
    assert list_names(scoped_agent, "Project Update") & {permitted_name, forbidden_name} == {permitted_name}
    assert (
        scoped_agent.call("get_document", doctype="Project Update", name=permitted_name)["document"]["name"]
        == permitted_name
    )
    scoped_agent.assert_refused("not_found", "get_document", doctype="Project Update", name=forbidden_name)


def test_todo_requires_readable_reference_document(site, scoped_agent):
    references = [
        (None, None),
        ("Customer", "Acme Trading"),
        ("Sales Invoice", get_other_company_invoice(site)),
        ("Supplier", "Valley Wholesale"),
    ]
    todos = [
        site.insert_doc(
            "ToDo",
            description="Call",
            allocated_to=scoped_agent.principal,
            reference_type=doctype,
            reference_name=name,
        ).name
        for doctype, name in references
    ]
    assert list_names(scoped_agent, "ToDo") & set(todos) == set(todos[:2])
    replies = [scoped_agent.call("get_document", doctype="ToDo", name=name) for name in todos]
    assert [reply.get("code") for reply in replies] == [None, None, "not_found", "not_found"]


def test_off_surface_doctype_discloses_no_names(scoped_agent):
    reply = scoped_agent.call("list_documents", doctype="Customer", filters={"territory": "United Stat"})
    assert (reply["rows"], reply.get("near")) == ([], None)
    tree_filter = {"territory": ["descendants of", "All Territories"]}
    scoped_agent.assert_refused("bad_arguments", "list_documents", doctype="Customer", filters=tree_filter)


def test_tree_filter_requires_readable_start_record(scoped_agent):
    assert list_names(scoped_agent, "Warehouse", name=["ancestors of", "Stores - CH"]) == {
        "All Warehouses - CH"
    }
    for start in ("Stores - HT", "No Such Store"):
        filters = {"name": ["not ancestors of", start]}
        scoped_agent.assert_refused("not_found", "list_documents", doctype="Warehouse", filters=filters)


def test_site_blocklist_applies_from_next_call(site, clerk):
    assert list_names(clerk, "Gender")
    with use_site_file(site, "site_blocklist/own.yaml", "private: [Gender]\n", store=False):
        clerk.assert_refused("off_surface", "list_documents", doctype="Gender")
