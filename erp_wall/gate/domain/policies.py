"""Checks an entry's accounts against the posting policies and against earlier postings."""

from collections.abc import Iterator

from erp_wall.changeset.domain.review import FLAG, GENERAL_LEDGER, REJECT, Finding, Outcome
from erp_wall.gate.domain.account_roles import PURPOSE_ROLES, Policy, SitePolicy
from erp_wall.gate.domain.context import CheckContext
from erp_wall.gate.domain.entries import Posting

OUTCOMES_BY_SEVERITY = ("pass", "flag", "hold")
MAX_LISTED_ACCOUNTS = 3


def get_checked_postings(context: CheckContext) -> list[Posting]:
    """Return the postings of `context.entry` on explicitly chosen accounts. A reversal has none."""
    entry = context.entry
    if entry.step is None or entry.action == "cancel" or entry.values.get("reversal_of"):
        return []
    return [
        posting
        for posting in entry.postings
        if posting.account in context.chosen_accounts - context.default_accounts
    ]


def check_policy(context: CheckContext) -> Iterator[Finding]:
    entry = context.entry
    doctype_policies = {
        name: policy for name, policy in context.settings.policies.items() if entry.doctype in policy.doctypes
    }
    if not doctype_policies or not (postings := get_checked_postings(context)):
        return
    if not (selected := _select_policy(context, doctype_policies, postings)):
        yield REJECT(
            "No posting policy permits a debit to {debits} with a credit to {credits}. "
            "Check the accounts and their sides.",
            debits=_describe_accounts(context, 1),
            credits=_describe_accounts(context, -1),
        )
    elif (outcome := doctype_policies[selected].then) != "pass":
        text = "This is booked as {kind}, which is unusual. Check that it is one."
        yield Outcome(outcome)(text, kind=selected.replace("_", " "))


def check_history(context: CheckContext) -> Iterator[Finding]:
    for name in get_purpose_accounts(context):
        root_type = context.settings.accounts[name].root_type
        if context.party_history:
            previous_accounts = set[str]().union(*context.party_history.values())
            text = "{account} is new for this party, unlike {usual}. Check that it is meant."
        else:
            previous_accounts = context.doctype_history.get(root_type, set())
            text = "{account} is new to this kind of document, unlike {usual}. Check that it is meant."
        if previous_accounts and name not in previous_accounts:
            yield FLAG(
                text,
                account=name,
                usual=", ".join(sorted(previous_accounts)[:MAX_LISTED_ACCOUNTS]),
                quotes=GENERAL_LEDGER,
            )


def get_purpose_accounts(context: CheckContext) -> list[str]:
    names = dict.fromkeys(posting.account for posting in get_checked_postings(context))
    return [name for name in names if context.settings.get_account_role(name) in PURPOSE_ROLES]


def _select_policy(context: CheckContext, policies: dict[str, Policy], postings: list[Posting]) -> str | None:
    """Return the name of the policy that decides the entry, or None if none permits all of `postings`.

    The mildest site policy that fits decides. Otherwise the mildest shipped one does, unless a stricter
    site policy matches a debit and a credit: an extra line must not take an entry out of a site's hold.
    """
    applicable = {
        name: candidate
        for name, candidate in sorted(policies.items())
        if all(context.entry.values.get(field, 0) == value for field, value in candidate.when.items())
        and all(context.get_postings(role) for role in candidate.needs)
    }
    severity = {name: OUTCOMES_BY_SEVERITY.index(candidate.then) for name, candidate in applicable.items()}
    site_names = [name for name, candidate in applicable.items() if isinstance(candidate, SitePolicy)]
    matching = [
        name
        for name, candidate in applicable.items()
        if all(_is_permitted(context, candidate, posting) for posting in postings)
    ]
    if site_matching := [name for name in matching if name in site_names]:
        return min(site_matching, key=severity.__getitem__)
    if not matching:
        return None
    overlapping = [name for name in site_names if _matches_both_sides(context, applicable[name])]
    return max([min(matching, key=severity.__getitem__), *overlapping], key=severity.__getitem__)


def _matches_both_sides(context: CheckContext, policy: Policy) -> bool:
    postings = (posting for posting in context.entry.postings if posting.amount)
    return {posting.amount > 0 for posting in postings if _is_permitted(context, policy, posting)} == {
        True,
        False,
    }


def _is_permitted(context: CheckContext, policy: Policy, posting: Posting) -> bool:
    side = policy.debit if (posting.amount > 0) != context.entry.is_return else policy.credit
    return not posting.amount or not side.isdisjoint(
        ("any", posting.account, context.settings.get_account_role(posting.account))
    )


def _describe_accounts(context: CheckContext, sign: int) -> str:
    postings = get_checked_postings(context) if context.entry.stock else context.entry.postings
    names = dict.fromkeys(posting.account for posting in postings if posting.amount * sign > 0)
    return (
        ", ".join(f"{name} ({context.settings.get_account_role(name).replace('_', ' ')})" for name in names)
        or "its defaults"
    )
