import json

import pytest

from erp_wall.core import request_limits
from erp_wall.core.verdicts import Refusal


def build_nested_list(depth):
    return [build_nested_list(depth - 1)] if depth else 1


def test_nesting_is_limited_to_max_depth():
    request_limits.check_nesting(build_nested_list(request_limits.MAX_DEPTH))
    with pytest.raises(Refusal, match="16 levels"):
        request_limits.check_nesting(build_nested_list(request_limits.MAX_DEPTH + 1))


def test_json_text_is_decoded_under_request_limits():
    assert request_limits.decode_json_string(' [{"qty": 1}]') == [{"qty": 1}]
    with pytest.raises(Refusal, match="16 levels"):
        request_limits.decode_json_string(json.dumps(build_nested_list(40)))
    with pytest.raises(Refusal, match="100,000 values"):
        request_limits.decode_json_string(json.dumps([0] * 100_001))
    with pytest.raises(Refusal, match="not valid JSON"):
        request_limits.decode_json_string('{"qty": 1')


@pytest.mark.parametrize(
    "payload",
    [
        {"credential": "hunter2hunter2"},
        {"values": {"New_Password": 'a"hunter2'}},
        {"steps": json.dumps([{"api_key": "hunter2"}])},
        {"remarks": "my key is wall_" + "hunter2" * 6},
        {"remarks": "x" * (request_limits.MAX_LOGGED_LENGTH - 30) + "wall_" + "hunter2" * 6},
    ],
)
def test_credentials_are_masked_for_audit_log(payload):
    redacted = request_limits.redact_for_audit_log(json.dumps(payload))
    assert "hunter2" not in redacted and request_limits.MASK in redacted


def test_long_payload_is_truncated_with_its_length():
    assert request_limits.redact_for_audit_log("x" * 50_000) == "x" * 8000 + "… (50,000 characters in all)"
