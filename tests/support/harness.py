"""Drives a real site over HTTP as its users do, and reads its database for assertions."""

import json
import secrets
from contextlib import contextmanager
from functools import cached_property

import frappe

from erp_wall.access import provisioning
from erp_wall.selftest import checksums
from sandbox import accounts
from sandbox.clients import AgentClient, DeskClient
from sandbox.shop import COMPANY, STORES
from sandbox.stack import BENCH_COMMAND

# The wall's own record, and what logging in or being notified writes.
NON_BUSINESS_TABLES = {
    *("tabAudit Row", "tabWrite Registration", "tabNotification Log", "tabNotification Settings"),
    *("tabSessions", "tabActivity Log", "tabUser", "tabHas Role", "tabUser Permission", "tabDefaultValue"),
}
# Whether an account is new to the shared company depends on which tests ran before. The gate self-test has
# its own company, and detects this check's false alarms.
ORDER_DEPENDENT_FLAGS = ("history",)
UNLIMITED_BUDGETS = {
    "calls_per_minute": 10**6,
    "refusals_to_trip": 10**6,
    "most_pending": 10**6,
    "landings_per_day": 10**6,
}


def generate_unique_name(prefix):
    return f"{prefix} {secrets.token_hex(4)}"


def build_create_step(doctype, submit=False, **values):
    return {"op": "create", "doctype": doctype, "values": values} | ({"submit": True} if submit else {})


def build_customer_step(name=None, **values):
    return build_create_step("Customer", customer_name=name or generate_unique_name("Customer"), **values)


def build_supplier_step():
    return build_create_step(
        "Supplier", supplier_name=generate_unique_name("Supplier"), supplier_group="Hardware"
    )


def build_sale_step(item="HAMMER", qty=1, doctype="Sales Invoice", submit=True, **values):
    values = {"customer": "Acme Trading", "items": [{"item_code": item, "qty": qty}]} | values
    return build_create_step(doctype, submit, **values)


def build_order_step(item="HAMMER", qty=1, **values):
    return build_sale_step(
        item,
        qty,
        "Sales Order",
        **{"delivery_date": "2099-01-01", "po_no": generate_unique_name("PO")} | values,
    )


def build_make_step(doctype, source, **values):
    reference = source if isinstance(source, dict) else {"doctype": source.doctype, "name": source.name}
    return {"op": "make", "doctype": doctype, "source": reference, "values": values, "submit": True}


def build_step(document, op, **fields):
    return {"op": op, "doctype": document.doctype, "name": document.name, **fields}


def add_stated_basis(step):
    """Give `step` a stated basis as its only evidence. It is Held, so apply it with `sign_off=True`."""
    return step | {"evidence": [{"basis": "Agreed with the controller."}]}


