"""A change in private Frappe behaviour is detected at migrate, and closes the wall."""

import frappe
import pytest
from frappe.database.database import Database
from frappe.integrations.doctype import webhook
from frappe.model import document
from frappe.utils.redis_wrapper import RedisWrapper
from rq import Queue

from erp_wall import install
from erp_wall.audit_log import checkpoint_store
from erp_wall.execution import side_effect_guard
from erp_wall.execution.mode import ExecutionMode
from erp_wall.framework import users
from erp_wall.health import compatibility, doctor
from tests.support.harness import build_customer_step


def bypass_execute_query(patch):
    """Database.sql reaches the cursor through another method than the one that the recorder shadows."""
    sql = Database.sql

    def run_sql(db, *arguments, **options):
        shadow = vars(db).pop("execute_query", None)
        try:
            return sql(db, *arguments, **options)
        finally:
            vars(db).update({"execute_query": shadow} if shadow else {})

    patch.setattr(Database, "sql", run_sql)


def bypass_connection_query(patch):
    """Statements reach the driver through its class, past the method shadowed on the connection."""
    execute_query = Database.execute_query

    def execute(db, query, values=None):
        shadow = vars(db._conn).pop("query", None)
        try:
            return execute_query(db, query, values)
        finally:
            vars(db._conn).update({"query": shadow} if shadow else {})

    patch.setattr(Database, "execute_query", execute)


def bypass_redis_command(patch):
    def execute_command(client, *arguments, **options):
        return client._execute_command(*arguments, **options)

    patch.setattr(RedisWrapper, "execute_command", execute_command, raising=False)


def bypass_enqueue_job(patch):
    # The wall patches Queue once in a process. That must come first, or undoing this patch would remove it.
    with side_effect_guard.activate_guard(side_effect_guard.SideEffectGuard(ExecutionMode.APPLY, bool)):
        patch.setattr(Queue, "enqueue_job", lambda _queue, job, *_arguments, **_options: job)


def rename_webhook_flush(patch):
    patch.setattr(webhook.flush_webhook_execution_queue, "__qualname__", "flush_webhooks")


def move_hook_runner(patch):
    patch.setattr(document, "__file__", "elsewhere.py")


def rename_jinja_environment(patch):
    """As 16.60 did: set_user resets an attribute that `REQUEST_STATE` does not list."""
    patch.setattr(users, "REQUEST_STATE", tuple(name for name in users.REQUEST_STATE if "jenv" not in name))


def remove_private_submit(patch):
    patch.delattr(document.Document, "_submit")


def skip_auth_hooks(patch):
    get_hooks = frappe.get_hooks

    def get_other_hooks(hook=None, *arguments, **options):
        return [] if hook == "auth_hooks" else get_hooks(hook, *arguments, **options)

    patch.setattr(frappe, "get_hooks", get_other_hooks)


def test_every_probe_passes_without_side_effects(site):
    with site.assert_unchanged():
        assert compatibility.run_probes() == {}


@pytest.mark.parametrize(
    ("change_frappe", "expected"),
    [
        (bypass_execute_query, {"row recording"}),
        (bypass_connection_query, {"commit suppression", "rollback detection"}),
        (bypass_redis_command, {"cache isolation"}),
        (bypass_enqueue_job, {"job interception"}),
        (rename_webhook_flush, {"deferred job discovery"}),
        (move_hook_runner, {"hook attribution"}),
        (rename_jinja_environment, {"user switch"}),
        (remove_private_submit, {"synchronous submit"}),
        (skip_auth_hooks, {"authentication guard"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_changed_behaviour_fails_its_probe(site, monkeypatch, change_frappe, expected):
    with monkeypatch.context() as patch:
        change_frappe(patch)
        assert compatibility.run_probes().keys() == expected


def test_failed_probe_refuses_calls_until_migrate_passes(site, admin, monkeypatch):
    agent = site.create_agent()
    proposed = agent.propose(build_customer_step())
    try:
        with site.run_as_admin(), monkeypatch.context() as patch:
            bypass_execute_query(patch)
            install.sync_site()
        settings = {"doctype": "Wall Settings", "name": "Wall Settings"}
        admin.post("frappe.client.set_value", **settings, fieldname="failed_probes", value="")

        with site.assert_unchanged():
            assert (
                "row recording"
                in agent.assert_refused("not_configured", "list_documents", doctype="Item")["message"]
            )
            assert agent.confirm(proposed)["code"] == "not_configured"
        assert site.get_status(proposed["registration"]) == "Pending"
        with site.run_as_admin():
            [finding] = [entry for entry in doctor.run_health_checks(1) if entry["check"] == "Frappe probes"]
        assert finding["outcome"] == "failed"
        assert "row recording" in finding["message"]
    finally:
        checkpoint_store.get_checkpoint_path().unlink(missing_ok=True)
        with site.run_as_admin():
            install.sync_site()
    agent.apply_proposal(proposed)
