from erp_wall.cards.domain.schema import CardDefinition


def test_card_definition_normalizes_whitespace():
    definition = CardDefinition(concept="A\u00a0tool  lent.\n", domain="stock\u00a0", hidden=["\u00a0iban"])
    assert definition == CardDefinition(concept="A tool lent.", domain="stock", hidden=["iban"])
