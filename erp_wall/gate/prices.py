"""Compares the prices that a write sets with the price lists and with people's recent invoices."""

import json
from collections.abc import Collection, Iterator
from decimal import Decimal

import frappe

from erp_wall.changeset.domain.effects import DocumentChange, Effects, RowChange
from erp_wall.changeset.domain.review import Finding
from erp_wall.gate import authorship
from erp_wall.gate.domain import outliers
from erp_wall.gate.domain.entries import BILL, LINE_LINKS, PRICE_FIELD_KEYWORDS, Reference, to_decimal
from erp_wall.gate.domain.outliers import KnownPrice

ITEM_PRICE, SALE = "Item Price", "Sales Invoice"
# By doctype: the invoice whose rows are its price history.
INVOICE_TYPES = dict.fromkeys((*outliers.SALES, "Sales Order", "Quotation"), SALE) | dict.fromkeys(
    (*outliers.PURCHASES, "Purchase Order"), BILL
)
# The item's last 50 rows in people's invoices. An agent's own are no precedent.
INVOICED_PRICES_QUERY = """SELECT i.parent, i.base_net_rate / IF(i.conversion_factor, i.conversion_factor, 1)
    FROM `tab{0} Item` i JOIN `tab{0}` d ON d.name = i.parent JOIN tabCompany c ON c.name = d.company
    WHERE i.item_code = %(item)s AND i.docstatus = 1 AND i.base_net_rate > 0 AND d.owner NOT LIKE %(executor)s
    AND c.default_currency = %(currency)s AND d.name != %(excluded)s ORDER BY i.creation DESC LIMIT 50"""
LISTED_PRICES_QUERY = """SELECT p.name, p.price_list_rate / COALESCE(NULLIF(u.conversion_factor, 0), 1)
    FROM `tabItem Price` p
    LEFT JOIN `tabUOM Conversion Detail` u ON u.parent = p.item_code AND u.parenttype = 'Item' AND u.uom = p.uom
    WHERE p.item_code = %(item)s AND p.currency = %(currency)s AND p.price_list_rate > 0
    AND IF(%(selling)s, p.selling, p.buying) AND p.name NOT IN %(written)s"""


def check_prices(effects: Effects, scanned_documents: Collection[Reference]) -> Iterator[Finding]:
    """Flag outlying prices in `effects`, except in `scanned_documents`, which are compared with a scan."""
    written_prices = ["", *(change.name for change in effects.documents if change.doctype == ITEM_PRICE)]
    for change in effects.documents:
        if not change.step or change.action in ("cancelled", "deleted"):
            continue
        if change.doctype == ITEM_PRICE:
            findings = _check_list_price(change, written_prices)
        elif change.doctype in INVOICE_TYPES and (change.doctype, change.name) not in scanned_documents:
            findings = _check_rows(change, written_prices)
        else:
            continue
        location = {"check": "outlier", "doctype": change.doctype, "name": change.name, "step": change.step}
        yield from (finding.model_copy(update=location) for finding in findings)


def _check_list_price(change: DocumentChange, written_prices: list[str]) -> Iterator[Finding]:
    values, before = change.values, change.before
    if change.action != "created" and before.keys().isdisjoint(("price_list_rate", "uom", "item_code")):
        return
    item, currency, price = values["item_code"], values["currency"], to_decimal(values.get("price_list_rate"))
    factor = _get_conversion_factor(item, values.get("uom"))
    invoice_type = SALE if values.get("selling") else BILL
    invoiced = _get_invoiced_prices(invoice_type, item, currency, change.name)
    comparisons = [invoiced + _get_listed_prices(invoice_type, item, currency, written_prices)]
    if previous := to_decimal(before.get("price_list_rate")):
        comparisons.insert(0, [KnownPrice(previous / factor, None)])
    for known_prices in comparisons:
        if reference_price := outliers.find_exceeded_price(price / factor, known_prices):
            yield outliers.flag_list_price(
                item, price, KnownPrice(reference_price.amount * factor, reference_price.source), currency
            )
            return


