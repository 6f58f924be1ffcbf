import pytest

from erp_wall.core.reply_parser import parse_reply


@pytest.mark.parametrize(
    "reply", ["1", " 1. confirm", "Yes!", "yes please", "确认", "１", "1 确认。", "**1**", "OK"]
)
def test_confirmation_parses_as_true(reply):
    assert parse_reply(reply) is True


@pytest.mark.parametrize("reply", ["2", "2. cancel", "No thanks", "取消", "不同意"])
def test_cancellation_parses_as_false(reply):
    assert parse_reply(reply) is False


@pytest.mark.parametrize(
    "reply",
    [
        *("", "please", "yes?", "确认？", "1 confirm / 2 cancel", "1 cancel", "2 confirm", "12", "1.1", "-1"),
        *("yes but only 5", "not ok", "don't confirm", "不确认", "yes no", "👍", ".1", "(-1)"),
    ],
)
def test_unclear_reply_parses_as_none(reply):
    assert parse_reply(reply) is None
