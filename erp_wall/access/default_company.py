"""Selects the company for a report or metric request that names none."""

from collections.abc import Sequence

import frappe

from erp_wall.core import refusal_codes

MAX_SUGGESTED_COMPANIES = 20


def select_default_company(user: str, companies: Sequence[str]) -> str:
    """Return the only entry of `companies`, or else the default company of `user` if it is among them."""
    company = companies[0] if len(companies) == 1 else frappe.defaults.get_user_default("Company", user)
    if company not in companies:
        raise refusal_codes.BAD_ARGUMENTS(
            f"`company` is required: none of the {len(companies)} permitted companies is the default.",
            near=companies[:MAX_SUGGESTED_COMPANIES],
        )
    return str(company)
