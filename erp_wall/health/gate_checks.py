"""Checks that the accounting gate has approval thresholds and an approver."""

from collections.abc import Iterator

import frappe
from frappe import _
from frappe.utils.user import get_users_with_role

from erp_wall.audit_log.roles import APPROVER
from erp_wall.framework.configuration import is_enabled
from erp_wall.gate import company_settings, site_policies
from erp_wall.gate.domain.account_roles import get_company_policies
from erp_wall.health.findings import HealthFinding


def check_gate_readiness() -> Iterator[HealthFinding]:
    valid_policies = site_policies.load_policies()[0]
    for company in frappe.get_all("Company", pluck="name"):
        policies = get_company_policies(company, valid_policies)
        if "" in company_settings.get_thresholds().get(company, {}):
            yield HealthFinding(
                "ok", _("{0} has a threshold and {1} posting policies.").format(company, len(policies))
            )
        else:
            yield HealthFinding(
                "warning", _("{0} has no Approval Threshold, so no amount is held.").format(company)
            )
    if not (is_enabled("sole_operator") or get_users_with_role(APPROVER)):
        advice = _(
            "Nobody can sign off a held write. Give someone Wall Approver, or declare a sole operator."
        )
        yield HealthFinding("warning", advice)
