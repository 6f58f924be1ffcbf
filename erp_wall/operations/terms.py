"""Fills a document's terms from the selected template or the company's default, as the form does."""

from typing import Any

import frappe

from erp_wall.core.verdicts import Json
from erp_wall.framework.erpnext_api import get_terms_and_conditions, is_buying, is_selling


def apply_terms(document: Any, values: Json) -> None:
    if not (document.meta.has_field("tc_name") and document.meta.has_field("terms")) or "terms" in values:
        return
    uses_default = (
        document.is_new() and not document.tc_name and not document.terms and "tc_name" not in values
    )
    if uses_default:
        document.tc_name = _get_default_terms(document)
    if (uses_default or "tc_name" in values) and document.tc_name:
        document.terms = get_terms_and_conditions(document.tc_name, document.as_dict())


def _get_default_terms(document: Any) -> Any:
    if not document.get("company") or not (is_selling(document) or is_buying(document)):
        return None
    side = "selling" if is_selling(document) else "buying"
    return frappe.get_cached_value("Company", document.company, f"default_{side}_terms")
