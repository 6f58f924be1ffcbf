"""Formats a turn's receipts from the tool results, never from the model's text."""

import re
from collections.abc import Iterator

from erp_wall.core.sanitize import quote_text
from erp_wall.core.statuses import Status
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.terminal.conversation import Turn
from erp_wall.terminal.host import Result

TOOL_NAME = re.compile(r"[a-z]{1,12}_[a-z]{1,12}")
NO_CALL_NOTICE = (
    "No call is behind this answer: the model read nothing from the books for it, and wrote nothing."
)
ALL_REFUSED_NOTICE = "Every call was refused: the model read nothing from the books for this answer."


def format_receipts(turn: Turn) -> Iterator[str]:
    for result in turn.results:
        yield _format_receipt(result)
    # The model may omit a write's link or misreport its status, so the latest result of each is shown.
    writes = {result.body["registration"]: result.body for result in turn.results if _is_write(result)}
    for name, write in writes.items():
        yield f"{name}: {_format_write_status(write)}\n{write.get('url', '')}"
    if turn.answer and not turn.results:
        yield NO_CALL_NOTICE
    elif turn.answer and all(map(_is_refused, turn.results)):
        yield ALL_REFUSED_NOTICE


def _format_receipt(result: Result) -> str:
    body = result.body
    # The model chooses the tool name, so a name that does not match TOOL_NAME is quoted.
    tool = result.tool if TOOL_NAME.fullmatch(result.tool) else quote_text(result.tool, 30)
    if "verdict" not in body:
        return f"{tool}: not sent to the wall"
    notes = [body["code"]] if "code" in body else []
    notes += ["ungoverned: may not tie to the books"] if body.get("governed") is False else []
    return ", ".join([f"{tool}: {body['verdict']}", *notes, f"receipt {body['receipt'] or 'missing'}"])


def _format_write_status(write: Json) -> str:
    if "code" in write:
        return f"Refused: {quote_text(write['message'], 300)}"
    return "Nothing is written yet. Decide here:" if write["status"] == Status.PENDING else str(write["say"])


def _is_write(result: Result) -> bool:
    return "registration" in result.body and ("status" in result.body or "code" in result.body)


def _is_refused(result: Result) -> bool:
    return result.body.get("verdict") in (None, Verdict.REJECTED)
