"""Implements the `make` operation, which maps a document, or some of its rows, to the next in a chain."""

from typing import Any

import frappe

from erp_wall.cards import chains_and_methods
from erp_wall.changeset.domain.effects import DRAFT, SUBMITTED
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name
from erp_wall.core.request_limits import quote_value
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json
from erp_wall.operations import documents, row_patches
from erp_wall.operations.context import OperationContext
from erp_wall.operations.step_values import REMOVE

SIGNED_QUANTITY_FIELDS = ("qty", "received_qty", "rejected_qty")


def make_document(context: OperationContext, step: Step) -> Any:
    assert step.source
    source = context.load_document(step.source.doctype, step.source.name)
    chain = chains_and_methods.get_chain(context.access.is_on_surface, source.doctype, step.doctype)
    required_docstatus = DRAFT if chain.from_draft else SUBMITTED
    if source.meta.is_submittable and source.docstatus != required_docstatus:
        raise refusal_codes.WRONG_STATE(
            f"{source.doctype} {source.name} is not {'a draft' if chain.from_draft else 'submitted'}, "
            f"so no {step.doctype} can be made from it."
        )
    values = dict(step.values or {})
    if chain.maker:
        mapped_document = chains_and_methods.import_function(chain.maker)(
            source, {name: context.resolve_reference(value) for name, value in values.items()}
        )
    else:
        mapped_document = chains_and_methods.import_function(str(chain.mapper))(source.name)
    document = frappe.get_doc(mapped_document).update(chain.defaults)
    if document.meta.has_field("items") and not document.items and not chain.adds_items:
        raise refusal_codes.WRONG_STATE(
            f"Nothing is left on {source.doctype} {source.name} to make a {step.doctype} of."
        )
    if (patches := values.get("items")) and document.items:
        values["items"] = _select_items(document, patches, chain.returns)
    if values.get("items") == []:
        # Here the list selects rows, so an empty one must not clear the table.
        del values["items"]
    return documents.save_with_values(
        context, step.model_copy(update={"values": values}), document, is_mapped=True
    )


def _select_items(document: Any, patches: list[Json], is_return: bool) -> list[Json]:
    """Reduce the items of `document` to those that `patches` select, and return patches keyed by new `idx`."""
    unmatched_rows, selected_rows, changes = list(document.items), [], []
    for patch in patches:
        row = _match_row(unmatched_rows, patch)
        unmatched_rows.remove(row)
        if not patch.get(REMOVE):
            selected_rows.append(row)
            changes.append(_normalize_quantities(row, patch, is_return) | {"idx": len(selected_rows)})
    document.set("items", selected_rows or unmatched_rows)
    row_patches.renumber_rows(document, "items")
    return changes


def _match_row(rows: list[Any], patch: Json) -> Any:
    if "name" in patch:
        # A mapped row holds its source row's name, in a field that differs from chain to chain.
        matches = [row for row in rows if patch["name"] in row.get_valid_dict().values()]
    elif "idx" in patch:
        matches = [row for row in rows if row.idx == patch["idx"]]
    else:
        matches = [
            row
            for row in rows
            if normalize_name(row.item_code or "") == normalize_name(str(patch.get("item_code")))
        ]
    selector = quote_value(patch.get("name") or patch.get("idx") or patch.get("item_code"))
    if not matches:
        item_codes = [row.item_code for row in rows[:10]]
        raise refusal_codes.NOT_FOUND(
            f"The source has no open row for {selector}.",
            next="List its items by item_code.",
            near=item_codes,
        )
    if len(matches) > 1:
        raise refusal_codes.AMBIGUOUS_VALUE(
            f"The source has several rows for {selector}.", next="Give the row's `name`."
        )
    return matches[0]


def _normalize_quantities(row: Any, patch: Json, is_return: bool) -> Json:
    patch = {name: value for name, value in patch.items() if name not in ("name", "item_code")}
    if is_return:
        patch |= {
            name: -abs(patch[name])
            for name in SIGNED_QUANTITY_FIELDS
            if isinstance(patch.get(name), int | float)
        }
    if "qty" in patch and row.meta.has_field("rejected_qty"):
        row.rejected_qty = 0
    return patch
