"""Loads scans as evidence: a Source Document, or a file with the figures that an agent read in it."""

import hashlib
from functools import cached_property
from typing import Any

import frappe
from frappe import _

from erp_wall.access import link_validation
from erp_wall.access.context import AccessContext
from erp_wall.changeset.domain.review import REJECTED
from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.files import extraction, read_file
from erp_wall.files.domain.text_layer import FileText
from erp_wall.gate import claims
from erp_wall.gate.authorship import is_agent_file
from erp_wall.gate.domain import evidence_input, file_text
from erp_wall.gate.domain.context import IN, OUT, EvidenceSource, SourceLine
from erp_wall.gate.domain.entries import BILL, Entry, to_date, to_decimal

DOCTYPE = "Source Document"
HEADER_FIELDS = ("company", "party_type", "party", "number", "date", "currency", "direction", "total")


class Scan:
    def __init__(self, file: Any) -> None:
        self.file, self.content = file, read_file.read_file_bytes(file)
        self.sha256 = hashlib.sha256(self.content).hexdigest()

    @cached_property
    def extracted(self) -> FileText:
        return extraction.extract_text(self.content)


def get_file_by_url(url: str, readable_by: str | None = None) -> Any:
    for name in frappe.get_all("File", {"file_url": url}, pluck="name", limit=read_file.MAX_FILE_MATCHES):
        file = frappe.get_doc("File", name)
        if not readable_by or AccessContext(readable_by).has_permission("read", "File", file):
            return file
    raise refusal_codes.NOT_FOUND(_("The file {0} is missing.").format(quote_value(url)))


def get_recorded_figures(record: Any) -> Json:
    """Return the figures of the Source Document `record`.

    A form stores an empty amount as 0, so net and tax count as stated if either is nonzero.
    """
    figures = {part: record.get(part) for part in HEADER_FIELDS}
    if record.net or record.tax:
        figures |= {"net": record.net or record.total - record.tax, "tax": record.tax or 0}
    has_line_tax = any(line.tax for line in record.lines)
    lines = [
        {"net": line.net or 0} | ({"tax": line.tax or 0} if has_line_tax else {}) for line in record.lines
    ]
    return figures | {"lines": lines}


def load_source_document(name: str) -> EvidenceSource:
    record = frappe.get_doc(DOCTYPE, name)
    scan = Scan(get_file_by_url(record.file))
    if scan.sha256 != record.sha256:
        raise REJECTED(
            f"The file of {DOCTYPE} {name} has changed since it was checked.", next="Tell the person."
        )
    return _build_source(scan, get_recorded_figures(record), name=name, in_text=bool(record.in_text))


def load_cited_file(access: AccessContext, citation: Json, entry: Entry, currency: str) -> EvidenceSource:
    """Load the file in `citation` as evidence. Its Source Document, if any, overrides the agent's figures."""
    scan = Scan(read_file.find_file(access, citation["file"]))
    if name := frappe.db.get_value(DOCTYPE, {"sha256": scan.sha256}):
        return load_source_document(name)
    if not (figures := citation.get("figures")):
        message = "Nobody has checked this file yet, so give the `figures` that you read in it."
        raise refusal_codes.MISSING_FIELDS(
            message, next="Use read_file. Give party, number, date, total, net and tax."
        )
    if "net_total" not in entry.values:
        evidence_input.check_sums(figures)
    is_bill = entry.doctype == BILL and not entry.is_return
    missing = file_text.find_missing_figures(scan.extracted.text, figures, is_bill)
    if missing and scan.extracted.is_complete:
        raise REJECTED(
            f"The file's text does not show {', '.join(missing)}.",
            next="Read the file again. If its text is garbled, the person can enter a Source Document in Desk.",
        )
    defaults = {"company": entry.company, "direction": "In" if entry.is_return else "Out"}
    resolved = {
        "currency": (figures.get("currency") or currency).upper(),
        **_resolve_party(access, figures, entry),
    }
    comparison = {"unverified_figures": missing, "is_image_only": scan.extracted.is_image_only}
    return _build_source(
        scan, defaults | figures | resolved, unchecked=True, in_text=not missing, **comparison
    )


