"""Propagates the write grant of an apply to the background jobs that it enqueues, and to their jobs."""

from functools import cache
from typing import Any

import frappe
from rq import Queue, get_current_job

from erp_wall.access import write_guards
from erp_wall.core.canonical import encode_canonical
from erp_wall.execution.mode import is_dry_run
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.users import is_executor

META_KEY = "erp_wall_warrant"
# Later v16 releases queue this job for each Flow Trigger that a save matches.
FLOW_TRIGGER_JOB = "frappe.flow.triggers.fire"
# They also queue this one after a save. It runs every user's due automations, not only those of that save.
AUTOMATION_DRAIN_JOB = "frappe.automation_engine.drainer.drain"


@cache
def propagate_write_grants() -> None:
    """Patch `Queue.enqueue_job` to store the signed grant in each job. Frappe has no hook for enqueuing."""
    enqueue_job = Queue.enqueue_job

    def enqueue_with_grant(queue: Any, job: Any, *arguments: Any, **options: Any) -> Any:
        grant = write_guards.get_write_grant()
        if grant and not is_dry_run():
            job.meta[META_KEY] = (
                tuple(grant),
                get_keyring().sign("job", _get_signed_payload(grant, job)),
            )
        return enqueue_job(queue, job, *arguments, **options)

    Queue.enqueue_job = enqueue_with_grant


def restore_write_grant(method: str) -> None:
    """Restore the write grant of the current job, whose dotted path is `method`. This is a `before_job`
    hook.

    Without a grant, an executor's job can't write. An automation gets none, since nobody has confirmed its
    writes.
    """
    if not is_executor(frappe.session.user) or method == FLOW_TRIGGER_JOB:
        return
    if method == AUTOMATION_DRAIN_JOB:
        # The scheduler runs it as this user too. The executor could not store the runs of other users' automations.
        frappe.set_user("Administrator")
        return
    job = get_current_job()
    if not (job and META_KEY in job.meta):
        return
    grant_fields, signature = job.meta[META_KEY]
    grant = write_guards.WriteGrant(*grant_fields)
    get_keyring().verify("job", _get_signed_payload(grant, job), signature)
    frappe.local.wall_write_grant = grant
    propagate_write_grants()


def _get_signed_payload(grant: write_guards.WriteGrant, job: Any) -> bytes:
    return encode_canonical([*grant, job.id]).encode()
