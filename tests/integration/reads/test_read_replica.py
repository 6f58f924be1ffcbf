"""The read-only session and its time limit hold on a site with a read replica."""

import frappe
import pytest

from erp_wall.access import agents
from erp_wall.mcp_server.dispatch import call_tool
from tests.support.query_reports import use_query_report


def test_report_runs_in_read_only_session(site, monkeypatch):
    query = "SELECT CONCAT(@@tx_read_only) AS read_only, @@max_statement_time AS seconds"
    with use_query_report(site, "Item", query) as (name, agent), site.run_as_admin():
        # The site's own database server stands in for the replica.
        replica = {"replica_host": frappe.conf.db_host, "replica_db_port": frappe.conf.db_port}
        monkeypatch.setattr(frappe.local, "conf", frappe._dict(frappe.conf, read_from_replica=1, **replica))
        reply = call_tool(agents.get_agent_by_name(agent.name), "run_report", {"report": name})
        assert reply.result, reply.text
        assert reply.result.body["rows"] == [["ON", pytest.approx(20)]]
        assert frappe.conf.read_from_replica