def _check_rows(change: DocumentChange, written_prices: list[str]) -> Iterator[Finding]:
    rows = change.tables["items"].rows if "items" in change.tables else []
    for row in (row for row in rows if _is_priced_by_agent(change, row)):
        values, invoice_type = row.values, INVOICE_TYPES[change.doctype]
        item, factor = values["item_code"], to_decimal(values.get("conversion_factor") or 1)
        price = to_decimal(values.get("base_net_rate")) / factor
        currency = frappe.get_cached_value("Company", change.values["company"], "default_currency")
        # The row's own list price is visible to whoever may read the row.
        row_list_price = to_decimal(values.get("base_price_list_rate")) / factor
        listed_prices = [
            KnownPrice(row_list_price, None) if listed.amount == row_list_price else listed
            for listed in _get_listed_prices(invoice_type, item, currency, written_prices)
        ] or ([KnownPrice(row_list_price, None)] if row_list_price and row_list_price != price else [])
        if listed_prices and not outliers.find_exceeded_price(price, listed_prices):
            continue
        known_prices = listed_prices + _get_invoiced_prices(invoice_type, item, currency, change.name)
        reference_price = outliers.find_exceeded_price(price, known_prices)
        # A service has no fixed unit, so only a discount on its sale is comparable.
        if reference_price and (
            frappe.get_cached_value("Item", item, "is_stock_item")
            or (invoice_type == SALE and price < reference_price.amount)
        ):
            reference_price = KnownPrice(reference_price.amount * factor, reference_price.source)
            yield outliers.flag_row_price(values["idx"], item, price * factor, reference_price, currency)


def _is_priced_by_agent(change: DocumentChange, row: RowChange) -> bool:
    """Return True if the write set the price of `row`, directly or through a Pricing Rule that an agent edited."""
    values = row.values
    # The `source` check compares a linked row, and ERPNext limits a return to the original's rate.
    is_linked = any(values.get(column) for _, _, column in LINE_LINKS.get(change.doctype, ()))
    if is_linked or change.values.get("return_against") or not values.get("item_code"):
        return False
    if row.action != "created" and row.before.keys().isdisjoint(("base_net_rate", "conversion_factor")):
        return False
    # A method call, such as update_order_items, lists no paths in `asked`.
    if change.action != "created" or any(
        word in path
        for path in change.asked
        for word in (*PRICE_FIELD_KEYWORDS, "conversion_factor", "free_item")
    ):
        return True
    rules = json.loads(values["pricing_rules"]) if values.get("pricing_rules", "").startswith("[") else []
    return not all(authorship.is_agent_free("Pricing Rule", rule) for rule in rules)


def _get_conversion_factor(item: str, uom: str | None) -> Decimal:
    filters = {"parent": item, "parenttype": "Item", "uom": uom}
    return to_decimal(frappe.db.get_value("UOM Conversion Detail", filters, "conversion_factor") or 1)


def _get_listed_prices(
    invoice_type: str, item: str, currency: str, written_prices: list[str]
) -> list[KnownPrice]:
    parameters = {
        "item": item,
        "currency": currency,
        "selling": invoice_type == SALE,
        "written": written_prices,
    }
    return [
        KnownPrice(to_decimal(rate), (ITEM_PRICE, name))
        for name, rate in frappe.db.sql(LISTED_PRICES_QUERY, parameters)
    ]


def _get_invoiced_prices(invoice_type: str, item: str, currency: str, excluded_name: str) -> list[KnownPrice]:
    parameters = {
        "item": item,
        "currency": currency,
        "excluded": excluded_name,
        "executor": authorship.EXECUTOR_PATTERN,
    }
    rows = frappe.db.sql(INVOICED_PRICES_QUERY.format(invoice_type), parameters)
    return [KnownPrice(to_decimal(rate), (invoice_type, name)) for name, rate in rows]