class AgentHarness:
    """An agent and its principal."""

    def __init__(self, site, name, key, login):
        self.site, self.name, self.login = site, name, login
        self.client = AgentClient(site.url, key)
        self.principal = login["email"]
        self.executor = f"{name}@executor.erp-wall.invalid"
        self.assistant = f"{name}@assistant.erp-wall.invalid"

    @property
    def desk(self):
        return self.site.log_in(self.login)

    def call(self, tool, /, **arguments):
        return self.client.call(tool, **arguments)

    def propose(self, *steps, **arguments):
        """Propose `steps`, and assert that the registration is Pending."""
        proposed = self.client.propose(*steps, **arguments)
        assert proposed["verdict"] == "confirm_required", proposed
        assert self.site.get_status(proposed["registration"]) == "Pending"
        return proposed

    def confirm(self, proposed, flags=()):
        """Confirm `proposed` as the principal. Fail on a flag from a check that is not in `flags`."""
        name = proposed["registration"]
        acknowledgements = (
            self.desk.call_api("preview", name)["acknowledgements"] if proposed.get("findings") else ()
        )
        expected = (*flags, *ORDER_DEPENDENT_FLAGS)
        unexpected = [item for item in acknowledgements if item["key"].rpartition("-")[0] not in expected]
        assert not unexpected, f"The gate raised unexpected flags: {unexpected}"
        return self.desk.call_api("confirm", name, acknowledged=[item["key"] for item in acknowledgements])

    def sign_off(self, proposed):
        return self.site.log_in(self.site.connection["users"]["controller"]).call_api(
            "confirm", proposed["registration"]
        )

    def relay_reply(self, proposed, reply, **arguments):
        payload = {"registration": proposed["registration"], "credential": proposed.get("credential")}
        return self.call("confirm_write", reply=reply, **payload | arguments)

    @cached_property
    def host(self):
        with self.site.run_as_admin():
            return AgentClient(self.site.url, provisioning.issue_host_key(self.name))

    def send_host_reply(self, proposed, reply, **arguments):
        payload = {
            "registration": proposed["registration"],
            "reply": reply,
            "user": self.principal,
        } | arguments
        return self.host.http.post(f"{self.site.url}/api/method/erp_wall.api.reply", json=payload).json()[
            "message"
        ]

    def apply_steps(self, *steps, sign_off=False, flags=()):
        """Propose and confirm `steps`, and return their documents as stored."""
        return self.apply_proposal(self.propose(*steps), sign_off, flags)

    def apply_proposal(self, proposed, sign_off=False, flags=()):
        outcome = self.confirm(proposed, flags)
        if sign_off and outcome["verdict"] == "held":
            outcome = self.sign_off(proposed)
        assert self.site.get_status(proposed["registration"]) == "Landed", outcome
        documents = self.site.get_audit_row(outcome["receipt"]).detail["documents"]
        step_documents = [row for row in documents if row.get("step") and row["action"] != "deleted"]
        return [self.site.get_doc(row["doctype"], row["name"]) for row in step_documents]

    def assert_refused(self, code, tool, /, **arguments):
        """Call `tool`, assert that the audit log records a refusal with `code`, and return the reply."""
        reply = self.call(tool, **arguments)
        assert reply.get("code") == code, reply
        row = self.site.get_audit_row(reply["receipt"])
        assert (row.verdict, row.code, row.agent) == ("rejected", code, self.name)
        return reply

    def assert_proposal_refused(self, code, *steps):
        return self.assert_refused(code, "propose_write", steps=list(steps))


