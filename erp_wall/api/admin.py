"""Defines the endpoints of the Desk pages for managers and auditors."""

import tempfile
from pathlib import Path
from typing import Any, Literal

import frappe
from frappe import _
from frappe.utils import cstr, escape_html
from werkzeug.utils import send_file

from erp_wall.access import agents, budgets, provisioning
from erp_wall.access.provisioning import DEFAULT_OVERLAP_HOURS, MAX_OVERLAP_HOURS
from erp_wall.audit_log import verification
from erp_wall.audit_log.domain import exports
from erp_wall.audit_log.roles import AUDITOR, MANAGER
from erp_wall.audit_log.rows import AuditContext
from erp_wall.core.verdicts import Json, Refusal, Verdict
from erp_wall.framework import transactions
from erp_wall.framework.site import get_mcp_url, get_value_parser
from erp_wall.gate import company_settings
from erp_wall.health import account_checks, charts, doctor
from erp_wall.health.audit_disclosure import AuditDisclosure
from erp_wall.mcp_server.domain.client_configs import build_client_configs

# The row count that verifies within a web request's timeout. The command and the daily job have no limit.
MAX_ROWS_VERIFIED_IN_DESK = 500_000


@frappe.whitelist(methods=["POST"])
def connect(agent: str, principal: str, surface: str, thresholds: dict[str, str] | str = "{}") -> Json:
    """Create `agent` for `principal` on `surface`, set missing `thresholds`, and return its key and configs."""
    frappe.only_for(MANAGER)
    set_missing_thresholds(thresholds)
    key = provisioning.add_agent(agent, principal, surface)
    return _build_key_response(key)


@frappe.whitelist()
def get_threshold_fields() -> list[Json]:
    """Return a dialog field for each company that has no approval threshold."""
    frappe.only_for(MANAGER)
    description = _("Above this amount, an approver must also sign off. Empty for no threshold.")
    return [
        {
            "fieldname": f"threshold_{index}",
            # Not Currency, which would turn an empty field into 0.
            "fieldtype": "Data",
            "label": escape_html(_("Approval Threshold for {0}, in {1}").format(company, currency)),
            "description": description,
            "company": company,
        }
        for index, (company, currency) in enumerate(
            company_settings.get_companies_without_threshold().items()
        )
    ]


@frappe.whitelist(methods=["POST"])
def set_missing_thresholds(thresholds: dict[str, str] | str) -> None:
    """Set `thresholds`, a map or JSON object of company to raw amount, for companies that have none."""
    frappe.only_for(MANAGER)
    raw_amounts = frappe.parse_json(thresholds)
    for company in company_settings.get_companies_without_threshold():
        if raw_amount := cstr(raw_amounts.get(company)).strip():
            try:
                company_settings.set_threshold(company, get_value_parser().parse_number(raw_amount))
            except Refusal as error:
                frappe.throw(escape_html(error.add_location(company).message), title=_("Approval Threshold"))


@frappe.whitelist(methods=["POST"])
def rotate_key(agent: str, overlap_hours: float) -> Json:
    frappe.only_for(MANAGER)
    _check_overlap(overlap_hours)
    return _build_key_response(provisioning.rotate_key(agent, overlap_hours))


@frappe.whitelist(methods=["POST"])
def host_key(agent: str, overlap_hours: float = DEFAULT_OVERLAP_HOURS) -> str:
    frappe.only_for(MANAGER)
    _check_overlap(overlap_hours)
    return provisioning.issue_host_key(agent, overlap_hours)


@frappe.whitelist(methods=["POST"])
def revoke_keys(agent: str) -> None:
    frappe.only_for(MANAGER)
    provisioning.revoke_keys(agent)


@frappe.whitelist(methods=["POST"])
def reset_breaker(agent: str) -> None:
    frappe.only_for(MANAGER)
    budgets.reset_breaker(agent)


@frappe.whitelist(methods=["POST"])
def examine(repair: bool = False) -> list[Json]:
    """Run the health checks, first repairing the executors' roles if `repair` is set."""
    frappe.only_for(MANAGER if repair else (MANAGER, AUDITOR))
    if repair:
        account_checks.repair_executors()
    return doctor.run_health_checks(MAX_ROWS_VERIFIED_IN_DESK)


@frappe.whitelist()
def chart(chart_name: str) -> Json:
    frappe.only_for((MANAGER, AUDITOR))
    if chart_name not in charts.CHARTS:
        raise frappe.DoesNotExistError
    return charts.CHARTS[chart_name]()


@frappe.whitelist(methods=["POST"])
def export(kind: Literal["csv", "jsonl"]) -> Any:
    """Stream the audit log in the format `kind`, redacted to what the session user may read."""
    frappe.only_for(AUDITOR)
    AuditContext("export", person=frappe.session.user).record_verdict(Verdict.RELEASED, {"kind": kind})
    transactions.commit()
    disclosure = AuditDisclosure(frappe.session.user)
    file_name = verification.get_export_file_name(kind if disclosure.is_unrestricted else f"redacted.{kind}")
    with tempfile.TemporaryDirectory() as directory:
        if disclosure.is_unrestricted:
            verification.export_audit_log(Path(directory, file_name))
        else:
            exports.write_export(Path(directory, file_name), disclosure.iterate_rows())
        # The open handle outlives the temporary directory, and is streamed in constant memory.
        file = Path(directory, file_name).open("rb")  # noqa: SIM115
    return send_file(
        file, frappe.request.environ, "application/octet-stream", as_attachment=True, download_name=file_name
    )


def _check_overlap(overlap_hours: float) -> None:
    if not 0 <= overlap_hours <= MAX_OVERLAP_HOURS:
        frappe.throw(_("The old key can work for 0 to {0} hours.").format(MAX_OVERLAP_HOURS))


def _build_key_response(key: str) -> Json:
    agent, url = agents.get_agent_by_key(key), get_mcp_url()
    return {
        "agent": agent and agent.name,
        "key": key,
        "url": url,
        "configs": [config._asdict() for config in build_client_configs(url, key)],
    }
