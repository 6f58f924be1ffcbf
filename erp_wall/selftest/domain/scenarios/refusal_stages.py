"""Maps each refusal code to the stage that raises it. Audit rows store the code, and scenarios name both."""

from erp_wall.core.fuzzy_match import suggest_names

CODES_BY_STAGE = {
    "door": "unauthenticated wrong_door",
    "shape": "malformed too_large bad_arguments bad_value ambiguous_value unknown_field missing_fields child_table "
    "unreadable_file bad_sql",
    "surface": "unknown_tool off_surface read_only bad_ticket",
    "permission": "not_permitted restricted",
    "names": "not_found",
    "budget": "stopped over_budget tripped too_slow busy",
    "configuration": "not_configured bad_data_file",
    "erpnext": "erpnext_refused wrong_state workflow no_undo report_failed",
    "gate": "gate_rejected evidence_needed unacknowledged segregation_of_duties",
    "consent": "not_a_person not_pending wrong_channel bad_credential too_soon unclear_reply steps_changed key_reused",
    "landing": "stale tampered unsafe_write",
}
STAGE_BY_CODE = {code: stage for stage, codes in CODES_BY_STAGE.items() for code in codes.split()}


def validate_code_stage(code: str, stage: str | None) -> None:
    """Raise ValueError unless `code` is a refusal code that `stage` raises."""
    if code not in STAGE_BY_CODE:
        suggestions = ", ".join(suggest_names(code, STAGE_BY_CODE)) or "none"
        raise ValueError(f"{code} is not a refusal code; near matches: {suggestions}")
    if stage != STAGE_BY_CODE[code]:
        raise ValueError(f"`refused: {code}` requires its stage: `by: {STAGE_BY_CODE[code]}`")
