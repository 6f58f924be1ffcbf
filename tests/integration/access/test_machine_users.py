"""An agent's assistant and executor users."""

from concurrent.futures import ThreadPoolExecutor

import frappe

from tests.support.concurrency import wait_until
from tests.support.harness import build_customer_step


def test_machine_users_do_not_count_toward_signup_limit(site):
    with site.run_as_admin():
        initial_count = frappe.db.get_creation_count("User", 60)
    site.create_agent()
    with site.run_as_admin():
        assert frappe.db.get_creation_count("User", 60) <= initial_count


def test_executor_sync_is_retried_after_deadlock(site):
    """This connection takes the gap lock and makes the inserts that another agent's first proposal would."""
    agent = site.create_agent()
    insert_role = "INSERT INTO `tabHas Role` (name, parent, parenttype) VALUES (%s, %s, 'User')"
    site.execute_write("DELETE FROM `tabHas Role` WHERE parent = %s", agent.executor)
    with ThreadPoolExecutor(1) as pool:
        try:
            # InnoDB rolls back the transaction that has written fewer rows.
            for index in range(100):
                frappe.db.sql("INSERT INTO tabToDo (name) VALUES (%s)", f"{agent.name}-{index}")
            frappe.db.sql("DELETE FROM `tabHas Role` WHERE parent = %s", agent.executor)
            proposal = pool.submit(agent.client.propose, build_customer_step())
            query = "SELECT 1 FROM information_schema.PROCESSLIST WHERE info LIKE %s AND time_ms > 200"
            wait_until(lambda: frappe.db.sql(query, "INSERT INTO `tabHas Role`%"))
            frappe.db.sql(insert_role, (agent.name, agent.executor))
        finally:
            frappe.db.rollback()
    row = site.get_audit_row(proposal.result()["receipt"])
    assert (row.code, row.status) == (None, "Pending"), row.detail
