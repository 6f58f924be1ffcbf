"""Derives an account's role from its type, and defines posting policies in terms of roles."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from erp_wall.core import data_files, refusal_codes

ROLE_BY_ACCOUNT_TYPE = {
    account_type: role
    for role, account_types in {
        "money": ("Bank", "Cash"),
        "receivable": ("Receivable",),
        "payable": ("Payable",),
        "tax": ("Tax",),
        "stock": ("Stock",),
        "fixed_asset": ("Fixed Asset", "Capital Work in Progress"),
        "depreciation": ("Depreciation",),
        "accumulated_depreciation": ("Accumulated Depreciation",),
        "unbilled": tuple(f"{kind} Received But Not Billed" for kind in ("Stock", "Asset", "Service")),
        "adjustment": ("Round Off", "Round Off for Opening"),
        "temporary": ("Temporary",),
    }.items()
    for account_type in account_types
}
ROLES = frozenset({*ROLE_BY_ACCOUNT_TYPE.values(), "asset", "liability", "equity", "income", "expense"})
# Roles that express a transaction's purpose. The others follow from the party, bank or tax rules.
PURPOSE_ROLES = ("expense", "income", "asset", "liability", "equity", "fixed_asset", "adjustment")


# A name that was copied from a page may hold a no-break space.
NormalizedName = Annotated[str, AfterValidator(lambda name: " ".join(name.split()))]


@dataclass(frozen=True)
class Account:
    root_type: str
    account_type: str = ""
    company: str = ""
    currency: str = ""
    is_group: bool = False
    disabled: bool = False
    frozen: bool = False
    # The company names it for write-offs, rounding, discounts, disposals or exchange differences.
    is_adjustment: bool = False

    @property
    def role(self) -> str:
        if self.is_adjustment:
            return "adjustment"
        return ROLE_BY_ACCOUNT_TYPE.get(self.account_type) or self.root_type.lower()


class Policy(data_files.DataEntry):
    doctypes: tuple[NormalizedName, ...]
    # Values that the document must have.
    when: dict[str, str | int] = Field(default_factory=dict)
    # Roles or account names; `any` for all. A return swaps the sides.
    debit: frozenset[NormalizedName]
    credit: frozenset[NormalizedName]
    # Roles that the entry must touch.
    needs: frozenset[str] = frozenset()
    # The outcome for an entry that matches this policy and no milder one.
    then: Literal["pass", "flag", "hold"] = "pass"
    company: NormalizedName = ""
    replaces: tuple[str, ...] = ()


class SitePolicy(Policy):
    """A policy from a site's file, with its names resolved. It takes precedence over shipped ones."""


def get_company_policies(company: str, policies: dict[str, Policy]) -> dict[str, Policy]:
    """Return the `policies` that apply to `company`. Raise if one replaces an unknown policy."""
    company_policies = {name: policy for name, policy in policies.items() if policy.company in ("", company)}
    replaced = {name for policy in company_policies.values() for name in policy.replaces}
    if unknown_names := replaced - policies.keys():
        raise refusal_codes.BAD_DATA_FILE(
            f"A posting policy replaces {min(unknown_names)}, but no policy has that name."
        )
    # A replaced policy is emptied, not removed, because a doctype with no policy is not checked.
    empty_sides = dict.fromkeys(("debit", "credit"), frozenset[str]())
    return {
        name: policy.model_copy(update=empty_sides) if name in replaced else policy
        for name, policy in company_policies.items()
    }