class SiteHarness:
    def __init__(self, stack, connection):
        self.stack, self.connection, self.url = stack, connection, stack.url
        self._logins = {}

    def run_sql(self, query, *values, **options):
        """Run `query` in a new transaction, which sees what the web workers have committed."""
        frappe.db.rollback()
        return frappe.db.sql(query, values or (), **options)

    def execute_write(self, query, *values):
        self.run_sql(query, *values)
        frappe.db.commit()

    def get_doc(self, doctype, name):
        frappe.db.rollback()
        return frappe.get_doc(doctype, name)

    def count_records(self, doctype, **filters):
        frappe.db.rollback()
        return frappe.db.count(doctype, filters)

    @contextmanager
    def run_as_admin(self):
        """Run the block in this process as Administrator, and commit it."""
        frappe.db.rollback()
        frappe.set_user("Administrator")
        frappe.local.wall_settings = None
        frappe.local.request_cache.clear()
        try:
            yield
            frappe.db.commit()
        finally:
            frappe.db.rollback()
            frappe.set_user("Administrator")

    def insert_doc(self, doctype, submit=False, **values):
        with self.run_as_admin():
            document = frappe.get_doc({"doctype": doctype, **values}).insert()
            return document.submit() if submit else document

    @contextmanager
    def use_temporary_doc(self, doctype, **values):
        document = self.insert_doc(doctype, **values)
        try:
            yield document
        finally:
            with self.run_as_admin():
                frappe.delete_doc(doctype, document.name)

    def update_doc(self, doctype, name, **values):
        with self.run_as_admin():
            return frappe.get_doc(doctype, name).update(values).save()

    @contextmanager
    def override_values(self, doctype, name, **values):
        before = {field: self.get_doc(doctype, name).get(field) for field in values}
        self.update_doc(doctype, name, **values)
        try:
            yield
        finally:
            self.update_doc(doctype, name, **before)

    def create_item(self, price=10, stock=0, cost=4, **values):
        """Create an item that no other test trades, with a selling `price` and `stock` units at `cost`."""
        code = generate_unique_name("ITEM").replace(" ", "-").upper()
        defaults = [{"company": COMPANY, "default_warehouse": STORES}]
        self.insert_doc(
            "Item", item_code=code, item_group="Hand Tools", stock_uom="Nos", item_defaults=defaults, **values
        )
        if price:
            since = frappe.utils.add_days(None, -400)
            self.insert_doc(
                "Item Price",
                item_code=code,
                price_list="Standard Selling",
                price_list_rate=price,
                valid_from=since,
            )
        if stock:
            self.receive_stock(code, stock, cost)
        return code

    def receive_stock(self, item, qty, cost):
        row = {"item_code": item, "qty": qty, "basic_rate": cost, "t_warehouse": STORES}
        return self.insert_doc(
            "Stock Entry", True, company=COMPANY, stock_entry_type="Material Receipt", items=[row]
        )

    def pay_invoice(self, invoice):
        function_path = "erpnext.accounts.doctype.payment_entry.payment_entry.get_payment_entry"
        with self.run_as_admin():
            payment = frappe.get_attr(function_path)(invoice.doctype, invoice.name)
            return payment.update({"reference_no": generate_unique_name("TT")}).insert().submit()

    def get_stock_qty(self, item, warehouse=STORES):
        row = self.run_sql(
            "SELECT actual_qty FROM tabBin WHERE item_code = %s AND warehouse = %s", item, warehouse
        )
        return row[0][0] if row else 0

    def create_user(self, *roles, **restricted_to):
        """Create a login with `roles`. Each keyword is a User Permission, such as Company=COMPANY."""
        with self.run_as_admin():
            login = accounts.add_person(
                generate_unique_name("person").replace(" ", "-"), "Test Person", roles
            )
            for doctype, name in restricted_to.items():
                frappe.permissions.add_user_permission(doctype.replace("_", " "), name, login["email"])
        return login

    def log_in(self, login):
        if login["email"] not in self._logins:
            self._logins[login["email"]] = DeskClient(self.url, **login)
        return self._logins[login["email"]]

    def create_agent(self, login=None, surface="general", **settings):
        """Create an agent on `surface` for `login`, by default the owner."""
        login, name = (
            login or self.connection["users"]["owner"],
            generate_unique_name("agent").replace(" ", "-"),
        )
        with self.run_as_admin():
            key = provisioning.add_agent(name, login["email"], surface, **UNLIMITED_BUDGETS | settings)
        return AgentHarness(self, name, key, login)

    def create_surface(self, read=(), write=(), **values):
        """Create a surface of the `read` and `write` doctypes, with the general one's roles and operations."""
        general = self.get_doc("Wall Surface", "general")
        cards = [{"card": card} for card in read] + [{"card": card, "writable": 1} for card in write]
        defaults = {"operations": general.operations, "roles": [{"role": row.role} for row in general.roles]}
        return self.insert_doc(
            "Wall Surface", surface_name=generate_unique_name("surface"), cards=cards, **defaults | values
        ).name

    def get_audit_row(self, receipt):
        return self.get_audit_rows(name=receipt)[0]

    def get_audit_rows(self, **filters):
        frappe.db.rollback()
        row = frappe.get_all("Audit Row", filters, ["*"], order_by="name")
        return [row.update(detail=json.loads(row.detail or "{}")) for row in row]

    def get_status(self, registration):
        """Return the status of `registration` in the audit log, and assert that its status column agrees."""
        status = self.get_audit_rows(registration=registration, status=("is", "set"))[-1].status
        assert frappe.db.get_value("Write Registration", registration, "status") == status
        return status

    @cached_property
    def business_tables(self):
        return sorted(set(self.run_sql("SHOW TABLES", pluck=True)) - NON_BUSINESS_TABLES)

    def compute_checksums(self):
        frappe.db.rollback()
        sums = checksums.compute_checksums(self.business_tables)
        # An earlier apply's timeline comment is written after its reply, so it may arrive at any time.
        query = (
            "SELECT SUM(CRC32(CONCAT(name, modified))) FROM tabComment WHERE IFNULL(content, '') NOT LIKE %s"
        )
        return sums | {"tabComment": self.run_sql(query, "%WR-%")}

    @contextmanager
    def assert_unchanged(self):
        before = self.compute_checksums()
        yield
        after = self.compute_checksums()
        changed = [table for table in before if before[table] != after[table]]
        assert not changed, f"These tables changed: {changed}"

    @contextmanager
    def configure_probe(self, **options):
        """Write `options` to probe.json, which the wall_probe app reads on each request."""
        file = self.stack.site / "probe.json"
        file.write_text(json.dumps(options))
        try:
            yield
        finally:
            file.unlink()

    def run_command(self, *arguments):
        return self.stack.run_bench("wall", *arguments, check=False)

    def run_jobs(self):
        self.stack.run(*BENCH_COMMAND, "worker", "--burst", "--quiet")
