from erp_wall.core.fuzzy_match import match_name, suggest_names


def test_match_ignores_case_spacing_and_separators():
    assert match_name(" sales_ORDER\u00a0", ["Sales Order", "Sales Invoice"]) == "Sales Order"
    assert match_name("Sales Orders", ["Sales Order"]) is None


def test_ambiguous_name_matches_only_exactly():
    assert match_name("a b", ["A-B", "A_B"]) is None
    assert match_name("A-B", ["A-B", "A_B"]) == "A-B"


def test_only_similar_names_are_suggested():
    assert suggest_names("Acme Trade", ["Birch Builders", "Acme Trading"]) == ["Acme Trading"]
    assert suggest_names("zzz", ["Birch Builders", "Acme Trading"]) == []
