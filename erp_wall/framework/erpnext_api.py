"""Every ERPNext function and class that the app uses, resolved at call time.

ERPNext moves these between v16 releases. An import would take the endpoint down; here a missing name refuses only
the calls that need it, and `wall check` reports it as drift.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from frappe.model.base_document import get_controller

from erp_wall.core import refusal_codes


@dataclass(frozen=True)
class ErpnextName:
    """A callable reference to the function or class at the dotted `path`. `feature` says what needs it."""

    path: str
    feature: str

    def find_target(self) -> Any:
        """Return the object at `path`, or None if this ERPNext release lacks it."""
        module_name, _dot, attribute = self.path.rpartition(".")
        try:
            return getattr(import_module(module_name), attribute, None)
        except ModuleNotFoundError:
            return None

    def get_target(self) -> Any:
        """Return the object at `path`. Raise a `not_configured` refusal if it is missing."""
        if target := self.find_target():
            return target
        raise refusal_codes.NOT_CONFIGURED(
            f"This ERPNext release has no {self.path}, which ERP Wall needs for {self.feature}. Update ERP Wall."
        )

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.get_target()(*arguments, **options)


_declared: list[ErpnextName] = []


def _declare_name(path: str, feature: str) -> ErpnextName:
    _declared.append(name := ErpnextName(f"erpnext.{path}", feature))
    return name


def _declare_doctype_function(module: str, doctype: str, function: str, feature: str) -> ErpnextName:
    return _declare_name(f"{module}.doctype.{doctype}.{doctype}.{function}", feature)


get_fiscal_year = _declare_name("accounts.utils.get_fiscal_year", "fiscal periods in metrics and reports")
get_currency_precision = _declare_name("accounts.utils.get_currency_precision", "metrics")
get_exchange_rate = _declare_name("setup.utils.get_exchange_rate", "fetching exchange rates")
get_party_account = _declare_name("accounts.party.get_party_account", "payments")
get_party_details = _declare_name("accounts.party.get_party_details", "party defaults")
get_conversion_factor = _declare_name("stock.get_item_details.get_conversion_factor", "unit conversion")
get_cash_flow_accounts = _declare_name(
    "accounts.report.cash_flow.cash_flow.get_cash_flow_accounts", "the Cash Flow report"
)
get_applied_pricing_rules = _declare_name(
    "accounts.doctype.pricing_rule.utils.get_applied_pricing_rules", "removing a coupon"
)
update_child_qty_rate = _declare_name(
    "controllers.accounts_controller.update_child_qty_rate", "changing the lines of a submitted order"
)
get_default_bank_cash_account = _declare_doctype_function(
    "accounts", "journal_entry", "get_default_bank_cash_account", "the default bank account"
)
get_payment_entry = _declare_doctype_function("accounts", "payment_entry", "get_payment_entry", "payments")
set_payment_type = _declare_doctype_function("accounts", "payment_entry", "set_payment_type", "payments")
make_payment_request = _declare_doctype_function(
    "accounts", "payment_request", "make_payment_request", "making a Payment Request"
)
get_terms_and_conditions = _declare_doctype_function(
    "setup", "terms_and_conditions", "get_terms_and_conditions", "terms and conditions"
)
make_supplier_quotation_from_rfq = _declare_doctype_function(
    "buying", "request_for_quotation", "make_supplier_quotation_from_rfq", "making a Supplier Quotation"
)
make_purchase_order = _declare_doctype_function(
    "selling", "sales_order", "make_purchase_order", "making a Purchase Order from a Sales Order"
)
make_shipment = _declare_doctype_function("stock", "delivery_note", "make_shipment", "making a Shipment")
create_stock_entry = _declare_doctype_function(
    "stock", "pick_list", "create_stock_entry", "making a Stock Entry from a Pick List"
)
make_lcv = _declare_doctype_function("stock", "purchase_receipt", "make_lcv", "making a Landed Cost Voucher")
make_order = _declare_doctype_function(
    "manufacturing", "blanket_order", "make_order", "making an order from a Blanket Order"
)
make_work_order = _declare_doctype_function(
    "manufacturing", "work_order", "make_work_order", "making a Work Order"
)
get_default_warehouse = _declare_doctype_function(
    "manufacturing", "work_order", "get_default_warehouse", "making a Work Order"
)
make_stock_entry = _declare_doctype_function(
    "manufacturing", "work_order", "make_stock_entry", "making a Stock Entry from a Work Order"
)
create_pick_list = _declare_doctype_function(
    "manufacturing", "work_order", "create_pick_list", "making a Pick List from a Work Order"
)
_selling_controller = _declare_name(
    "controllers.selling_controller.SellingController", "documents with item rows"
)
_buying_controller = _declare_name(
    "controllers.buying_controller.BuyingController", "documents with item rows"
)
_get_dunning_letter_text = _declare_doctype_function(
    "accounts", "dunning", "get_dunning_letter_text", "the letter text of a Dunning"
)


def is_selling(document: Any) -> bool:
    return _has_controller(document, _selling_controller)


def is_buying(document: Any) -> bool:
    return _has_controller(document, _buying_controller)


def set_dunning_letter_text(dunning: Any) -> None:
    """Fill in the texts of `dunning` from its Dunning Type."""
    if _is_letter_text_a_method():
        dunning.get_dunning_letter_text()
    else:
        dunning.update(_get_dunning_letter_text(dunning.dunning_type, dunning.as_dict(), dunning.language))


def find_missing_names() -> list[ErpnextName]:
    """Return the declared names that this ERPNext release lacks and has no replacement for."""
    replaced = [_get_dunning_letter_text] if _is_letter_text_a_method() else []
    return [name for name in _declared if name not in replaced and not name.find_target()]


def _has_controller(document: Any, controller: ErpnextName) -> bool:
    """Every selling or buying doctype has `items`, so no other document depends on `controller`."""
    return bool(document.meta.has_field("items")) and isinstance(document, controller.get_target())


def _is_letter_text_a_method() -> bool:
    """After 16.18, `get_dunning_letter_text` is a method of Dunning that sets the fields itself."""
    return hasattr(get_controller("Dunning"), "get_dunning_letter_text")
