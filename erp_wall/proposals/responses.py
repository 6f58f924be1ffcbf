"""Builds the responses that describe a registration to an agent or a person."""

from dataclasses import replace

import frappe

from erp_wall.access.agents import Agent
from erp_wall.access.context import AccessContext
from erp_wall.access.redaction import redact_names
from erp_wall.changeset.domain.effects import Effects
from erp_wall.core.statuses import Channel, Status
from erp_wall.core.steps import Step
from erp_wall.core.verdicts import Json, ToolResult, Verdict
from erp_wall.framework.signing_keys import get_keyring
from erp_wall.framework.site import get_registration_url
from erp_wall.framework.users import get_user_language, run_as_user, use_language
from erp_wall.preview import findings, messages, serializers
from erp_wall.preview.builder import build_preview
from erp_wall.preview.model import FilePreview, Preview
from erp_wall.proposals.domain import registrations
from erp_wall.proposals.domain.registrations import Registration
from erp_wall.proposals.repository import RegistrationState


def build_registration_preview(access: AccessContext, registration: Registration) -> Preview:
    return replace(
        build_steps_preview(access, registration.get_steps(), registration.effects),
        repeats=registration.repeats,
        replaces=registration.replaces,
        undoes=registration.undoes,
        lacks_independent_evidence=findings.lacks_independent_evidence(registration.effects.review),
    )


def build_steps_preview(access: AccessContext, steps: list[Step], effects: Effects) -> Preview:
    """Build the preview of `effects` for `access`, with the files that `steps` attach to visible documents."""
    with run_as_user(access.user):
        preview = build_preview(access, effects)
        if access.surface:
            preview.warnings = [redact_names(access, warning) for warning in preview.warnings]
    visible_steps = preview.get_documents_by_step()
    preview.files = [
        _build_file_preview(step, number)
        for number, step in enumerate(steps, 1)
        if step.op == "attach" and number in visible_steps
    ]
    return preview


def _build_file_preview(step: Step, step_number: int) -> FilePreview:
    """Describe the file that `step` attaches. The effects omit its content, and the agent chooses its name."""
    source_name = step.file and (frappe.db.get_value("File", step.file, "file_name") or step.file)
    return FilePreview(
        name=step.file_name or source_name or "", copy_of=source_name, text=step.content, step=step_number
    )


def build_prompt_result(agent: Agent, state: RegistrationState) -> ToolResult:
    """Build the `confirm_required` result for the Pending `state`, with the prompt that `agent` relays."""
    registration, steps = state.registration, state.registration.get_steps()
    url = get_registration_url(registration.name)
    with use_language(agent.language):
        preview = build_registration_preview(agent.access, registration)
        in_chat = registration.channel is not Channel.DESK
        serialized_findings = findings.serialize_findings(
            agent.access, registration.effects, registration.effects.review.findings
        )
        finding_messages = [finding["message"] for finding in serialized_findings]
        prompt = (
            messages.format_chat_prompt(agent.name, steps, preview, finding_messages)
            if in_chat
            else messages.format_desk_notice(agent.name, steps, preview)
        )
    body: Json = {"registration": registration.name, "status": state.status.value, "say": prompt, "url": url}
    if registration.channel is Channel.RELAYED:
        asked_at = state.audit_row.detail["asked_at"]
        body["credential"] = registrations.derive_credentials(get_keyring(), registration, asked_at)[0]
    if in_chat:
        body["steps"] = [_strip_file_content(step) for step in registration.steps]
    elif agent.channel != Channel.DESK:
        body["next"] = "This write can be confirmed only in Desk. Give the person the url."
    if serialized_findings:
        body["findings"] = serialized_findings
    body["preview"] = serializers.serialize_for_agent(preview)
    registration_to_confirm = registration.name if registration.channel is Channel.HOST else None
    return ToolResult(
        body,
        Verdict.CONFIRM_REQUIRED,
        receipt=state.audit_row.name,
        registration_to_confirm=registration_to_confirm,
    )


def build_status_result(agent: Agent, state: RegistrationState) -> ToolResult:
    """Build the result of a call that left `state` unchanged."""
    return ToolResult(describe_status(agent.access, state), detail={"registration": state.registration.name})


def describe_status(access: AccessContext, state: RegistrationState) -> Json:
    """Return the status, documents and outcome message of `state` that `access` may read."""
    detail = state.audit_row.detail
    if access.surface and state.status is Status.FAILED and detail.get("message"):
        detail = detail | {"message": redact_names(access, detail["message"])}
    documents = [
        {"doctype": document["doctype"], "name": document["name"]}
        for document in detail.get("documents", ())
        if document["action"] == "created" or document.get("step")
        if access.can_read(document["doctype"])
    ]
    with use_language(get_user_language(access.user)):
        message = messages.format_outcome(
            state.status, detail if access.user == state.registration.principal else {}, documents
        )
    body = {
        "registration": state.registration.name,
        "status": state.status.value,
        "documents": documents,
        "say": message,
    }
    if state.status is Status.VETOED and detail.get("reason"):
        body |= {"reason": detail["reason"], "untrusted": ["reason"]}
    if open_registration := detail.get("successor") or (state.status.is_open and state.registration.name):
        body["url"] = get_registration_url(open_registration)
    return body | ({"successor": detail["successor"]} if "successor" in detail else {})


def _strip_file_content(step: Json) -> Json:
    return {key: value for key, value in step.items() if not key.startswith("content")}
