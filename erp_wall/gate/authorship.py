"""Determines whether a person or an agent authored a document or a file."""

import json
from typing import Any

import frappe

from erp_wall.changeset.domain.effects import Effects
from erp_wall.core.verdicts import Json
from erp_wall.framework.users import EXECUTOR_DOMAIN, is_machine_user
from erp_wall.gate import claims
from erp_wall.gate.claims import Claim
from erp_wall.gate.domain.entries import ZERO, Entry

EXECUTOR_PATTERN = f"%{EXECUTOR_DOMAIN}"
# An edit to one of these changes who is paid or how much.
MATERIAL_FIELDS = frozenset(
    {"supplier", "customer", "party", "party_name", "currency", "grand_total", "base_grand_total"}
    | {"paid_amount", "change_amount", "payment_type", "total_debit", "account", "debit", "credit"}
    | {"reference_name", "allocated_amount", "party_bank_account"}
)
MATERIAL_TABLES = frozenset({"accounts", "references"})
# The scheduler owns the documents that these generate. By link field.
GENERATORS = {"auto_repeat": "Auto Repeat", "subscription": "Subscription"}
AGENT_VERSIONS_QUERY = "SELECT data FROM tabVersion WHERE ref_doctype = %s AND docname = %s AND owner LIKE %s"
FIRST_FILE_OWNER_QUERY = (
    "SELECT owner FROM tabFile WHERE file_url = %s OR content_hash = %s ORDER BY creation LIMIT 1"
)


def is_person_authored(doctype: str, row: Any) -> bool:
    """Return True if a person created the stored `row`, and no agent has changed its party or amounts."""
    if is_machine_user(row.owner):
        return False
    for fieldname, generator in GENERATORS.items():
        if row.get(fieldname) and not is_agent_free(generator, row[fieldname]):
            return False
    if not frappe.get_meta(doctype).track_changes:
        return not is_machine_user(row.modified_by)
    return not any(map(_is_material, _get_agent_edits(doctype, row.name)))


def is_agent_free(doctype: str, name: str) -> bool:
    """Return True if the record `name` of `doctype` exists, and no agent created or edited it."""
    users = frappe.db.get_value(doctype, name, ["owner", "modified_by"])
    return bool(users) and not any(map(is_machine_user, users)) and not _get_agent_edits(doctype, name)


def is_agent_file(name: str) -> bool:
    """Return True if an agent first stored the content of the File `name`, under any name or URL."""
    file_url, content_hash = frappe.db.get_value("File", name, ["file_url", "content_hash"])
    if content_hash and claims.get_claims_by_key([_get_content_key(content_hash)]):
        return True
    return is_machine_user(frappe.db.sql(FIRST_FILE_OWNER_QUERY, (file_url, content_hash or None))[0][0])


def get_file_claims(effects: Effects) -> list[Claim]:
    """Return a claim for each file that an agent wrote in `effects`. It outlives the File, so copies stay marked."""
    return [
        Claim(_get_content_key(change.values["content_hash"]), Entry("File", change.name, "post"), ZERO)
        for change in effects.documents
        if (change.doctype, change.action) == ("File", "created") and change.values.get("content_hash")
        if is_agent_file(change.name)
    ]


def _get_content_key(content_hash: str) -> str:
    return claims.compute_claim_key("agent file", content_hash)


def _get_agent_edits(doctype: str, name: str) -> list[Json]:
    versions = frappe.db.sql(AGENT_VERSIONS_QUERY, (doctype, name, EXECUTOR_PATTERN), pluck=True)
    return [json.loads(version) for version in versions]


def _is_material(edit: Json) -> bool:
    changes = [*edit.get("changed", ()), *(field for *_, row in edit.get("row_changed", ()) for field in row)]
    tables = {table for table, _row in (*edit.get("added", ()), *edit.get("removed", ()))}
    return any(field in MATERIAL_FIELDS for field, *_ in changes) or not tables.isdisjoint(MATERIAL_TABLES)
