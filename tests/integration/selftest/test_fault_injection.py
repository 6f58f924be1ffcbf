"""Tests a short fault-injection run without disruptions. `make faults` runs the full self-test."""

import frappe

from erp_wall.selftest import setup
from erp_wall.selftest.fault_injection import assertions, runner


def test_report_passes_then_fails_when_applied_write_is_lost(site, monkeypatch):
    monkeypatch.setitem(frappe.conf, "allow_tests", 1)
    captured_workers = []
    monkeypatch.setattr(
        assertions,
        "build_report",
        lambda workers, _, original=assertions.build_report: (
            captured_workers.append(workers) or original(workers, 0)
        ),
    )
    with site.run_as_admin():
        report = runner.run_selftest(setup.ignore_progress, agents=4, calls=160, seed=1, disruptions=())
    assert report.passed, report.to_text()
    applied_write = next(
        write
        for worker in captured_workers[0]
        for write in worker.writes
        if write.reported_applied and not write.invoiced
    )
    site.execute_write("DELETE FROM tabCustomer WHERE customer_name = %s", applied_write.customer)
    failed_goals = {
        target.goal for target in assertions.build_report(captured_workers[0], 0).targets if not target.met
    }
    assert failed_goals == {assertions.INVARIANTS["lost"], assertions.INVARIANTS["unrecorded"]}
