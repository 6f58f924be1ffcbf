"""Lets a dry run render PDFs and save files without running a program or writing to disk.

The patches are process-wide, but act only during a dry run.
"""

import io
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any

import frappe
from frappe.utils import get_files_path

from erp_wall.execution.mode import is_dry_run

A4_POINTS = (595, 842)


def get_unwritten_files() -> dict[str, bytes]:
    """Return the content, by path, of the files that this dry run has saved. The flags end with the dry run."""
    files: dict[str, bytes] = frappe.flags.setdefault("wall_unwritten_files", {})
    return files


@cache
def install_substitutes() -> None:
    """Patch the functions that perform the I/O. Their callers look them up at call time."""
    substitutes: dict[str, Callable[..., Any]] = {
        # The print format is still rendered to HTML, so its errors are reported at proposal.
        "pdfkit.from_string": _create_blank_pdf,
        "frappe.utils.pdf.get_chrome_pdf": _create_blank_pdf,
        "frappe.utils.pdf.get_wkhtmltopdf_version": lambda: "0",
        # The original writes the header, the footer and a cookie jar to temporary files.
        "frappe.utils.pdf.prepare_options": lambda html, options: (html, options or {}),
        "frappe.utils.file_manager.write_file": _write_to_memory,
    }
    for path, substitute in substitutes.items():
        module_name, _, name = path.rpartition(".")
        module = import_module(module_name)
        # If a Frappe release moves one, its I/O is blocked and the write is refused with that cause.
        if original := getattr(module, name, None):
            setattr(module, name, _substitute_in_dry_run(original, substitute))


def _substitute_in_dry_run(
    original: Callable[..., Any], substitute: Callable[..., Any]
) -> Callable[..., Any]:
    @wraps(original)
    def call_for_mode(*arguments: Any, **options: Any) -> Any:
        return (substitute if is_dry_run() else original)(*arguments, **options)

    return call_for_mode


def _create_blank_pdf(*_arguments: Any, **_options: Any) -> bytes:
    writer, stream = import_module("pypdf").PdfWriter(), io.BytesIO()
    writer.add_blank_page(*A4_POINTS)
    writer.write(stream)
    return stream.getvalue()


def _write_to_memory(content: bytes | str, fname: str, is_private: int = 0) -> str:
    path = str(get_files_path(fname, is_private=is_private))
    get_unwritten_files()[path] = frappe.safe_encode(content)
    return path
