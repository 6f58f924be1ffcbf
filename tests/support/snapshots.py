"""A stored document as plain values, read with SQL so that no code of the app decides what is compared."""

import json

import frappe

# Timestamps, the flag that keeps a posting date, and stock balances that every save reads again.
IGNORED_COLUMNS = {
    *("creation", "modified", "modified_by", "owner", "_seen", "_comments", "posting_time"),
    *("actual_qty", "projected_qty", "company_total_stock"),
}
# ERPNext recreates these rows on every save.
REGENERATED_TABLES = ("item_wise_tax_details", "pricing_rules")


def read_document(site, doctype, name):
    """Return every non-empty column of the document and its rows, by path."""
    (header,) = site.run_sql(f"SELECT * FROM `tab{doctype}` WHERE name = %s", name, as_dict=True)
    records = {"": header}
    for field in frappe.get_meta(doctype).get_table_fields():
        if field.fieldname not in REGENERATED_TABLES:
            query = f"SELECT * FROM `tab{field.options}` WHERE parent = %s AND parentfield = %s ORDER BY idx"
            rows = site.run_sql(query, name, field.fieldname, as_dict=True)
            records |= {f"{field.fieldname}.{index}.": row for index, row in enumerate(rows)}
    return {
        prefix + column: json.loads(value) if column == "item_tax_rate" else value
        for prefix, record in records.items()
        for column, value in record.items()
        if value and column not in IGNORED_COLUMNS
    }


def read_state(site, document):
    """Return `document` as stored, with every Item Price and reserved quantity of the site."""
    prices = site.run_sql("SELECT name, price_list_rate FROM `tabItem Price`")
    bins = site.run_sql(
        """SELECT CONCAT(item_code, ' ', warehouse), reserved_qty, ordered_qty
        FROM tabBin WHERE reserved_qty OR ordered_qty"""
    )
    return (
        read_document(site, document.doctype, document.name)
        | {f"Item Price {name}": rate for name, rate in prices}
        | {f"Bin {key}": quantities for key, *quantities in bins}
    )


def diff_states(expected, actual):
    """Return the expected and actual value of each path that differs."""
    paths = sorted(expected.keys() | actual.keys())
    return {
        path: (expected.get(path), actual.get(path))
        for path in paths
        if expected.get(path) != actual.get(path)
    }
