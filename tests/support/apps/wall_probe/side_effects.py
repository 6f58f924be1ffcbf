"""Side effects that another app's code might have while a document is saved."""

import io
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import frappe
import redis
from frappe.model.document import Document
from frappe.utils.file_manager import save_file
from frappe.utils.pdf import get_pdf
from PIL import Image

from wall_probe.fault_injection import kill_worker_at, read_options


def _suppress_rollback_error(doc):
    try:
        frappe.db.sql("rollback")
    except Exception:  # noqa: BLE001
        return


def _raise_redis_error():
    raise redis.ConnectionError


def _call_server(doc):
    build_opener(ProxyHandler({})).open(read_options()["server"], timeout=5).close()


def _call_server_ignoring_errors(doc):
    try:
        _call_server(doc)
    except OSError:
        return


def _register_with_server(doc):
    """As an e-invoicing app does: it keeps the number that it is given."""
    _call_server(doc)
    doc.db_set(
        read_options().get("fieldname", "website"), read_options().get("value") or frappe.generate_hash()
    )


def _create_png():
    stream = io.BytesIO()
    Image.frombytes("L", (64, 64), os.urandom(64 * 64)).save(stream, "PNG")
    return stream.getvalue()


def _attach_qr_code(doc):
    """As a regional app does: it saves the image through the older file API, and adds a thumbnail."""
    file = save_file("qr.png", _create_png(), doc.doctype, doc.name)
    frappe.get_doc("File", file.name).make_thumbnail()


def _attach_pdf(doc):
    save_file("summary.pdf", get_pdf(f"<p>{doc.name}</p>"), doc.doctype, doc.name, is_private=1)


def _queue_automation(doc):
    """As later v16 releases do: a queue row in the transaction, and a job after the commit."""
    frappe.get_doc(doctype="Automation Trigger Queue", automation="Welcome", ref_name=doc.name).insert(
        ignore_permissions=True
    )
    frappe.db.after_commit.add(lambda: frappe.enqueue("wall_probe.side_effects.insert_todo", text=doc.name))


def _wait_for_probe_lock(doc):
    """Block until the test releases the named lock `probe`."""
    while not frappe.db.sql("SELECT GET_LOCK('probe', 0.1), RELEASE_LOCK('probe')")[0][0]:
        pass


def _suppress_redis_timeout(doc):
    """Time out on the site's own Redis, and carry on as Frappe's cache does."""
    client = redis.Redis.from_url(frappe.conf.redis_cache, socket_timeout=0.05)
    with client, suppress(redis.TimeoutError):
        client.blpop("probe:empty", timeout=5)


def _degrade_client_cache(doc):
    """Set the state that Frappe leaves after ten seconds without Redis, until the request ends."""
    frappe.client_cache.healthy = False


def restore_client_cache():
    if "degraded_client_cache" in read_options().get("actions", ()):
        frappe.client_cache.healthy = True


ACTIONS = {
    "redis_timeout": _suppress_redis_timeout,
    "degraded_client_cache": _degrade_client_cache,
    "pause": _wait_for_probe_lock,
    "commit": lambda doc: frappe.db.commit(),
    "sql_commit": lambda doc: frappe.db.sql("commit"),
    "driver_commit": lambda doc: frappe.db._conn.commit(),
    "enqueue": lambda doc: frappe.enqueue("wall_probe.side_effects.insert_todo", text=doc.name),
    "enqueue_after_commit": lambda doc: frappe.enqueue(
        "wall_probe.side_effects.insert_todo", text=doc.name, enqueue_after_commit=True
    ),
    "mail": lambda doc: frappe.sendmail(["someone@example.com"], "shop@example.com", doc.name, "Hello"),
    "file": lambda doc: Path(frappe.get_site_path("private", "probe.txt")).write_text(doc.name),
    "attachment": lambda doc: frappe.get_doc(
        doctype="File", file_name="probe.txt", content=doc.name, is_private=1
    ).insert(ignore_permissions=True),
    "queued_mail": lambda doc: frappe.enqueue(
        frappe.sendmail, recipients="a@example.com", cc=["b@example.com"], enqueue_after_commit=True
    ),
    "qr_code": _attach_qr_code,
    "pdf": _attach_pdf,
    "automation": _queue_automation,
    "flow_trigger": lambda doc: frappe.enqueue(
        "frappe.flow.triggers.fire", trigger="Greet", enqueue_after_commit=True
    ),
    "stamp_details": lambda doc: doc.db_set(
        "customer_details", f"{doc.customer_details} checked {frappe.utils.now()} {frappe.generate_hash()}"
    ),
    "server": _call_server,
    "stamp": lambda doc: doc.db_set("website", frappe.generate_hash()),
    "register": _register_with_server,
    "server_ignoring_errors": _call_server_ignoring_errors,
    "program": lambda doc: subprocess.run(
        ["touch", frappe.get_site_path("private", "probe.txt")], check=True
    ),
    "cache": lambda doc: frappe.cache.set_value("probe", doc.name),
    "client_cache": lambda doc: frappe.client_cache.set_value("probe", doc.name),
    "realtime": lambda doc: frappe.publish_realtime("probe", {"name": doc.name}),
    "error_log": lambda doc: frappe.log_error("probe", doc.name),
    "lock": lambda doc: doc.lock(),
    "rollback": _suppress_rollback_error,
    "ddl": lambda doc: frappe.db.sql_ddl("CREATE TABLE probe (x INT)"),
    "sleep": lambda doc: time.sleep(100),
    "crash": lambda doc: 1 / 0,
    "allocate_memory": lambda doc: bytearray(2**30),
    "throw": lambda doc: frappe.throw("No mail account", frappe.OutgoingEmailError),
    "template": lambda doc: frappe.render_template("{{ 1 / 0 }}", {}),
    "outage": lambda doc: frappe.render_template("{{ fail() }}", {"fail": _raise_redis_error}),
    "grant": lambda doc: frappe.get_doc(
        doctype="Has Role", parent="Guest", parenttype="User", parentfield="roles", role="Sales User"
    ).db_insert(),
}


def run_actions(doc):
    kill_worker_at("mid_write")
    for action in read_options().get("actions", ()):
        ACTIONS[action](doc)


def on_customer_update(doc, event):
    run_actions(doc)


class SideEffectController(Document):
    def on_update(self):
        super().on_update()
        run_actions(self)


def write_on_read(user):
    if read_options().get("slow_read"):
        frappe.db.sql("SELECT COUNT(*) FROM seq_1_to_10 WHERE SLEEP(0.1) = 0")
    if read_options().get("write_on_read"):
        frappe.db.commit()
        frappe.db.sql("UPDATE tabCustomer SET customer_details = 'probe'")
        frappe.db.commit()
    return ""


def insert_todo(text):
    frappe.get_doc(doctype="ToDo", description=f"probe job {text}").insert(ignore_permissions=True)


@frappe.whitelist()
def insert_ignoring_permissions(doctype, values):
    frappe.get_doc({"doctype": doctype, **values}).insert(ignore_permissions=True)


@frappe.whitelist(methods=["POST"])
def commit_and_conflict(description):
    frappe.get_doc(doctype="ToDo", description=description).insert(ignore_permissions=True)
    frappe.db.commit()
    raise frappe.QueryDeadlockError


@frappe.whitelist(methods=["POST"])
def switch_user_and_conflict(description):
    """Conflict after switching to Administrator. Insert a ToDo if called as Administrator."""
    if frappe.session.user != "Administrator":
        frappe.set_user("Administrator")
        raise frappe.QueryDeadlockError
    frappe.get_doc(doctype="ToDo", description=description).insert()
