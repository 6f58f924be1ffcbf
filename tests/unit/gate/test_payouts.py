import pytest

from erp_wall.gate.domain.payouts import get_outflow
from tests.support.gate_contexts import build_bank_line, build_context, build_journal

PAYMENT = [("Creditors", 90), ("Bank", -90)]
TRANSFER = [("Bank", 90), ("Savings", -90)]


def build_pos_invoice(paid, **values):
    return build_context(
        "POS Invoice", [], tables={"payments": [{"account": "Bank", "amount": paid}]}, **values
    )


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        (build_journal(PAYMENT), 90),
        (build_journal(PAYMENT, build_bank_line(-90)), 0),
        (build_journal(PAYMENT, action="cancel"), 0),
        (build_journal(PAYMENT, reversal_of="JV-1"), 0),
        (build_journal([("Bank", 90), ("Debtors", -90)]), 0),
        (build_journal(TRANSFER), 90),
        (build_journal(TRANSFER, build_bank_line(90)), 0),
        (build_journal([("Creditors", 90), ("Bank", -5), ("Savings", -85)], build_bank_line(-5)), 85),
        (build_pos_invoice(-650, is_return=1), 650),
        (build_pos_invoice(50, change_amount=38, account_for_change_amount="Bank"), 0),
        (build_pos_invoice(1000, change_amount=988, account_for_change_amount="Savings"), 988),
    ],
)
def test_outflow_excludes_movements_with_bank_line(context, expected):
    assert get_outflow(context) == expected
