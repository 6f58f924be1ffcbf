"""Defines the Desk endpoints for card import and export, drift review and skill download."""

import base64
import io
import tempfile
import zipfile
from pathlib import Path

import frappe
from frappe.utils import escape_html

from erp_wall.cards import drift, import_export
from erp_wall.core.verdicts import Json, Refusal


@frappe.whitelist(methods=["GET"])
def export_cards(changed: bool = False) -> None:
    _send_download("cards.yaml", import_export.export_cards(changed).encode())


@frappe.whitelist(methods=["POST"])
def import_cards(name: str, content: str) -> list[str]:
    """Import the cards of the file `name`. `content` is base64, so it decodes as in `wall import-cards`."""
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory, "upload", f"{Path(name).stem[:60]}.yaml")
        file.parent.mkdir()
        file.write_bytes(base64.b64decode(content))
        try:
            return import_export.import_cards(file)
        except Refusal as refusal:
            frappe.throw(escape_html(refusal.message))
            raise


@frappe.whitelist()
def drift_findings() -> Json:
    frappe.has_permission(drift.REVIEW_DOCTYPE, throw=True)
    findings = drift.get_drift_findings()
    return {
        "findings": [finding._asdict() for finding in findings],
        "fingerprint": drift.compute_fingerprint(findings),
    }


@frappe.whitelist(methods=["POST"])
def accept_drift(fingerprint: str) -> None:
    drift.accept_drift(fingerprint)


@frappe.whitelist(methods=["GET"])
def skill(surface: str) -> None:
    # Loads every tool, which a Desk worker otherwise has no need of.
    from erp_wall.mcp_server import skills

    frappe.has_permission("Wall Surface", doc=surface, throw=True)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zip_file:
        for path, text in skills.build_skill_files(surface).items():
            zip_file.writestr(path, text)
    _send_download(f"{skills.get_skill_name(surface)}.zip", archive.getvalue())


def _send_download(name: str, content: bytes) -> None:
    frappe.response.update(type="download", filename=name, filecontent=content)
