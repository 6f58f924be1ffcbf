"""Defines the refusal codes of authentication, reads and writes. Code names are public and never change."""

from erp_wall.core.verdicts import RefusalCode

ASK_ADMIN = "Tell the person; only an admin can change this."

UNAUTHENTICATED = RefusalCode(
    "unauthenticated", "No valid agent key.", "Send the agent's key as `Authorization: Bearer <key>`."
)
WRONG_DOOR = RefusalCode(
    "wrong_door",
    "A credential was used on an endpoint or in a way that it does not allow.",
    "Agents call /api/method/erp_wall.api.mcp, with their key and no cookie.",
)
MALFORMED = RefusalCode("malformed", "The request is not valid MCP.", "Send one JSON-RPC request, by POST.")
TOO_LARGE = RefusalCode(
    "too_large", "The request exceeds a size or nesting limit.", "Send less, in several calls."
)
UNKNOWN_TOOL = RefusalCode("unknown_tool", "This agent has no such tool.", "Use a tool from tools/list.")
BAD_ARGUMENTS = RefusalCode(
    "bad_arguments", "An argument is missing, unknown or wrong.", "Fix it and call again."
)
BAD_VALUE = RefusalCode("bad_value", "A value does not fit its field.", "Fix the value and call again.")
AMBIGUOUS_VALUE = RefusalCode(
    "ambiguous_value", "A value is ambiguous.", "Ask the person which is meant, and use the form given."
)
UNKNOWN_FIELD = RefusalCode(
    "unknown_field", "No such field is available.", "Use read_card to see the fields."
)
NOT_FOUND = RefusalCode(
    "not_found",
    "No such record exists, or none that the principal may see.",
    "Use a name from list_documents, or ask the person. Never invent one.",
)
OFF_SURFACE = RefusalCode("off_surface", "The agent's surface does not offer this.", ASK_ADMIN)
CHILD_TABLE = RefusalCode("child_table", "A child table was addressed directly.", "Go through its parent.")
NOT_PERMITTED = RefusalCode("not_permitted", "The person lacks the permission.", ASK_ADMIN)
NOT_CONFIGURED = RefusalCode("not_configured", "Configuration is missing or invalid.", ASK_ADMIN)
BAD_DATA_FILE = RefusalCode("bad_data_file", "A data file is invalid.", ASK_ADMIN)
STOPPED = RefusalCode("stopped", "An admin has stopped this agent, all agents or all writes.", ASK_ADMIN)
OVER_BUDGET = RefusalCode(
    "over_budget", "One of the agent's budgets is exhausted.", "Wait, or tell the person."
)
TRIPPED = RefusalCode("tripped", "Too many consecutive refusals stopped this agent.", ASK_ADMIN)
REPORT_FAILED = RefusalCode(
    "report_failed", "The report itself raised an error.", "Fix its filters, or tell the person."
)
UNREADABLE_FILE = RefusalCode(
    "unreadable_file", "The file can't be given as text or an image.", "Ask the person to read it."
)
TOO_SLOW = RefusalCode("too_slow", "The call timed out.", "Ask for less at once.")
BUSY = RefusalCode("busy", "The records are locked; nothing changed.", "Try again shortly.")
LEDGER_UNAVAILABLE = RefusalCode(
    "ledger_unavailable", "The audit log can't be written, so nothing is released.", ASK_ADMIN
)
INTERNAL = RefusalCode("internal_error", "The server failed; nothing was released or written.", ASK_ADMIN)

RESTRICTED = RefusalCode(
    "restricted",
    "The principal may see only some of the records behind a figure.",
    "Tell the person. Someone without that limit can ask for it.",
)
BAD_TICKET = RefusalCode("bad_ticket", "The ticket is wrong or has expired.", "Ask find_metric again.")
BAD_SQL = RefusalCode(
    "bad_sql", "The query is not one valid SELECT on the available tables.", "Fix it and call again."
)

MISSING_FIELDS = RefusalCode(
    "missing_fields", "Required fields are empty.", "Supply all of them, and propose again."
)
READ_ONLY = RefusalCode("read_only", "Agents may not write this doctype or field.", "Leave it out.")
WRONG_STATE = RefusalCode(
    "wrong_state", "The document's state does not allow the operation.", "Read the document again."
)
WORKFLOW = RefusalCode(
    "workflow", "A Workflow governs this change.", "Use op `workflow` with a permitted action."
)
ERPNEXT_REFUSED = RefusalCode(
    "erpnext_refused", "ERPNext's own validation refused.", "Fix the cause, or tell the person."
)
UNSAFE_WRITE = RefusalCode(
    "unsafe_write",
    "The write would grant permissions, or could not be applied atomically.",
    "The person can do it in Desk.",
)
NOT_A_PERSON = RefusalCode(
    "not_a_person", "Consent did not come from the person's own login.", "Open the link in a browser."
)
NOT_PENDING = RefusalCode(
    "not_pending", "The registration has already ended.", "Propose again if it is still needed."
)
STALE = RefusalCode(
    "stale",
    "The write would no longer do what was previewed.",
    "The person can confirm the new registration.",
)
TAMPERED = RefusalCode("tampered", "The registration or its audit rows were altered.", ASK_ADMIN)
WRONG_CHANNEL = RefusalCode(
    "wrong_channel", "This channel cannot confirm this write.", "Give the person the link."
)
BAD_CREDENTIAL = RefusalCode(
    "bad_credential", "The credential is wrong or has expired.", "Give the person the link, or propose again."
)
TOO_SOON = RefusalCode(
    "too_soon",
    "The reply came faster than a person reads.",
    "Show `say` and wait for the person's own reply.",
)
UNCLEAR_REPLY = RefusalCode(
    "unclear_reply", "The reply is neither yes nor no.", "Ask the person to answer 1 or 2."
)
STEPS_CHANGED = RefusalCode(
    "steps_changed", "The steps differ from those registered.", "Resend them unchanged, or propose anew."
)
KEY_REUSED = RefusalCode("key_reused", "The idempotency key belongs to other steps.", "Use a new key.")
NO_UNDO = RefusalCode("no_undo", "This write can't be undone.", "The person can correct it in Desk.")
