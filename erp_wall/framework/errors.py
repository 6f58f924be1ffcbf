"""Converts exceptions to refusals, and Frappe's HTML messages to plain text."""

import html
import re
from collections.abc import Iterator

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Refusal
from erp_wall.framework import internals, outages

STATEMENT_TIMEOUT = 1969
CONNECTION_LOST = (1053, 1927, 2002, 2006, 2013)
TRACEBACK = "Traceback (most recent call last)"
# Lock conflicts, after which the whole transaction can be run again.
RETRYABLE_ERRORS = (frappe.QueryDeadlockError, frappe.QueryTimeoutError)
# Not translated, since translations come from the cache and the database.
OUTAGE_MESSAGE = "The site's database or cache did not answer."
MAX_MESSAGE_LENGTH = 600
LINE_ENDING_TAG = re.compile(r"<(?:br|/p|/li|/tr|/td|/div|/h\d)\b[^>]*>", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def convert_to_refusal(error: Exception) -> Refusal:
    """Return the refusal for `error`, and log it if it is unexpected.

    Call this inside the `except` block and outside any dry run, so that the traceback is logged.
    """
    if isinstance(error, Refusal):
        return error
    if outages.has_redis_failed() or any(map(_is_outage, iter_causes(error))):
        return refusal_codes.BUSY(OUTAGE_MESSAGE)
    if isinstance(error, frappe.PermissionError):
        cause = strip_html(str(error) or frappe.flags.error_message or "")
        return refusal_codes.NOT_PERMITTED(cause or frappe._("The permission for this is missing."))
    if isinstance(error, RETRYABLE_ERRORS):
        return refusal_codes.BUSY(frappe._("Other work keeps these records locked."))
    if error.args[:1] == (STATEMENT_TIMEOUT,):
        return refusal_codes.TOO_SLOW(frappe._("The database took too long."))
    if isinstance(error, frappe.ImplicitCommitError):
        return refusal_codes.UNSAFE_WRITE(
            frappe._("Code on this site tried to end the transaction halfway through the write.")
        )
    if isinstance(error, frappe.DuplicateEntryError) and len(error.args) > 1:
        return refusal_codes.ERPNEXT_REFUSED(frappe._("{0} {1} already exists").format(*error.args[:2]))
    # A template that crashes is reported as a validation error, with its traceback for a message.
    is_user_error = isinstance(error, frappe.ValidationError | frappe.NameError) or internals.was_thrown(
        error
    )
    if is_user_error and TRACEBACK not in str(error):
        return refusal_codes.ERPNEXT_REFUSED(
            format_plain_message(error) or _get_last_message() or type(error).__name__
        )
    # Deferred, because the database may be what failed; and without variables, which may hold keys.
    frappe.log_error("ERP Wall", frappe.get_traceback() or repr(error), defer_insert=True)
    if outages.is_client_cache_degraded():
        return refusal_codes.BUSY(f"{OUTAGE_MESSAGE} If this persists, restart the web workers.")
    return refusal_codes.INTERNAL(
        frappe._("An unexpected {0} is in the Error Log.").format(type(error).__name__)
    )


def iter_causes(error: BaseException | None) -> Iterator[BaseException]:
    """Yield `error` and each exception in its chain of causes."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def strip_html(markup: str, max_length: int | None = MAX_MESSAGE_LENGTH) -> str:
    """Convert `markup`, a Frappe message or rich text, to one line of at most `max_length` characters."""
    return " ".join(html.unescape(TAG.sub("", LINE_ENDING_TAG.sub(" ", markup))).split())[:max_length]


def format_plain_message(message: object) -> str:
    """Return `message` as plain text. Frappe allows an exception, HTML, a list of lines or a table."""
    if isinstance(message, Exception) and len(message.args) == 1:
        message = message.args[0]
    if isinstance(message, list | tuple):
        return "; ".join(map(format_plain_message, message))[:MAX_MESSAGE_LENGTH]
    return strip_html(str(message))


def _is_outage(error: BaseException) -> bool:
    is_connection_lost = isinstance(error, frappe.db.OperationalError) and error.args[0] in CONNECTION_LOST
    return is_connection_lost or isinstance(error, outages.CONNECTION_ERRORS)


def _get_last_message() -> str:
    log = frappe.local.message_log
    return format_plain_message(log[-1].get("message")) if log else ""
