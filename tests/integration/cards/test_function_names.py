"""Tests the function names in chains and method keys, and the patch that replaces the paths of release 0.1.0."""

import json

import frappe
import pytest

from erp_wall.audit_log import site_files
from erp_wall.cards import chains_and_methods, drift
from erp_wall.cards.domain.function_registry import FUNCTION_PATHS, PREFIX
from erp_wall.patches import rename_function_paths
from tests.support.site_files import use_site_file

OLD_CHAIN = """# Zoë's chains\r
Quotation > Payment Request: {maker: erp_wall.writes.operations.makers.accounts.payment_request}\r
POS Invoice > Payment Entry:\r
  maker: "erp_wall.writes.operations.makers.accounts.payment"\r
"""
NEW_CHAIN = """# Zoë's chains\r
Quotation > Payment Request: {maker: erp_wall.payment_request}\r
POS Invoice > Payment Entry:\r
  maker: "erp_wall.payment_entry"\r
"""
OLD_FUNCTION = "erp_wall.writes.operations.order_lines.update"
OLD_METHOD = f"""
change_quantity:
  description: Change a quantity.
  doctypes: [Sales Order]
  right: submit
  function: {OLD_FUNCTION}
  takes_document: true
  args:
    items: {{type: Rows, of: items, fields: [qty]}}
"""


def execute_patch(site):
    with site.run_as_admin():
        rename_function_paths.execute()


def get_function_drift(site):
    with site.run_as_admin():
        findings = drift.get_drift_findings()
    return {(finding.change, finding.name) for finding in findings if finding.kind in ("chain", "method key")}


def test_every_old_path_maps_to_importable_function(site):
    assert set(rename_function_paths.NEW_NAMES.values()) <= FUNCTION_PATHS.keys()
    assert all(callable(chains_and_methods.import_function(PREFIX + name)) for name in FUNCTION_PATHS)


def test_internal_module_path_is_not_importable(site):
    with pytest.raises(ImportError, match="not registered"):
        chains_and_methods.import_function("erp_wall.operations.order_lines.update_order_items")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_patch_changes_only_paths_in_file(site, encoding):
    with use_site_file(site, "chains/custom.yaml", store=False) as path:
        path.write_bytes(OLD_CHAIN.encode(encoding))
        path.chmod(0o640)
        for _ in range(2):
            execute_patch(site)
            assert path.read_bytes() == NEW_CHAIN.encode(encoding)
        assert path.stat().st_mode & 0o777 == 0o640
        assert "broken" not in {change for change, _name in get_function_drift(site)}


def test_patch_updates_database_copy_of_missing_file(site):
    with use_site_file(site, "chains/custom.yaml", OLD_CHAIN) as path:
        path.unlink()
        execute_patch(site)
        assert site.get_audit_rows(event="configure")[-1].detail["action"] == "changed"
        with site.run_as_admin():
            site_files.restore_missing_files()
        assert path.read_bytes() == NEW_CHAIN.encode()


def test_old_paths_are_drift_until_patched(site):
    with site.run_as_admin():
        snapshot = json.loads(frappe.db.get_single_value(drift.REVIEW_DOCTYPE, "snapshot", cache=False))
    signature = f"{OLD_FUNCTION}(order, items)"
    snapshot["site"]["method key"] |= {
        "update_order_items": f"{signature} on Sales Order; {signature} on Purchase Order",
        "change_quantity": f"{signature} on Sales Order",
    }
    with (
        site.override_values(drift.REVIEW_DOCTYPE, drift.REVIEW_DOCTYPE, snapshot=json.dumps(snapshot)),
        use_site_file(site, "chains/custom.yaml", OLD_CHAIN),
        use_site_file(site, "methods/custom.yaml", OLD_METHOD),
    ):
        assert get_function_drift(site) == {
            ("broken", "Quotation > Payment Request"),
            ("broken", "POS Invoice > Payment Entry"),
            ("broken", "change_quantity"),
            ("changed", "change_quantity"),
            ("changed", "update_order_items"),
        }
        execute_patch(site)
        assert get_function_drift(site) == set()
