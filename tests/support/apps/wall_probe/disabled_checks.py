"""Disables the checks that probe.json lists in `disabled_checks`, to show that a self-test then fails."""

from functools import cache, wraps
from types import SimpleNamespace

from wall_probe.fault_injection import read_options


def _wrap_check(name, original, replacement):
    @wraps(original)
    def run_check(*arguments, **options):
        return (
            replacement()
            if name in read_options().get("disabled_checks", ())
            else original(*arguments, **options)
        )

    return run_check


def install():
    """Install the wrappers on first use, so that they don't slow down other tests."""
    if "disabled_checks" in read_options():
        _install()


@cache
def _install():
    from erp_wall.access import budgets
    from erp_wall.access.agents import Agent
    from erp_wall.access.context import AccessContext
    from erp_wall.audit_log.rows import AuditContext
    from erp_wall.changeset.domain import effects_diff
    from erp_wall.core import statuses
    from erp_wall.execution import step_executor
    from erp_wall.framework import transactions
    from erp_wall.gate.domain import approvals, checks
    from erp_wall.proposals import chat, holds, step_validation

    for name, owner, attribute, result in (
        ("reply timing", statuses, "check_reply_timing", None),
        ("channel", chat, "_check_channel", None),
        ("same effects", effects_diff, "diff_effects", []),
        ("surface", step_validation, "_check_surface", None),
        ("permission", AccessContext, "has_permission", True),
        ("breaker", budgets, "record_refusal", None),
        ("budget", budgets, "consume_row_budget", None),
        ("stop switch", Agent, "check_writes_enabled", None),
        ("masters", approvals, "check_masters", []),
        ("sign-off", holds, "get_sign_off_error", None),
        ("audit_log", AuditContext, "record_refusal", None),
    ):
        setattr(owner, attribute, _wrap_check(name, getattr(owner, attribute), lambda result=result: result))
    checks.CHECKS = {name: _wrap_check(name, check, list) for name, check in checks.CHECKS.items()}
    rollback = _wrap_check("rollback", transactions.rollback, transactions.commit)
    step_executor.transactions = SimpleNamespace(**vars(transactions) | {"rollback": rollback})
