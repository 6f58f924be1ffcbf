"""Overrides Authorization Control for writes under a write grant."""

from typing import Any

from frappe.model.document import Document

from erp_wall.access.write_guards import get_write_grant
from erp_wall.framework.users import run_as_user


class PrincipalAuthorizationMixin(Document):
    """Applies Authorization Rules to the principal in place of the executor, since the rules name users."""

    def validate_approving_authority(self, *arguments: Any, **options: Any) -> None:
        if not (grant := get_write_grant()):
            super().validate_approving_authority(*arguments, **options)
            return
        with run_as_user(grant.principal):
            super().validate_approving_authority(*arguments, **options)
