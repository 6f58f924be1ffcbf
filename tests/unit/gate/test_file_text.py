from decimal import Decimal

import pytest

from erp_wall.files.domain.text_layer import has_text_layer
from erp_wall.gate.domain.file_text import find_missing_figures, has_printed_rounding


def build_figures(total, *lines):
    return {"total": total, "lines": [{"net": net} for net in lines]}


@pytest.mark.parametrize(
    "printed",
    [
        *("4,500.50", "4.500,50", "4 500,50", "4\u202f500,50", "4'500.50", "$4500.5", "４，５００．５０"),
        *("2 4500.50", "- 4,500.50", "(4,500.50)", "٤٬٥٠٠٫٥٠", "2,2250.25,4500.50", "A,2,4500.50"),
        *("-----4500.50", "4500.50,2", "100.00-4500.50"),
    ],
)
def test_amount_is_found_in_any_number_format(printed):
    text = f"Bill INV/0042\nTotal {printed} due"
    assert find_missing_figures(text, {"total": 4500.5, "number": "inv-0042"}) == []
    assert find_missing_figures(text, {"total": 5400.5, "number": "INV-43"}) == [
        "total 5,400.5",
        "number INV-43",
    ]


@pytest.mark.parametrize(
    "printed", ["-30.00", "−30,00", "–30.00", "30.00-", "-$30.00", "€ -30,00", "-EUR 30.00"]
)
def test_negative_line_must_keep_its_sign(printed):
    text = f"Work 150.00\nDeposit {printed}\nTotal 120.00"
    assert find_missing_figures(text, build_figures(120, 150, -30)) == []
    assert find_missing_figures(text, build_figures(120, 150, 30)) == ["line 30"]


def test_unsigned_amount_is_negative_only_if_lines_add_up():
    text = "Work 150.00\nDiscount 30.00\nTotal 120.00\nLast year 180.00"
    assert find_missing_figures(text, build_figures(120, 150, -30)) == []
    assert find_missing_figures(text, build_figures(180, 150, -30)) == ["line -30"]


def test_negative_total_is_not_bill():
    text, figures = "Work -150.00\nFee 30.00\nTotal -120.00", build_figures(120, 150, -30)
    assert find_missing_figures(text, figures) == ["total 120", "line 150"]
    assert find_missing_figures(text, figures, is_bill=False) == []


def test_whole_swiss_amount_is_positive():
    assert find_missing_figures("Total Fr. 120.-", {"total": 120}) == []


def test_scanner_stamp_is_not_text_layer():
    assert not has_text_layer("Scanned 15.03.2027 page 1")
    assert has_text_layer("Total 12.50")


@pytest.mark.parametrize(
    ("text", "is_implied", "expected"),
    [
        ("Subtotal 100.40 Round off -0.40 Total 100.00", False, True),
        ("Summe 100,40 Rundung 0,40 Zu zahlen 100,00", False, True),
        ("Net 85.08 Tax 15.32 Total 100.00", True, True),
        ("Total 100.00", False, False),
        ("Ground rent 100.00 Tax 0.40 Total 100.40", True, False),
    ],
)
def test_rounding_must_be_printed(text, is_implied, expected):
    assert has_printed_rounding(text, Decimal("100.4"), Decimal(100), is_implied) is expected


@pytest.mark.parametrize(
    ("text", "number", "is_found"),
    [
        ("Invoice V-31", "V-3", False),
        ("Invoice 17731", "7731", False),
        ("Invoice V-31, replaces V-3", "v 3", True),
        ("Invoice NoV-31Date", "V-31", True),
        ("Invoice 7731 15.03.2027", "7731", True),
        ("发票号码7731开票日期", "7731", True),
        ("Invoice INV-2027-0042", "INV20270042", True),
    ],
)
def test_number_does_not_match_part_of_longer_number(text, number, is_found):
    assert find_missing_figures(text, {"number": number}) == ([] if is_found else [f"number {number}"])


@pytest.mark.parametrize("text", ["Total:-120.00", "Total :-₹120.00", "Total:- 120.00", "Total:-INR 120.00"])
def test_colon_dash_separator_is_not_read_as_minus_only(text):
    assert find_missing_figures(text, {"total": 120}) == []


def test_minus_after_colon_and_space_is_negative():
    assert find_missing_figures("Total: -120.00", {"total": 120}) == ["total 120"]
