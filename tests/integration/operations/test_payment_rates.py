"""A payment made from a foreign-currency invoice uses the exchange rate of its own date."""

import pytest
from frappe.utils import add_days, today

from sandbox.shop import BANK, COMPANY
from tests.support.harness import build_make_step, generate_unique_name

PARTIES = {
    "Supplier": ("Purchase Invoice", "Accounts Payable - CH", "Payable"),
    "Customer": ("Sales Invoice", "Accounts Receivable - CH", "Receivable"),
}
RATED_CURRENCY, UNRATED_CURRENCY = "SGD", "THB"


@pytest.fixture(scope="module", autouse=True)
def exchange_rates(site):
    records = [
        site.insert_doc(
            "Currency Exchange",
            date=add_days(None, -age),
            from_currency=RATED_CURRENCY,
            to_currency="USD",
            exchange_rate=rate,
        )
        for age, rate in ((0, 1.2), (10, 1.1), (40, 1.0))
    ]
    yield
    with site.run_as_admin():
        for record in records:
            record.delete()


def create_account(site, parent, account_type, currency):
    values = {"parent_account": parent, "account_type": account_type, "account_currency": currency}
    return site.insert_doc(
        "Account", account_name=generate_unique_name(account_type), company=COMPANY, **values
    ).name


def create_invoice(site, party_type, currency=RATED_CURRENCY, account_currency=None, **values):
    """Return a submitted invoice of 800 at the rate 1.05, dated 30 days ago."""
    doctype, parent, account_type = PARTIES[party_type]
    account = create_account(site, parent, account_type, account_currency or currency)
    party_values = {
        f"{party_type.lower()}_name": generate_unique_name("Overseas"),
        "default_currency": account_currency or currency,
    }
    party = site.insert_doc(
        party_type, accounts=[{"company": COMPANY, "account": account}], **party_values
    ).name
    values |= {party_type.lower(): party, "currency": currency, "conversion_rate": 1.05}
    items = [{"item_code": site.create_item(price=0, is_stock_item=0), "qty": 1, "rate": 800}]
    dates = {"set_posting_time": 1, "posting_date": add_days(None, -30)}
    return site.insert_doc(doctype, True, company=COMPANY, items=items, **dates | values)


def get_balance(site, account):
    query = "SELECT IFNULL(SUM(debit - credit), 0) FROM `tabGL Entry` WHERE account = %s"
    return site.run_sql(query, account)[0][0]


def apply_payment(site, clerk, invoice, bank=BANK, **values):
    """Return the proposal's findings, the change of `bank`, and the exchange loss."""
    accounts = (bank, site.get_doc("Company", COMPANY).exchange_gain_loss_account)
    opening_balances = [get_balance(site, account) for account in accounts]
    side = "paid_from" if invoice.doctype == "Purchase Invoice" else "paid_to"
    proposed = clerk.propose(
        build_make_step(
            "Payment Entry", invoice, reference_no=generate_unique_name("TT"), **{side: bank} | values
        )
    )
    clerk.apply_proposal(proposed)
    changes = [
        round(get_balance(site, account) - opening_balance, 2)
        for account, opening_balance in zip(accounts, opening_balances, strict=True)
    ]
    return proposed.get("findings", []), *changes


@pytest.mark.parametrize(
    ("party_type", "values", "bank_change", "loss", "outstanding"),
    [
        ("Supplier", {}, -960, 120, 0),
        ("Supplier", {"paid_amount": 960}, -960, 120, 0),
        ("Supplier", {"received_amount": 200}, -240, 30, 600),
        ("Supplier", {"target_exchange_rate": 1.21}, -968, 128, 0),
        ("Customer", {}, 960, -120, 0),
    ],
)
def test_payment_uses_current_rate_without_flags(
    site, clerk, party_type, values, bank_change, loss, outstanding
):
    invoice = create_invoice(site, party_type)
    assert apply_payment(site, clerk, invoice, **values) == ([], bank_change, loss)
    assert site.get_doc(invoice.doctype, invoice.name).outstanding_amount == outstanding


@pytest.mark.parametrize(("age", "bank_change", "loss"), [(5, -880, 40), (20, -840, 0)])
def test_backdated_payment_uses_rate_of_posting_date(site, clerk, age, bank_change, loss):
    invoice = create_invoice(site, "Supplier")
    changes = apply_payment(site, clerk, invoice, posting_date=str(add_days(today(), -age)))[1:]
    assert changes == (bank_change, loss)


def test_payment_from_foreign_bank_account_uses_current_rate(site, clerk):
    bank = create_account(site, "Bank Accounts - CH", "Bank", RATED_CURRENCY)
    assert apply_payment(site, clerk, create_invoice(site, "Supplier"), bank)[1:] == (-960, 120)


def test_early_payment_discount_is_converted_at_current_rate(site, clerk):
    term = {"due_date": add_days(None, 30), "invoice_portion": 100, "discount_type": "Percentage"}
    term |= {"discount": 2, "discount_date": add_days(None, 5)}
    invoice = create_invoice(site, "Supplier", payment_schedule=[term], due_date=term["due_date"])
    with site.override_values("Company", COMPANY, default_discount_account="Write Off - CH"):
        assert apply_payment(site, clerk, invoice)[1:] == (-940.8, 120)
    assert site.get_doc(invoice.doctype, invoice.name).outstanding_amount == 0


def test_foreign_bill_on_company_currency_account_uses_current_rate(site, clerk):
    setting = {"allow_multi_currency_invoices_against_single_party_account": 1}
    with site.override_values("Accounts Settings", "Accounts Settings", **setting):
        invoice = create_invoice(site, "Supplier", account_currency="USD")
    assert apply_payment(site, clerk, invoice)[1:] == (-960, 120)
    assert site.get_doc(invoice.doctype, invoice.name).outstanding_amount == 0


@pytest.mark.parametrize(
    ("currency", "values", "expected"),
    [
        (RATED_CURRENCY, {"target_exchange_rate": 1.05}, "is 1.05, but this site lists 1.2"),
        (UNRATED_CURRENCY, {}, "lists none for THB"),
    ],
)
def test_outdated_bill_rate_is_flagged(site, clerk, currency, values, expected):
    step = build_make_step(
        "Payment Entry", create_invoice(site, "Supplier", currency), reference_no="TT", **values
    )
    (finding,) = clerk.propose(step)["findings"]
    assert finding["check"] == "exchange_rate"
    assert expected in finding["message"]
