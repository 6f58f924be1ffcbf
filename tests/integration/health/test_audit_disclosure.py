"""An auditor gets no figure from the audit log that their own roles don't allow."""

import json

import pytest

from erp_wall.audit_log.rows import AuditContext
from erp_wall.core.verdicts import Verdict
from sandbox.shop import COMPANY
from tests.support.browser import DESKTOP, PHONE, open_desk
from tests.support.harness import build_sale_step
from tests.support.seed import OTHER_COMPANY

FIGURE = "73519.25"


@pytest.fixture(scope="module")
def auditor(site):
    return site.log_in(site.create_user("Wall Auditor"))


@pytest.fixture(scope="module")
def accountant(site):
    return site.log_in(site.create_user("Wall Auditor", "Accounts Manager", "Accounts User", "Stock User"))


def record_row(site, clerk, event, arguments, detail, verdict=Verdict.RELEASED, code=None):
    with site.run_as_admin():
        return AuditContext(event, json.dumps(arguments), clerk.name, clerk.principal).record_verdict(
            verdict, detail, code=code
        )


def call_method(site, person, method, **arguments):
    return person.http.get(f"{site.url}/api/method/{method}", params=arguments)


def get_row(site, person, receipt):
    return person.http.get(f"{site.url}/api/resource/Audit Row/{receipt}").json()["data"]


@pytest.fixture(scope="module")
def revenue(clerk):
    return clerk.call("run_metric", metric="revenue", params={"company": COMPANY, "period": "all_time"})


@pytest.fixture(scope="module")
def receipts(site, clerk):
    """One audit row for each location in which a figure is stored."""
    filters = {"grand_total": [">", FIGURE]}
    query = f"SELECT name FROM `tabSales Invoice` WHERE grand_total = {FIGURE}"
    refusal = {"message": f"The credit limit of {FIGURE} is crossed"}
    return [
        clerk.call("list_documents", doctype="sales invoice", filters=filters)["receipt"],
        clerk.call("list_documents", doctype="Sales Invoice", order_by=FIGURE)["receipt"],
        record_row(site, clerk, "run_sql", {"query": query}, {"how": {"query": query}}),
        record_row(site, clerk, "propose_write", {}, refusal, Verdict.REJECTED, "erpnext_refused"),
    ]


def test_totals_require_read_permission_on_source_records(site, auditor, accountant, revenue):
    assert json.loads(get_row(site, accountant, revenue["receipt"])["detail"])["totals"] == revenue["totals"]
    other_company_auditor = site.log_in(
        site.create_user("Wall Auditor", "Accounts Manager", Company=OTHER_COMPANY)
    )
    for person in (auditor, other_company_auditor):
        detail = json.loads(get_row(site, person, revenue["receipt"])["detail"])
        assert detail.keys() == {"metric", "company", "period", "version", "withheld"}


def test_arguments_messages_and_sql_follow_viewer_roles(site, auditor, accountant, receipts):
    for receipt in receipts:
        assert FIGURE in str(get_row(site, accountant, receipt))
        assert FIGURE not in str(get_row(site, auditor, receipt))


def test_row_is_withheld_when_doctype_is_unreadable(site, clerk, accountant):
    query = f"SELECT parent FROM `tabBOM Explosion Item` WHERE rate = {FIGURE}"
    for receipt in (
        clerk.call("list_documents", doctype="Lead", filters={"annual_revenue": FIGURE})["receipt"],
        record_row(site, clerk, "run_sql", {"query": query}, {}),
    ):
        assert FIGURE in site.get_audit_row(receipt).arguments
        assert FIGURE not in str(get_row(site, accountant, receipt))


def test_proposal_values_are_withheld(site, clerk, auditor):
    step = build_sale_step(submit=False, items=[{"item_code": "HAMMER", "qty": 1, "rate": float(FIGURE)}])
    receipt = clerk.propose(step)["receipt"]
    assert FIGURE in site.get_audit_row(receipt).arguments
    assert FIGURE not in str(get_row(site, auditor, receipt))


