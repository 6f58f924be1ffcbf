import pytest

from erp_wall.core.statuses import check_reply_timing
from erp_wall.core.verdicts import Refusal


@pytest.mark.parametrize(
    ("delay_seconds", "code"), [(-5, "too_soon"), (2.99, "too_soon"), (600.01, "bad_credential")]
)
def test_reply_outside_time_window_is_refused(delay_seconds, code):
    with pytest.raises(Refusal) as raised:
        check_reply_timing(1000, 1000 + delay_seconds)
    assert raised.value.code.name == code


@pytest.mark.parametrize("delay_seconds", [3, 600])
def test_time_window_bounds_are_inclusive(delay_seconds):
    assert check_reply_timing(1000, 1000 + delay_seconds) is None
