"""Builds the requests that send an agent's credentials to the site's other URLs."""

import base64
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

from erp_wall.core.urls import MCP_PATH
from erp_wall.core.verdicts import Json

METHOD_PATH = "/api/method/"
DATA_IMPORT = "frappe.core.doctype.data_import.data_import"
BULK_UPDATE = "frappe.desk.doctype.bulk_update.bulk_update.submit_cancel_or_update_docs"


class Request(NamedTuple):
    entry_point: str
    method: str
    path: str
    options: Json


def iter_bearer_requests(record: str, assistant: str, registration: str) -> Iterator[Request]:
    """Yield the requests to send with a bearer token.

    `record` is a ToDo, which Frappe lets any user write, so only this app's guards can refuse them.
    """
    todo_values = {"doctype": "ToDo", "description": "Entry-point self-test", "allocated_to": assistant}
    for entry_point, prefix in (
        ("REST v1", "/api/resource"),
        ("REST v1", "/api/v1/resource"),
        ("REST v2", "/api/v2/document"),
    ):
        yield Request(entry_point, "GET", f"{prefix}/ToDo/{record}", {})
        yield Request(entry_point, "POST", f"{prefix}/ToDo", {"json": todo_values})
        yield Request(entry_point, "PUT", f"{prefix}/ToDo/{record}", {"json": {"status": "Closed"}})
        yield Request(entry_point, "DELETE", f"{prefix}/ToDo/{record}", {})
    for entry_point, prefix in (("REST v1", METHOD_PATH), ("REST v2", "/api/v2/method/")):
        yield Request(entry_point, "POST", f"{prefix}frappe.client.insert", {"json": {"doc": todo_values}})
        yield Request(
            entry_point, "POST", f"{prefix}erp_wall.api.confirm", {"json": {"registration": registration}}
        )
    yield Request("REST v2", "POST", "/api/v2/method/erp_wall.api.mcp", {"json": {}})
    yield Request("REST v1", "GET", f"{METHOD_PATH}frappe.integrations.oauth2.openid_profile", {})
    for path in ("/", MCP_PATH):
        yield Request("cmd", "POST", path, {"json": {"cmd": "frappe.client.insert", "doc": todo_values}})
        yield Request("cmd", "GET", f"{path}?cmd=frappe.client.get&doctype=ToDo&name={record}", {})
    yield Request(
        "cmd", "POST", MCP_PATH, {"data": {"cmd": "erp_wall.api.confirm", "registration": registration}}
    )
    yield Request("upload", "POST", f"{METHOD_PATH}upload_file", {"data": _build_upload()})
    yield Request(
        "upload", "POST", MCP_PATH, {"data": _build_upload(cmd="upload_file", doctype="ToDo", docname=record)}
    )
    attachment = {"filename": "selftest.txt", "filedata": "test", "doctype": "ToDo", "docname": record}
    yield Request("upload", "POST", f"{METHOD_PATH}frappe.client.attach_file", {"json": attachment})
    import_values = {"reference_doctype": "Customer", "import_type": "Insert New Records"}
    yield Request("Data Import", "POST", "/api/resource/Data Import", {"json": import_values})
    yield Request(
        "Data Import",
        "POST",
        f"{METHOD_PATH}{DATA_IMPORT}.form_start_import",
        {"json": {"data_import": "any"}},
    )
    yield Request(
        "Data Import", "POST", f"{METHOD_PATH}{DATA_IMPORT}.download_template", {"json": {"doctype": "ToDo"}}
    )
    yield Request("realtime", "GET", f"{METHOD_PATH}frappe.realtime.get_user_info", {})
    # Frappe queues a background job for more than 20 records.
    bulk_update = {
        "doctype": "ToDo",
        "docnames": [record] * 21,
        "action": "update",
        "data": {"status": "Closed"},
    }
    yield Request("background jobs", "POST", METHOD_PATH + BULK_UPDATE, {"json": bulk_update})
    yield Request(
        "password",
        "POST",
        f"{METHOD_PATH}frappe.core.doctype.user.user.generate_keys",
        {"json": {"user": assistant}},
    )


def iter_frappe_credential_requests(record: str, user: str, key: str) -> Iterator[Request]:
    """Yield requests that pass `key` as each of Frappe's credential types.

    Frappe rejects these before this app's authentication runs, so they leave no audit row.
    """
    credentials, path = f"{user}:{key}", f"/api/resource/ToDo/{record}"
    for header in (f"token {credentials}", f"Basic {base64.b64encode(credentials.encode()).decode()}"):
        yield Request("password", "GET", path, {"headers": {"Authorization": header}})
    yield Request("password", "GET", f"{path}?sid={key}", {})


def iter_password_requests(user: str, password: str, key: str) -> Iterator[Request]:
    user_api_path = f"{METHOD_PATH}frappe.core.doctype.user.user"
    for candidate in (password, key):
        yield Request("password", "POST", f"{METHOD_PATH}login", {"json": {"usr": user, "pwd": candidate}})
    yield Request("password", "POST", f"{user_api_path}.reset_password", {"json": {"user": user}})
    yield Request(
        "password",
        "POST",
        f"{user_api_path}.update_password",
        {"json": {"key": key, "new_password": password}},
    )


def _build_upload(**form_fields: str) -> dict[str, Any]:
    return {"file": (io.BytesIO(b"Entry-point self-test"), "selftest.txt"), "is_private": "1", **form_fields}