def test_no_route_returns_withheld_content(site, auditor, receipts):
    name = receipts[2]
    document = {"doctype": "Audit Row", "name": name}
    list_arguments = {"doctype": "Audit Row", "filters": json.dumps({"name": name})}
    fields = json.dumps(["name", "arguments", "detail"])
    responses = [
        call_method(site, auditor, "frappe.desk.form.load.getdoc", **document),
        call_method(site, auditor, "frappe.client.get", **document),
        call_method(site, auditor, "frappe.client.get_value", fieldname=fields, **list_arguments),
        auditor.http.get(f"{site.url}/api/v2/document/Audit Row/{name}"),
        auditor.http.get(f"{site.url}/api/v2/document/Audit Row/{name}/copy"),
        auditor.http.get(f"{site.url}/printview", params=document),
        auditor.post(
            "frappe.desk.reportview.export_query", fields=fields, file_format_type="CSV", **list_arguments
        ),
        *(
            call_method(site, auditor, method, fields=field_list, **list_arguments)
            for method in ("frappe.client.get_list", "frappe.desk.reportview.get")
            for field_list in (fields, '["*"]')
        ),
        *(auditor.post("erp_wall.api.admin.export", kind=kind) for kind in ("csv", "jsonl")),
    ]
    assert [response.url for response in responses if FIGURE in response.text] == []
    assert all(name in response.text for response in (responses[0], *responses[-2:]))
    assert ".redacted.jsonl" in responses[-1].headers["Content-Disposition"]


@pytest.mark.parametrize("method", ["frappe.client.get_list", "frappe.desk.reportview.get_count"])
@pytest.mark.parametrize("column", ["arguments", "detail"])
def test_filter_on_content_is_refused(site, auditor, receipts, method, column):
    filters = json.dumps([["Audit Row", column, "like", f"%{FIGURE}%"]])
    assert call_method(site, auditor, method, doctype="Audit Row", filters=filters).status_code == 403


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("frappe.desk.listview.get_group_by_count", {"field": "detail", "current_filters": "[]"}),
        ("frappe.desk.reportview.get_sidebar_stats", {"stats": '["detail"]', "filters": "[]"}),
        ("frappe.desk.reportview.get_filter_dashboard_data", {"stats": '[{"name":"detail","type":"Data"}]'}),
        ("frappe.desk.search.search_widget", {"txt": "", "filter_fields": '["detail"]', "page_length": 9999}),
        ("frappe.client.get_list", {"fields": '[{"MAX": "detail"}]', "filters": '{"event": "run_sql"}'}),
        ("frappe.client.get_list", {"fields": '["detail as name"]', "filters": '{"event": "run_sql"}'}),
    ],
)
def test_no_grouping_or_search_returns_content(site, auditor, receipts, method, arguments):
    assert FIGURE not in call_method(site, auditor, method, doctype="Audit Row", **arguments).text


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("frappe.client.get_list", {"order_by": "detail desc"}),
        ("frappe.client.get_list", {"or_filters": json.dumps([["detail", "like", f"%{FIGURE}%"]])}),
        ("frappe.client.get_count", {"filters": json.dumps([["detail", "like", f"%{FIGURE}%"]])}),
        ("frappe.desk.search.search_link", {"txt": "", "filters": json.dumps({"detail": ["like", "%7%"]})}),
    ],
)
def test_other_conditions_and_ordering_on_content_are_refused(site, auditor, receipts, method, arguments):
    assert call_method(site, auditor, method, doctype="Audit Row", **arguments).status_code == 403


def test_auditor_cannot_read_claim_amounts_or_source_documents(site, auditor):
    claims = {"doctype": "Gate Claim", "filters": json.dumps([["amount", ">", 0]])}
    assert call_method(site, auditor, "frappe.client.get_list", **claims).status_code == 403
    assert call_method(site, auditor, "frappe.client.get_list", doctype="Source Document").status_code == 403


@pytest.mark.parametrize(
    ("roles", "expected"), [((), "Some details are left out"), (("Accounts Manager",), "As Recorded")]
)
def test_form_shows_content_or_withheld_notice(site, browser, revenue, roles, expected):
    with open_desk(site, browser, site.create_user("Wall Auditor", *roles)) as desk:
        desk.navigate("Form", "Audit Row", revenue["receipt"]).assert_text(".wall", expected)
        if roles:
            desk.find("summary:text('As Recorded')").click()
        assert ("totals" in desk.find(".wall").inner_text()) == bool(roles)
        for size in (DESKTOP, PHONE):
            desk.navigate("Form", "Audit Row", revenue["receipt"], size=size)
            desk.assert_layout(f"audit-row-{'shown' if roles else 'withheld'}")
