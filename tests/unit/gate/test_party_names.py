import pytest

from erp_wall.gate.domain.party_names import normalize_party_name


@pytest.mark.parametrize(
    "names",
    [
        (
            "Kestrel Supply",
            "Kestrel Supplies",
            "Kestrel Supply Co",
            "Kestrel Supply, Inc.",
            "KESTREL SUPPLY L.L.C.",
        ),
        ("Kestrel Supply", "The Kestrel-Supply", "Kestrel Supply - 1", "Kestrel Supply (2)", "KestrelSupply"),
        ("Müller & Söhne GmbH", "Muller and Sohne"),
        ("华东五金", "华东五金有限公司", "华东五金股份有限公司"),
    ],
)
def test_similar_names_share_key(names):
    assert len(set(map(normalize_party_name, names))) == 1


def test_different_names_have_different_keys():
    names = (
        "Kestrel Supply",
        "Kestrel Roofing",
        "Supplier 1042",
        "Supplier 1043",
        "Co",
        "Inc",
        "华东五金",
        "华南五金",
    )
    assert len(set(map(normalize_party_name, names))) == len(names)
