import pytest

from erp_wall.core.verdicts import Refusal
from erp_wall.reads.domain.cursors import decode_cursor, encode_cursor

CURSOR = encode_cursor(["Item", {"a": 1, "b": 2}], 40, "2027-01-02 10:00:00")


def test_cursor_round_trips_regardless_of_key_order():
    assert decode_cursor(["Item", {"b": 2, "a": 1.0}], CURSOR) == (40, "2027-01-02 10:00:00")
    assert decode_cursor(["Item"], None) == (0, "")


@pytest.mark.parametrize(
    "cursor", [CURSOR.replace("40~", "60~"), encode_cursor(["Bin"], 40), "2", "~~", "-1~~x"]
)
def test_mismatched_or_malformed_cursor_is_refused(cursor):
    with pytest.raises(Refusal, match="does not belong"):
        decode_cursor(["Item", {"a": 1, "b": 2}], cursor)
