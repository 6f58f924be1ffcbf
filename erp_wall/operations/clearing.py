"""Makes an empty or zero value take effect where ERPNext would refill it from a dependent field."""

from typing import Any

from erp_wall.cards import structure
from erp_wall.core.value_parser import LINK_TYPES, NUMBER_TYPES
from erp_wall.core.verdicts import Json

CONTACT_FIELDS = ("contact_display", "contact_email", "contact_mobile", "contact_phone")
# By field: the fields that are cleared with it.
DEPENDENT_FIELDS = {
    "additional_discount_percentage": ("discount_amount",),
    "tc_name": ("terms",),
    "terms": ("tc_name",),
    "taxes": ("taxes_and_charges",),
    "payment_schedule": ("payment_terms_template",),
    "contact_person": CONTACT_FIELDS,
    "customer_address": ("address_display",),
    "supplier_address": ("address_display",),
    "shipping_address_name": ("shipping_address",),
    "shipping_address": ("shipping_address_display",),
    "dispatch_address_name": ("dispatch_address",),
    "dispatch_address": ("dispatch_address_display",),
    "billing_address": ("billing_address_display",),
    "company_address": ("company_address_display",),
    "sales_partner": ("commission_rate",),
    "margin_type": ("margin_rate_or_amount",),
}


def get_empty_value(field: Any) -> Any:
    """Return the empty value of `field`. ERPNext refills None with a default, but not 0 or ""."""
    if field.fieldtype in (*NUMBER_TYPES, "Check"):
        return 0
    is_text = field.fieldtype in (*structure.TEXT_TYPES, *LINK_TYPES, "Select")
    return "" if is_text and field.fieldtype != "JSON" else None


def get_cleared_values(record: Any, values: Json) -> Json:
    """Return the empty values to set for the fields that `values` clears on `record`, and their dependents.

    Call it before `values` are set. A field that is already empty clears nothing.
    """
    cleared_fieldnames = [name for name, value in values.items() if not value and record.get(name)]
    if not cleared_fieldnames:
        return {}
    dependents = [dependent for name in cleared_fieldnames for dependent in DEPENDENT_FIELDS.get(name, ())]
    dependents += [
        field.fieldname
        for field in record.meta.get_fields_to_fetch()
        if field.fetch_from.partition(".")[0] in cleared_fieldnames
        and structure.is_computed(record.doctype, field)
    ]
    names = [*cleared_fieldnames, *(name for name in dependents if name not in values)]
    return {
        field.fieldname: get_empty_value(field)
        for field in map(record.meta.get_field, names)
        if field
        and not structure.is_table(field)
        # A total that the step states is only compared, never set.
        and not (field.fieldname in values and structure.is_computed(record.doctype, field))
    }
