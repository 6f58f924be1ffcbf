"""Overrides File's disk access in a dry run and in an apply."""

from typing import Any

import frappe
from frappe.model.document import Document

from erp_wall.access.write_guards import get_write_grant
from erp_wall.execution.dry_run_files import get_unwritten_files
from erp_wall.execution.mode import is_dry_run


class DryRunFileMixin(Document):
    """Keeps file content in memory during a dry run, and defers deletion from disk until an apply commits."""

    def write_file(self) -> Any:
        if not is_dry_run():
            return super().write_file()
        self.check_content()
        path = self.get_full_path()
        get_unwritten_files()[path] = frappe.safe_encode(self.get_content())
        return path

    def get_content(self, *arguments: Any, **options: Any) -> Any:
        if is_dry_run() and self.file_url and not self.get("content") and (files := get_unwritten_files()):
            self.content = files.get(self.get_full_path())
        return super().get_content(*arguments, **options)

    def make_thumbnail(self, set_as_thumbnail: bool = True, *arguments: Any, **options: Any) -> Any:
        if not is_dry_run():
            return super().make_thumbnail(set_as_thumbnail, *arguments, **options)
        # File names are not compared, so the image's own URL can stand for its thumbnail's.
        if set_as_thumbnail:
            self.db_set("thumbnail_url", self.file_url)
        return self.file_url

    def on_rollback(self) -> None:
        if not is_dry_run():
            self.flags.wall_rolled_back = True
            super().on_rollback()

    def validate_file_on_disk(self) -> Any:
        return None if is_dry_run() else super().validate_file_on_disk()

    def delete_file_data_content(self, *arguments: Any, **options: Any) -> None:
        delete = super().delete_file_data_content
        if not get_write_grant() or self.flags.wall_rolled_back:
            delete(*arguments, **options)
        else:
            frappe.db.after_commit.add(lambda: delete(*arguments, **options))
