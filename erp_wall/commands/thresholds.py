"""Commands that set approval thresholds."""

import click
import frappe

from erp_wall.commands.group import on_site, wall
from erp_wall.core.fuzzy_match import match_name
from erp_wall.framework.site import get_value_parser
from erp_wall.gate import company_settings


@wall.command("set-threshold")
@click.argument("amount")
@click.option("--company", help="Needed if the site has several.")
@on_site
def set_threshold(amount: str, company: str | None) -> None:
    """Hold agents' postings above this amount, in the company's currency, for an approver."""
    companies = frappe.get_all("Company", pluck="name")
    sole_company = companies[0] if len(companies) == 1 else None
    if not (name := match_name(company, companies) if company else sole_company):
        raise click.ClickException(f"Give --company, as one of: {', '.join(companies)}.")
    company_settings.set_threshold(name, get_value_parser().parse_number(amount))


def set_missing_thresholds(amount: str | None) -> None:
    """Set `amount` as the threshold of each company that has none. If it is None, prompt on a terminal."""
    should_prompt = amount is None and click.get_text_stream("stdin").isatty()
    for company, currency in frappe.get_all("Company", fields=["name", "default_currency"], as_list=True):
        if (threshold := company_settings.get_thresholds().get(company, {}).get("")) is not None:
            click.echo(f"{company} keeps its threshold of {currency} {threshold:,}.", err=True)
            continue
        question = (
            f"Above what amount, in {currency}, must an approver sign off for {company}? Empty for none"
        )
        if (
            raw_amount := click.prompt(question, default="", show_default=False).strip()
            if should_prompt
            else amount
        ):
            company_settings.set_threshold(company, get_value_parser().parse_number(raw_amount))
        else:
            click.echo(f"{company} has no approval threshold. Set one with `wall set-threshold`.", err=True)