def get_stated_figures(access: AccessContext, evidence: list[Json], document: Any) -> list[Json]:
    """Return the figures of each scan in `evidence` or, with none given, of those that `document` inherits."""
    record_names = [citation["name"] for citation in evidence if citation.get("doctype") == DOCTYPE]
    if not evidence:
        inherited_claims = claims.get_voucher_claims(
            document.doctype, document.name or "", document.amended_from or ""
        )
        record_names = [claim.evidence_name for claim in inherited_claims if claim.evidence_type == DOCTYPE]
    figures = []
    for citation in (citation for citation in evidence if "file" in citation):
        sha256 = Scan(read_file.find_file(access, citation["file"])).sha256
        if name := frappe.db.get_value(DOCTYPE, {"sha256": sha256}):
            record_names.append(name)
        elif citation.get("figures"):
            figures.append(citation["figures"])
    existing = (
        name
        for name in dict.fromkeys(record_names)
        if isinstance(name, str) and frappe.db.exists(DOCTYPE, name)
    )
    return [*figures, *(get_recorded_figures(frappe.get_doc(DOCTYPE, name)) for name in existing)]


def create_source_document(source: EvidenceSource, checked_by: str) -> str:
    """Insert a Source Document with the figures of `source`, without running hooks, and return its name."""
    file, (party_type, party) = frappe.get_doc("File", source.file), source.party or ("Supplier", None)
    fieldnames = ("company", "number", "date", "currency", "total", "net", "tax", "sha256", "in_text")
    record = frappe.new_doc(DOCTYPE).update({part: getattr(source, part) for part in fieldnames})
    record.update({"file": file.file_url, "party_type": party_type, "party": party, "checked_by": checked_by})
    if source.net and source.tax is None:
        record.tax = max(source.total - source.net, 0)
    record.update({"direction": "In" if source.direction == IN else "Out"}).db_insert()
    for line in source.lines:
        record.append("lines", {"net": line.net, "tax": line.tax}).db_insert()
    attach_scan(file, record.name)
    return str(record.name)


def attach_scan(file: Any, name: str) -> None:
    """Attach a copy of `file` to the Source Document `name`, which keeps the scan on disk and readable with
    it.

    Frappe's own copy would read the content as text and save it again, which corrupts a PDF.
    """
    attachment = {"attached_to_doctype": DOCTYPE, "attached_to_name": name, "attached_to_field": "file"}
    if not frappe.db.exists("File", attachment | {"file_url": file.file_url}):
        frappe.copy_doc(file).update(
            attachment | {"name": frappe.generate_hash(length=10), "docstatus": 0}
        ).db_insert()


def _resolve_party(access: AccessContext, figures: Json, entry: Entry) -> Json:
    if not (raw_name := figures.get("party")):
        return {}
    default_party_type = "Customer" if figures.get("direction") == "In" else "Supplier"
    party_type = entry.parties[0][0] if entry.parties else default_party_type
    if stored_name := link_validation.resolve_names(access, party_type, [raw_name]).get(raw_name):
        return {"party_type": party_type, "party": stored_name}
    # A retail receipt may name a shop that is not a Supplier.
    if not entry.parties:
        return {"party": None}
    raise link_validation.build_not_found_error(access, party_type, raw_name)


def _build_source(scan: Scan, figures: Json, **attributes: Any) -> EvidenceSource:
    def get_optional_amount(record: Json, part: str) -> Any:
        return None if record.get(part) is None else to_decimal(record[part])

    return EvidenceSource(
        "scan",
        DOCTYPE,
        independent=not is_agent_file(scan.file.name),
        company=figures["company"],
        party=(figures["party_type"], figures["party"]) if figures.get("party") else None,
        date=to_date(figures["date"]),
        currency=figures["currency"],
        direction=IN if figures["direction"] == "In" else OUT,
        total=to_decimal(figures["total"]),
        net=get_optional_amount(figures, "net"),
        tax=get_optional_amount(figures, "tax"),
        number=figures.get("number") or "",
        lines=[
            SourceLine(to_decimal(line["net"]), get_optional_amount(line, "tax"))
            for line in figures.get("lines", ())
        ],
        file=scan.file.name,
        sha256=scan.sha256,
        get_text=lambda: scan.extracted.text,
        **attributes,
    )
