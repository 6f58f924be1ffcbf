"""Tests that every text a confirming person reads, in a chat or in Desk, has a Chinese translation."""

import ast
import csv
import json
from pathlib import Path
from string import Formatter
from typing import get_args

import frappe
from frappe.translate import extract_messages_from_javascript_code, get_translations_from_apps

import erp_wall
from erp_wall.changeset.domain.effects import SideEffect
from erp_wall.core.statuses import Status
from erp_wall.framework import data_loader
from erp_wall.gate.domain.account_roles import Policy
from erp_wall.gate.domain.checks import CHECKS
from erp_wall.preview.findings import TRANSLATION_CONTEXT
from sandbox.accounts import OWNER_ROLES
from sandbox.shop import COMPANY
from tests.support.harness import build_customer_step, build_sale_step

APP_DIRECTORY = Path(erp_wall.__file__).parent
TRANSLATION_ROWS = list(
    csv.reader((APP_DIRECTORY / "translations" / "zh.csv").read_text("utf-8").splitlines())
)
PYTHON_PATTERNS = (
    *(f"{package}/*.py" for package in ("proposals", "preview", "execution", "changeset", "overrides")),
    *("operations/*.py", "operations/builders/*.py", "gate/*.py", "framework/*.py", "notify/email.py"),
    *(f"access/{name}.py" for name in ("agents", "browser_session", "machine_users")),
)
JAVASCRIPT_PATTERNS = (
    *(f"public/js/{name}.js" for name in ("elements", "effects", "evidence", "preview")),
    *("erp_wall/page/wall_inbox/*.js", "erp_wall/doctype/write_registration/*.js"),
)
CHECK_MODULES = (
    *("approvals", "bookkeeping", "checks", "outliers", "payouts", "policies"),
    *("evidence_checks", "scan_matching", "source_matching"),
)


def read_sources(*patterns):
    matches = [list(APP_DIRECTORY.glob(pattern)) for pattern in patterns]
    assert all(matches), patterns
    return [path.read_text("utf-8") for paths in matches for path in paths]


def parse_nodes(*patterns):
    return [node for source in read_sources(*patterns) for node in ast.walk(ast.parse(source))]


def get_string_literals(candidates):
    return {
        node.value for node in candidates if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def extract_python_messages():
    calls = (node for node in parse_nodes(*PYTHON_PATTERNS) if isinstance(node, ast.Call))
    return get_string_literals(call.args[0] for call in calls if ast.unparse(call.func) == "_")


def extract_javascript_messages():
    return {
        (text, context)
        for source in read_sources(*JAVASCRIPT_PATTERNS)
        for _line, text, context in extract_messages_from_javascript_code(source)
    }


def extract_finding_templates():
    """Return the string literals of the check modules that are sentences, excluding docstrings."""
    nodes = parse_nodes(*(f"gate/domain/{name}.py" for name in CHECK_MODULES))
    docstrings = get_string_literals(node.value for node in nodes if isinstance(node, ast.Expr))
    return {text for text in get_string_literals(nodes) - docstrings if text.endswith((".", ": {why}"))} - {
        "."
    }


def get_dynamic_labels():
    form = json.loads(*read_sources("erp_wall/doctype/write_registration/*.json"))
    summary_function = next(
        node for node in parse_nodes("gate/evidence.py") if getattr(node, "name", "") == "summarize_evidence"
    )
    policy_names = [
        name for name, policy in data_loader.load_entries("policies", Policy).items() if policy.then != "pass"
    ]
    return {
        *(field["label"] for field in form["fields"] if "label" in field and not field.get("hidden")),
        *(text for text in get_string_literals(ast.walk(summary_function)) if text.istitle()),
        *CHECKS,
        *(name.replace("_", " ") for name in policy_names),
        *map(frappe.unscrub, get_args(SideEffect.model_fields["kind"].annotation)),
    }


def get_placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_confirmation_texts_have_chinese_translations(site):
    expected = extract_javascript_messages() | {(word, TRANSLATION_CONTEXT) for word in get_dynamic_labels()}
    expected |= {(text, None) for text in (*extract_python_messages(), *extract_finding_templates(), *Status)}
    samples = {"Sign Off", "Money In", "bad debt", "1 confirm / 2 cancel", "A {doctype} needs evidence."}
    assert samples <= {text for text, _ in expected}
    assert sorted(text for text, context in expected if frappe._(text, "zh", context) == text) == []


def test_upstream_translations_are_not_overridden(site):
    upstream_translations = get_translations_from_apps("zh", ["frappe", "erpnext"])
    assert "Confirm" in upstream_translations
    assert [
        text for text, _, *context in TRANSLATION_ROWS if ":".join([text, *context]) in upstream_translations
    ] == []


def test_translations_keep_placeholders():
    assert [
        text for text, chinese, *_ in TRANSLATION_ROWS if get_placeholders(text) != get_placeholders(chinese)
    ] == []


def test_finding_values_and_placeholder_names_are_translated(site):
    agent = site.create_agent(site.create_user(*OWNER_ROLES))
    site.update_doc("User", agent.principal, language="zh")
    customer_step = build_customer_step(credit_limits=[{"company": COMPANY, "credit_limit": 500}])
    proposed = agent.propose(customer_step, build_sale_step(customer={"step": 1}))
    page = agent.desk.call_api("preview", proposed["registration"])
    assert "此操作修改 客户 的" in page["findings"][0]["message"]
    assert {line["voucher_no"] for line in page["preview"]["postings"]} == {"（第 2 步新建的销售发票）"}
