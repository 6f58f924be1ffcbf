"""Looks up a company's fiscal years through ERPNext."""

from datetime import date
from typing import NamedTuple

from erp_wall.framework import erpnext_api


class FiscalYear(NamedTuple):
    name: str
    start_date: date
    end_date: date


def get_fiscal_year(day: date | str, company: str | None) -> FiscalYear:
    """Return the active fiscal year of `company` that contains `day`. Raise FiscalYearError if there is none."""
    return FiscalYear(*erpnext_api.get_fiscal_year(day, company=company, verbose=0))
