import pytest

from erp_wall.core.search import SearchIndex, WeightedText

INDEX = SearchIndex(
    {
        "Sales Order": [
            WeightedText("Sales Order", 1.2, True),
            WeightedText("销售订单", 1, True),
            WeightedText("A confirmed order", 0.4),
        ],
        "Purchase Order": [
            WeightedText("Purchase Order", 1.2, True),
            WeightedText("PO", 1, True),
            WeightedText("采购订单", 1, True),
        ],
        "Order Type": [
            WeightedText("Order Type", 1.2, True),
            WeightedText("Kinds of sales order or purchase order", 0.4),
        ],
        "Warehouse": [WeightedText("Warehouse", 1.2, True), WeightedText("Where stock is kept", 0.4)],
    }
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("show me the sales orders", "Sales Order"),
        ("  SALES_ORDER ", "Sales Order"),
        ("salesorder", "Sales Order"),
        ("purchse ordr", "Purchase Order"),
        ("ＰＯ", "Purchase Order"),
        ("帮我查一下采购订单", "Purchase Order"),
        ("wraehouses", "Warehouse"),
        ("stock", "Warehouse"),
    ],
)
def test_intended_entry_ranks_first(query, expected):
    assert INDEX.search(query)[0].name == expected


@pytest.mark.parametrize("query", ["", "   ", "what is the", "zebra", "%%%", "x" * 100_000])
def test_query_without_matching_term_has_no_hits(query):
    assert INDEX.search(query) == []


def test_search_is_restricted_to_candidates():
    assert [hit.name for hit in INDEX.search("sales order", candidates={"Purchase Order"})] == [
        "Purchase Order"
    ]


def test_coverage_distinguishes_full_and_partial_matches():
    assert INDEX.search("sales order")[0].coverage == 1
    assert INDEX.search("zebra giraffe order")[0].coverage < 0.3
