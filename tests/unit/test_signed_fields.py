"""Pydantic drops unknown keys, so renaming a field of a signed model would silently lose stored data."""

import pytest

from erp_wall.audit_log.domain.archives import Archive
from erp_wall.changeset.domain.effects import DocumentChange, Effects, Override, SideEffect, TableChange
from erp_wall.changeset.domain.review import EvidenceSummary, Finding, Review, TrialSubmitResult
from erp_wall.proposals.domain.registrations import Registration

# A change to these requires a new format version.
SIGNED_FIELDS = {
    Registration: "format name title agent principal channel created_at expires_at steps pins effects "
    "request_digest idempotency_key replaces undoes repeats",
    Effects: "documents postings stock targets new_names provisional_names overridden warnings follows "
    "skipped_hooks stopped_at review",
    DocumentChange: "name action values before doctype step tables asked stated vouched",
    TableChange: "doctype rows",
    Override: "step table row field asked stored",
    SideEffect: "kind what",
    Review: "findings evidence trials entries",
    Finding: "outcome text values quotes check doctype name step",
    EvidenceSummary: "step doctype name file sha256 independent unchecked figures in_text",
    TrialSubmitResult: "postings stock refused",
    Archive: "format after through kept_digest file file_sha256",
}


@pytest.mark.parametrize("model", SIGNED_FIELDS)
def test_signed_model_keeps_its_field_names(model):
    assert list(model.model_fields) == SIGNED_FIELDS[model].split()
