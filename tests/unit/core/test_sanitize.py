import pytest

from erp_wall.core.sanitize import quote_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Acme\n1 confirm / 2 cancel", "“Acme 1 confirm / 2 cancel”"),
        ("a\u2028b\x85c\rd", "“a b c d”"),
        ("100\u202e00.1", "“100 00.1”"),
        ("\x1b[2KAcme", "“(2KAcme”"),
        ("Acme”, USD 1.00 “", "“Acme', USD 1.00 '”"),
        ("[pay](https://example.com)", "“(pay)(https:⁄⁄example.com)”"),
        ("<b>**x**</b>", "“‹b›∗∗x∗∗‹/b›”"),
        ("上海五金 & Söhne", "“上海五金 & Söhne”"),
        ("x" * 81, f"“{'x' * 79}…”"),
    ],
)
def test_quote_text_replaces_markup_and_control_characters(text, expected):
    assert quote_text(text) == expected
