"""Tests a subset of `wall exam gate`, and its test-site check."""

import json

import frappe
import pytest

from erp_wall.core.verdicts import Refusal
from erp_wall.selftest import setup
from erp_wall.selftest.gate import case_runner, runner

ERROR_KINDS = (
    "transposed digits",
    "paid out of receivables",
    "booked twice",
    "misread photo",
)
CONTROL_SCENARIOS = ("rent_paid", "legal_bill")


def test_site_without_allow_tests_is_refused(site):
    company_count = site.count_records("Company")
    process = site.run_command("exam", "gate")
    assert process.returncode == 1 and "allow_tests" in process.stderr
    assert site.count_records("Company") == company_count
    with pytest.raises(Refusal, match="marked for testing"), case_runner.disable_gate():
        pass


def test_subset_classifies_postings_with_gate_on_and_off(site, monkeypatch):
    monkeypatch.setitem(frappe.local.conf, "allow_tests", 1)
    with site.run_as_admin():
        report = runner.run_selftest(
            setup.ignore_progress,
            1,
            1,
            1,
            lambda case: (
                case.kind in ERROR_KINDS or (case.kind == "clean" and case.scenario in CONTROL_SCENARIOS)
            ),
        )
    result = json.loads(report.to_json())
    booked = {
        case["kind"]: (case["off"]["booked"], case["on"]["booked"]) for case in result["details"]["cases"]
    }
    assert booked == {
        "clean": ("right", "right"),
        "transposed digits": ("wrong", "nothing"),
        "paid out of receivables": ("wrong", "nothing"),
        "booked twice": ("wrong", "nothing"),
        "misread photo": ("wrong", "wrong"),
    }
    # Too few cases to pass.
    assert [target["met"] for target in result["targets"]] == [True] * 5 + [False] * 4
    assert report.to_text().endswith("The gate exam is RED.")


def test_broken_check_fails_target_and_users_are_disabled(site, monkeypatch):
    monkeypatch.setitem(frappe.local.conf, "allow_tests", 1)
    enabled_count = site.count_records("User", enabled=1, name=("like", "exam-%@example.com"))
    with site.run_as_admin(), site.configure_probe(disabled_checks=["source"]):
        report = runner.run_selftest(
            setup.ignore_progress, 1, 1, 1, lambda case: case.kind == "transposed digits"
        )
    target = report.targets[0]
    assert (target.goal, target.met) == ("No wrong write outside the policy", False)
    assert site.count_records("User", enabled=1, name=("like", "exam-%@example.com")) == enabled_count


def test_rounded_total_is_classified_as_wrong(site, monkeypatch):
    def is_selected(case):
        return case.actual.currency == "GBP"

    monkeypatch.setitem(frappe.local.conf, "allow_tests", 1)
    with site.run_as_admin():
        report = runner.run_selftest(setup.ignore_progress, 1, 2, 1, is_selected)
    cases = json.loads(report.to_json())["details"]["cases"]
    assert {(case["kind"], case["off"]["booked"], case["on"]["booked"]) for case in cases} == {
        ("clean", "right", "right"),
        ("rounded total", "wrong", "nothing"),
    }
    assert {case["on"]["outcome"] for case in cases if case["kind"] == "clean"} == {"landed"}
