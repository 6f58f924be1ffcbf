"""Entries for documents that post to the GL under another voucher."""

import pytest

from erp_wall.changeset.domain.effects import DocumentChange, Effects, RowChange, TableChange
from erp_wall.changeset.domain.review import TrialSubmitResult
from erp_wall.gate.domain.entries import POSTING_DOCTYPES, build_entries
from tests.support.gate_contexts import DAY, POLICIES, build_context, run_selected_checks


def check_document(doctype, docstatus, values, **rows):
    tables = {
        name: TableChange(doctype="Row", rows=[RowChange(name="R-1", action="created", values=row)])
        for name, row in rows.items()
    }
    values = values | {"company": "Shop", "docstatus": docstatus}
    action = "cancelled" if docstatus == 2 else "created"
    change = DocumentChange(doctype=doctype, name="E-1", action=action, step=1, values=values, tables=tables)
    context = build_context(doctype, [])
    (context.entry,) = build_entries(Effects(documents=[change]), {"1": TrialSubmitResult()})
    return run_selected_checks(context)


@pytest.mark.parametrize("docstatus", [0, 1])
def test_asset_revaluation_is_held_and_checks_account_and_date(docstatus):
    def check_revaluation(account, day=DAY):
        values = {"date": str(day), "difference_account": account, "difference_amount": -200}
        return check_document("Asset Value Adjustment", docstatus, values)

    assert check_revaluation("Fees") == [("evidence", "hold")]
    assert ("policy", "reject") in check_revaluation("Bank")
    assert ("period", "reject") in check_revaluation("Fees", DAY.replace(year=2020))


def test_cancelling_revaluation_needs_no_evidence():
    assert check_document("Asset Value Adjustment", 2, {"date": str(DAY)}) == []


@pytest.mark.parametrize("docstatus", [0, 1])
@pytest.mark.parametrize(("account", "findings"), [("Sales", []), ("Capital", [("policy", "reject")])])
def test_pos_invoice_is_checked_by_income_account(docstatus, account, findings):
    item = {"income_account": account, "base_net_amount": 20}
    assert check_document("POS Invoice", docstatus, {"posting_date": str(DAY)}, items=item) == findings


def test_every_posting_doctype_has_policy():
    assert set(POSTING_DOCTYPES) == {doctype for policy in POLICIES.values() for doctype in policy.doctypes}
