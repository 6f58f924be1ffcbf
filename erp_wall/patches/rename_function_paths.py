"""Replaces the Python paths that release 0.1.0 used in chains and method keys with registered names."""

import base64
import codecs
import hashlib
import re
import shutil
from pathlib import Path

import click
import frappe

from erp_wall.audit_log import site_files
from erp_wall.audit_log.base_documents import record_change
from erp_wall.cards.domain.function_registry import PREFIX
from erp_wall.cards.drift import REVIEW_DOCTYPE
from erp_wall.framework import configuration, data_loader

KINDS = ("chains", "methods")
OLD_PATH_PATTERN = re.compile(r"(?<![\w.])erp_wall\.writes\.operations\.(\w+(?:\.\w+)*)")
NEW_NAMES = {
    "makers.accounts.payment": "payment_entry",
    "makers.accounts.payment_request": "payment_request",
    "makers.accounts.unreconciliation": "unreconcile_payment",
    "makers.manufacturing.pick_list_from_work_order": "pick_list_from_work_order",
    "makers.manufacturing.stock_entry_from_work_order": "stock_entry_from_work_order",
    "makers.manufacturing.work_order_from_bom": "work_order_from_bom",
    "makers.manufacturing.work_order_from_sales_order": "work_order_from_sales_order",
    "makers.trade.landed_cost": "landed_cost_voucher",
    "makers.trade.purchase_for_sale": "purchase_order_from_sales_order",
    "makers.trade.purchase_from_blanket": "purchase_order_from_blanket",
    "makers.trade.quotation_from_request": "supplier_quotation",
    "makers.trade.sale_from_blanket": "sales_order_from_blanket",
    "makers.trade.shipment": "shipment",
    "makers.trade.stock_entry_from_pick_list": "stock_entry_from_pick_list",
    "order_lines.update": "update_order_items",
}
UTF16_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def execute() -> None:
    for kind in KINDS:
        for path in data_loader.get_site_files(kind):
            try:
                _update_file(path.resolve())
            except OSError as error:
                # A site file must not abort the migration. The drift check reports its old paths.
                click.secho(f"Could not update the function paths in {path}: {error.strerror}.", fg="red")
        _update_database_copies(kind)
    if snapshot := frappe.db.get_single_value(REVIEW_DOCTYPE, "snapshot", cache=False):
        frappe.db.set_single_value(
            REVIEW_DOCTYPE, "snapshot", _replace_paths(snapshot), update_modified=False
        )


def _update_file(path: Path) -> None:
    content = path.read_bytes()
    if (new_content := _replace_encoded_paths(content)) == content:
        return
    # Renamed into position, so that a failed write leaves the original intact.
    temporary_path = path.with_name(f".{path.name}.tmp")
    temporary_path.write_bytes(new_content)
    shutil.copymode(path, temporary_path)
    temporary_path.replace(path)


def _update_database_copies(kind: str) -> None:
    """Update the copies of `kind` from their own content, since a copy's file can be missing."""
    filters = {"path": ("like", f"{kind}/%")}
    for copy in frappe.get_all(site_files.DOCTYPE, filters, ["name", "path", "checksum", "content"]):
        content = base64.b64decode(copy.content or "")
        if (new_content := _replace_encoded_paths(content)) == content:
            continue
        checksum = hashlib.sha256(new_content).hexdigest()
        values = {"checksum": checksum, "content": base64.b64encode(new_content).decode()}
        frappe.db.set_value(site_files.DOCTYPE, copy.name, values)
        configuration.bump_revision()
        changes = {"checksum": {"from": copy.checksum, "to": checksum}}
        record_change("changed", site_files.DOCTYPE, copy.path, changes, by_session_user=False)


def _replace_encoded_paths(content: bytes) -> bytes:
    """Replace the paths in the YAML file `content`, and preserve every other byte."""
    encoding = UTF16_ENCODINGS.get(content[:2], "utf-8")
    try:
        return _replace_paths(content.decode(encoding)).encode(encoding)
    except UnicodeDecodeError:
        # The loader rejects this file too, and reports it.
        return content


def _replace_paths(text: str) -> str:
    return OLD_PATH_PATTERN.sub(
        lambda match: PREFIX + NEW_NAMES[match[1]] if match[1] in NEW_NAMES else match[0], text
    )
