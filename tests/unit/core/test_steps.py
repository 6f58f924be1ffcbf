import json

import pytest

from erp_wall.core.steps import RecordName, Step, compute_request_digest, validate_step_reference
from erp_wall.core.verdicts import Refusal


def test_step_as_json_text_equals_step_as_object():
    expected = Step.parse({"op": "update", "doctype": "Customer", "name": {"step": 1}, "values": {"a": 1}})
    json_text = json.dumps(
        {"op": " Update", "doctype": "Customer ", "name": '{"step": 1}', "values": '{"a": 1}', "submit": None}
    )
    assert Step.parse(json_text) == expected


@pytest.mark.parametrize(
    ("step", "cause", "near"),
    [
        ({"op": "call", "doctype": "Item"}, "call needs method and name", None),
        (
            {"op": "cancel", "doctype": "Item", "name": "A", "values": {"a": 1}},
            "cancel takes no values",
            None,
        ),
        ({"op": "create", "doctype": "Item", "value": {"a": 1}}, "'value' is not an argument", ["values"]),
    ],
)
def test_invalid_step_is_refused_with_its_cause(step, cause, near):
    with pytest.raises(Refusal, match=cause) as raised:
        Step.parse(step)
    assert raised.value.details.get("near") == near


@pytest.mark.parametrize("referenced_step", [0, 2, 3, -1, "x"])
def test_reference_must_name_earlier_step(referenced_step):
    with pytest.raises(Refusal, match="earlier step"):
        validate_step_reference({"step": referenced_step}, 2)


def test_request_digest_depends_on_values_not_encoding():
    def compute_digest(**values):
        return compute_request_digest([Step(op="create", doctype="Quotation", values=values)])

    assert compute_digest(party=RecordName("Acme  trading"), qty=2.0) == compute_digest(
        qty=2, party=RecordName("Acme Trading")
    )
    assert (
        len(
            {
                compute_digest(qty=2),
                compute_digest(qty=2.01),
                compute_digest(qty="2"),
                compute_digest(note="A"),
                compute_digest(note="a"),
            }
        )
        == 5
    )
