"""An exchange rate that the agent supplied is flagged unless a record supports it."""

import pytest

from erp_wall.gate.domain.context import EvidenceSource
from erp_wall.gate.domain.entries import Posting
from tests.support.gate_contexts import build_bank_line, build_context, run_selected_checks, to_decimal


def build_scan(text, currency="EUR"):
    return EvidenceSource("scan", currency=currency, get_text=lambda: text)


def build_journal_source(amount):
    return EvidenceSource("journal", postings=[Posting("Creditors", to_decimal(amount), to_decimal(100))])


def build_foreign_bill(*sources, requested_fields=("conversion_rate",), **values):
    return build_context(
        "Purchase Invoice",
        [],
        *sources,
        requested_fields=requested_fields,
        currency="EUR",
        conversion_rate=1.08,
        **values,
    )


@pytest.mark.parametrize(
    ("context", "is_flagged"),
    [
        (build_foreign_bill(), True),
        (build_foreign_bill(EvidenceSource("basis", basis="Agreed")), True),
        (build_foreign_bill(build_scan("Bolts 1.08\nTotal EUR 108.00")), True),
        (build_foreign_bill(build_scan("Exchange rate 1.80")), True),
        (build_foreign_bill(build_bank_line(-100, currency="EUR")), True),
        (build_foreign_bill(build_journal_source(200)), True),
        (build_foreign_bill(build_journal_source(108)), False),
        (build_foreign_bill(build_scan("Exchange rate: 1.0800")), False),
        (build_foreign_bill(build_scan("1 EUR = 1,08 USD")), False),
        (build_foreign_bill(build_scan("Total 108.00", "USD")), False),
        (build_foreign_bill(build_bank_line(-108)), False),
        (build_foreign_bill(EvidenceSource("trade", currency="EUR", exchange_rate=to_decimal(1.1))), False),
        (build_foreign_bill(requested_fields=()), False),
        (build_foreign_bill(return_against="PI-1"), False),
    ],
)
def test_supplied_rate_is_flagged_without_supporting_record(context, is_flagged):
    assert run_selected_checks(context, "exchange_rate") == [("exchange_rate", "flag")] * is_flagged


def test_supplied_rate_near_listed_rate_passes():
    context = build_foreign_bill()
    context.listed_rates = {"EUR": to_decimal(1.1)}
    assert run_selected_checks(context, "exchange_rate") == []
