"""An outage leaves a registration as it was, whichever exception it surfaces as."""

import pytest

from tests.support.harness import build_customer_step


@pytest.mark.parametrize(
    "actions",
    [["redis_timeout", "crash"], ["redis_timeout", "throw"], ["degraded_client_cache", "crash"]],
    ids="-".join,
)
def test_error_after_redis_failure_leaves_registration_pending(site, clerk, actions):
    proposed = clerk.propose(build_customer_step())
    with site.configure_probe(actions=actions), site.assert_unchanged():
        row = site.get_audit_row(clerk.confirm(proposed)["receipt"])
    assert (row.code, site.get_status(proposed["registration"])) == ("busy", "Pending")
    assert len(clerk.apply_proposal(proposed)) == 1


def test_error_without_outage_fails_registration(site, clerk):
    proposed = clerk.propose(build_customer_step())
    with site.configure_probe(actions=["crash"]):
        row = site.get_audit_row(clerk.confirm(proposed)["receipt"])
    assert (row.code, site.get_status(proposed["registration"])) == ("internal_error", "Failed")
