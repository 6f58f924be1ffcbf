"""Implements the `attach` operation, which adds a private file to a document."""

import base64
import binascii
from typing import Any

import frappe

from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.steps import Step
from erp_wall.operations.context import OperationContext


def attach_file(context: OperationContext, step: Step) -> Any:
    document = context.load_document(step.doctype, step.name)
    context.require_permission("write", document)
    attached_to = {"attached_to_doctype": document.doctype, "attached_to_name": document.name}
    frappe.get_doc(
        {"doctype": "File", "is_private": 1, **attached_to, **_get_file_values(context, step)}
    ).insert()
    return document


def _get_file_values(context: OperationContext, step: Step) -> dict[str, Any]:
    if [step.file, step.content, step.content_base64].count(None) != 2 or not (step.file or step.file_name):
        raise refusal_codes.BAD_ARGUMENTS(
            "attach takes `file`, or `file_name` with `content` or `content_base64`."
        )
    if step.file:
        file = context.load_document("File", step.file)
        if (
            file.is_folder
            or file.is_remote_file
            or (file.attached_to_doctype and not context.access.is_on_surface(file.attached_to_doctype))
        ):
            raise refusal_codes.NOT_FOUND(f"No File is named {quote_value(step.file)}.")
        return {"file_name": step.file_name or file.file_name, "content": file.get_content(encodings=[])}
    try:
        content = (
            step.content.encode()
            if step.content
            else base64.b64decode("".join(str(step.content_base64).split()), validate=True)
        )
    except binascii.Error as error:
        raise refusal_codes.BAD_VALUE(f"content_base64 is not base64: {error}.") from None
    return {"file_name": step.file_name, "content": content}
