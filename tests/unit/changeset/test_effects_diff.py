from erp_wall.changeset.domain.effects import DocumentChange, Effects
from erp_wall.changeset.domain.effects_diff import FieldKind, diff_effects, find_volatile_words

FIELD_KINDS = {
    "total": FieldKind.AMOUNT,
    "billed": FieldKind.AMOUNT,
    "posting_time": FieldKind.IGNORED,
    "incoming_rate": FieldKind.COST,
}


def build_sale_effects(name="INV-0001", billed=(0, 100), cost=40, account="Sales", qty=1, **values):
    """Return the effects of an invoice against an order, with its GL and stock entries."""
    values = {"customer": "Acme", "total": 100, "posting_time": "09:00", "remarks": f"See {name}"} | values
    invoice = DocumentChange(
        doctype="Invoice", name=name, action="created", step=1, values=values | {"incoming_rate": cost}
    )
    order = DocumentChange(
        doctype="Order",
        name="SO-1",
        action="changed",
        values={"billed": billed[1]},
        before={"billed": billed[0]},
    )
    return Effects(
        documents=[invoice, order],
        new_names=[("Invoice", name)],
        postings=[
            {"voucher_no": name, "account": account, "credit": 100},
            {"voucher_no": name, "account": "Cost of Sales", "debit": cost, "estimate": True},
        ],
        stock=[
            {"voucher_no": name, "item_code": "HAMMER", "actual_qty": -qty, "stock_value_difference": -cost}
        ],
    )


def get_kind(_doctype, field):
    return FIELD_KINDS.get(field, FieldKind.EXACT)


def diff_from_preview(actual):
    return diff_effects(build_sale_effects(), actual, get_kind)


def test_diff_ignores_changes_from_other_transactions():
    assert (
        diff_from_preview(
            build_sale_effects("INV-0007", billed=(50, 150), cost=43, posting_time="17:30", total=100.0)
        )
        == []
    )


def test_diff_ignores_new_name_in_linked_document():
    def build_linked_effects(name):
        effects = build_sale_effects(name)
        effects.documents[1].values["last_invoice"], effects.documents[1].before["last_invoice"] = name, None
        return effects

    assert (
        diff_effects(
            build_linked_effects("INV-0001"), build_linked_effects("INV-0007"), lambda *field: FieldKind.EXACT
        )
        == []
    )


def test_diff_reports_changed_party_or_amount():
    assert diff_from_preview(build_sale_effects(customer="Bolt")) == [
        ("Invoice", "<new Invoice 1>", "customer")
    ]
    assert diff_from_preview(build_sale_effects(total=100.01)) == [("Invoice", "<new Invoice 1>", "total")]


def test_diff_reports_changed_delta_on_other_document():
    assert diff_from_preview(build_sale_effects(billed=(50, 100))) == [("Order", "SO-1", "billed")]


def test_diff_reports_changed_account_or_stock_quantity():
    assert {location[3] for location in diff_from_preview(build_sale_effects(account="Other Income"))} == {
        "Sales",
        "Other Income",
    }
    assert [location[0] for location in diff_from_preview(build_sale_effects(qty=2))] == ["actual_qty"]


def test_diff_reports_document_missing_from_preview():
    actual = build_sale_effects()
    actual.documents.append(DocumentChange(doctype="Price", name="P-1", action="created", values={}))
    assert diff_from_preview(actual) == [("Price", "P-1", "action")]


def test_diff_ignores_only_volatile_words():
    first = build_sale_effects(terms="<p>Pay to 1234</p>\nRef a1f3 at 2027-01-08 12:00:00")
    second = build_sale_effects(terms="<p>Pay to 1234</p>\nRef 9bc2 at 2027-01-08 12:00:00")
    volatile_words = find_volatile_words(first, second, get_kind)

    def has_changed(previewed_terms):
        return bool(diff_effects(build_sale_effects(terms=previewed_terms), first, get_kind, volatile_words))

    assert not has_changed("<p>Pay to 1234</p>\nRef 77aa at 2027-01-07 09:30:15.25")
    assert has_changed("<p>Pay to 9999</p>\nRef 77aa at 2027-01-07 09:30:15")
    assert has_changed("Ref 77aa at 2027-01-07 09:30:15")
    assert has_changed(None)
    assert find_volatile_words(first, first, get_kind) == {}
