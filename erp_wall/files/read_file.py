"""Implements the read_file tool, which reads an attachment of a document that the principal may read."""

from pathlib import Path
from typing import Any

import frappe
from pydantic import Field as Argument

from erp_wall.access import link_validation
from erp_wall.access.agents import ToolCallContext
from erp_wall.access.context import AccessContext
from erp_wall.core import refusal_codes
from erp_wall.core.arguments import Arguments
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import ToolResult
from erp_wall.files import extraction

MAX_FILE_BYTES = 25_000_000
MAX_FILE_MATCHES = 20


class ReadFileArguments(Arguments):
    file: str = Argument(min_length=1, max_length=500, description="A File's name or file_url")
    page: int = Argument(1, ge=1)


def read_file(tool_call: ToolCallContext, arguments: ReadFileArguments) -> ToolResult:
    file = find_file(tool_call.agent.access, arguments.file.strip())
    content = extraction.extract_page(read_file_bytes(file), arguments.page)
    body = {"file": file.name, "file_name": file.file_name, "pages": content.page_count}
    if content.last_page < content.page_count:
        body["next_page"] = content.last_page + 1
    untrusted = ["file_name"]
    if content.text or not content.image:
        body["text"] = content.text
        untrusted.append("text")
    body["untrusted"] = [*untrusted, "image"] if content.image else untrusted
    detail = {"doctype": "File", "name": file.name, "page": arguments.page}
    return ToolResult(
        body, detail=detail, rows_read=content.last_page - arguments.page + 1, image=content.image
    )


def find_file(access: AccessContext, identifier: str) -> Any:
    """Return the readable File whose name, `file_url` or `file_name` is `identifier`."""
    access.get_readable_card("File")
    if frappe.db.exists("File", {"name": identifier}):
        return link_validation.load_document(access, "File", identifier)
    # One stored file can be attached to several documents, each with a File of its own.
    for column in ("file_url", "file_name"):
        filters = [["File", column, "=", identifier], *access.get_row_filters("File")]
        files = frappe.get_list(
            "File", ["name", "file_url"], filters, user=access.user, limit=MAX_FILE_MATCHES
        )
        if len({file.file_url for file in files}) > 1:
            message = f"Several files are called {quote_value(identifier)}."
            raise refusal_codes.AMBIGUOUS_VALUE(
                message, next="Use one File's name.", near=[file.name for file in files]
            )
        if files:
            return link_validation.load_document(access, "File", files[0].name)
    raise link_validation.build_not_found_error(access, "File", identifier)


def read_file_bytes(file: Any) -> bytes:
    """Return the content of the local `file`. Refuse one that is missing or exceeds MAX_FILE_BYTES."""
    if file.is_folder or file.is_remote_file:
        raise refusal_codes.UNREADABLE_FILE(
            "This File is a folder or a link to another server, and has no content here."
        )
    path = Path(file.get_full_path())
    if not path.is_file():
        raise refusal_codes.UNREADABLE_FILE("The file is missing from the server's disk.")
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise refusal_codes.TOO_LARGE(
            f"The file has {size:,} bytes; the limit is {MAX_FILE_BYTES:,}.",
            next=refusal_codes.UNREADABLE_FILE.next,
        )
    return bytes(file.get_content(encodings=[]))
