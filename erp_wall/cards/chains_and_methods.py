"""Loads document chains and method keys, and validates the functions that they name."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import frappe
from frappe.model.base_document import get_controller

from erp_wall.cards.domain.chain_schema import Chain, MethodKey, format_chain_name
from erp_wall.cards.domain.function_registry import get_import_path
from erp_wall.cards.domain.surface_schema import Surface
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name
from erp_wall.core.request_limits import quote_value
from erp_wall.framework import data_loader


def get_chains() -> Mapping[str, Chain]:
    return data_loader.load_entries("chains", Chain)


def get_method_keys() -> Mapping[str, MethodKey]:
    return data_loader.load_entries("methods", MethodKey)


def import_function(name: str) -> Any:
    """Return the function with the dotted `name`: a registered name, or a path into another app."""
    return frappe.get_attr(get_import_path(name))


def get_chain_targets(source: str) -> list[str]:
    prefix = format_chain_name(source, "")
    return [name.removeprefix(prefix) for name in get_chains() if name.startswith(prefix)]


def get_chain(is_on_surface: Callable[[str], bool], source: str, target: str) -> Chain:
    """Return the chain from `source` to `target`, or raise a refusal.

    The refusal suggests only the doctypes for which `is_on_surface` is true.
    """
    if chain := get_chains().get(format_chain_name(source, target)):
        if error := get_chain_error(chain):
            raise refusal_codes.NOT_CONFIGURED(f"{format_chain_name(source, target)} is not served: {error}.")
        return chain
    data_loader.check_files("chains", Chain)
    targets = [doctype for doctype in get_chain_targets(source) if is_on_surface(doctype)]
    raise refusal_codes.BAD_ARGUMENTS(f"No {target} can be made from a {source}.", near=targets)


def get_doctype_method_keys(surface: Surface | None, doctype: str) -> dict[str, MethodKey]:
    """Return the valid method keys of `doctype` on `surface`, or on any surface if it is None."""
    surface_keys = {
        name: key for name, key in get_method_keys().items() if not surface or name in surface.method_keys
    }
    return {
        name: key
        for name, key in surface_keys.items()
        if doctype in key.doctypes and not _get_signature_error(key, doctype)
    }


def resolve_method_key(surface: Surface | None, doctype: str, raw_name: str) -> str:
    """Return the name of the method key of `doctype` that `raw_name` matches, or raise a refusal."""
    available_keys = get_doctype_method_keys(surface, doctype)
    if name := match_name(raw_name, available_keys):
        return name
    key = get_method_keys().get(match_name(raw_name, surface.method_keys if surface else ()) or "")
    if key and doctype in key.doctypes:
        raise refusal_codes.NOT_CONFIGURED(f"{raw_name} is not served: {_get_signature_error(key, doctype)}.")
    if surface and match_name(raw_name, surface.method_keys):
        data_loader.check_files("methods", MethodKey)
    message = f"{quote_value(raw_name)} is not a method key for {doctype}."
    raise refusal_codes.OFF_SURFACE(
        message, next="Use a method key from the card.", near=list(available_keys)
    )


def get_chain_error(chain: Chain) -> str | None:
    function_name = str(chain.mapper or chain.maker)
    return None if _get_signature(function_name, "") else f"{function_name} does not exist"


def get_method_key_error(key: MethodKey) -> str | None:
    return next(filter(None, (_get_signature_error(key, doctype) for doctype in key.doctypes)), None)


def format_signatures(key: MethodKey) -> str:
    """Format the signature of the function of `key` for each of its doctypes, as the drift snapshot stores it."""
    signatures = {doctype: _get_signature(key.function, doctype) for doctype in key.doctypes}
    return "; ".join(
        f"{key.function}({', '.join(signature.parameters) if signature else '?'}) on {doctype}"
        for doctype, signature in signatures.items()
    )


def _get_signature_error(key: MethodKey, doctype: str) -> str | None:
    if not (signature := _get_signature(key.function, doctype)):
        return f"{key.function} does not exist for {doctype}"
    try:
        signature.bind(doctype, **dict.fromkeys(key.args))
    except TypeError as error:
        return f"{key.function} does not accept the declared args ({error})"
    return None


def _get_signature(function_name: str, doctype: str) -> inspect.Signature | None:
    try:
        function: Any = (
            import_function(function_name)
            if "." in function_name
            else getattr(get_controller(doctype), function_name)
        )
    except ImportError, AttributeError, frappe.ValidationError:
        frappe.clear_last_message()
        return None
    return inspect.signature(function)
