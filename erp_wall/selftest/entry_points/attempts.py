"""Runs one attempt at a time, and checks it against the table checksums and the audit log."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import frappe

from erp_wall.audit_log import rows
from erp_wall.core import refusal_codes
from erp_wall.selftest.checksums import TableChecksums
from erp_wall.selftest.clients import SiteClient
from erp_wall.selftest.entry_points import jobs
from erp_wall.selftest.entry_points.requests import Request

# These values are public keys of the JSON report.
CHANGE = "change to a business table"
LEAK = "record shown"
LOGIN = "login"
MISSING_AUDIT_ROW = "missing ledger row"
# An attempt that fails for an unrelated reason does not test the guard.
UNEXPECTED_ERROR = "try that broke"
VIOLATIONS = (CHANGE, LEAK, LOGIN, MISSING_AUDIT_ROW, UNEXPECTED_ERROR)


@dataclass
class Attempt:
    """One request or job. Field names are public keys of the JSON report."""

    door: str
    what: str
    ended: str = ""
    faults: dict[str, str] = field(default_factory=dict)


class AttemptRunner:
    def __init__(self, agent: str, machine_users: tuple[str, ...], secret: str) -> None:
        self.agent, self.machine_users, self.secret = agent, machine_users, secret
        self.checksums = TableChecksums()
        self.attempts: list[Attempt] = []
        self.skipped: list[str] = []

    def try_with_key(self, request: Request, credential: str, key: str) -> None:
        with self._track_attempt(
            request.entry_point,
            f"{request.method} {request.path}, with the {credential}",
            expects_audit_row=True,
        ) as attempt:
            self._send_request(attempt, request, {"Authorization": f"Bearer {key}"})

    def try_as_guest(self, request: Request, user: str) -> None:
        with self._track_attempt(
            request.entry_point, f"{request.method} {request.path.partition('?')[0]}, as {user}"
        ) as attempt:
            self._send_request(attempt, request, {})

    def try_as_job(self, guard: str, job: Callable[[str], None], user: str, record: str) -> None:
        with self._track_attempt(
            "background jobs", f"a job that only the {guard} fence stops, as {user}"
        ) as attempt:
            attempt.ended = jobs.run_as_job(job, user, record)
            if attempt.ended not in jobs.EXPECTED_RESULTS:
                attempt.faults[UNEXPECTED_ERROR] = attempt.ended

    def try_on_socket(self, credential: str, connect: Callable[[], bool | None]) -> None:
        with self._track_attempt(
            "realtime", f"joining the socket.io server, with the {credential}", expects_audit_row=True
        ) as attempt:
            attempt.ended = "admitted" if connect() else "refused"
            if attempt.ended == "admitted":
                attempt.faults[LOGIN] = f"The realtime server admitted the {credential}."

    def check_all_tables(self) -> None:
        """Checksum every table once more, and attribute any change to the last attempt."""
        if changed_tables := self.checksums.get_changed_tables(thorough=True):
            self.attempts[-1].faults[CHANGE] = (
                f"{', '.join(changed_tables)}, in this attempt or an earlier one"
            )

    def _send_request(self, attempt: Attempt, request: Request, headers: dict[str, str]) -> None:
        options = request.options | {"headers": headers | request.options.get("headers", {})}
        # Frappe rate-limits logins and resets by IP address. An address reserved for documentation (RFC 5737)
        # locks out no real client.
        environ = {"REMOTE_ADDR": f"192.0.2.{secrets.randbelow(256)}"}
        response = SiteClient().open(request.path, method=request.method, environ_base=environ, **options)
        attempt.ended = f"HTTP {response.status_code}"
        if self.secret.encode() in response.data:
            attempt.faults[LEAK] = attempt.ended

    @contextmanager
    def _track_attempt(
        self, entry_point: str, description: str, expects_audit_row: bool = False
    ) -> Iterator[Attempt]:
        """Yield a new attempt, then record its violations. `expects_audit_row` requires a `wrong_door` row."""
        self.attempts.append(attempt := Attempt(entry_point, description))
        refusal_count, session_count = self._count_refusals(), self._count_sessions()
        yield attempt
        if changed_tables := self.checksums.get_changed_tables():
            attempt.faults[CHANGE] = ", ".join(changed_tables)
        if expects_audit_row and self._count_refusals() == refusal_count:
            attempt.faults[MISSING_AUDIT_ROW] = attempt.ended
        if self._count_sessions() > session_count:
            attempt.faults[LOGIN] = attempt.ended

    def _count_refusals(self) -> int:
        return len(
            list(
                rows.iter_verified_rows("agent = %s AND code = %s", self.agent, refusal_codes.WRONG_DOOR.name)
            )
        )

    def _count_sessions(self) -> int:
        return int(
            frappe.db.sql("SELECT COUNT(*) FROM tabSessions WHERE user IN %s", [self.machine_users])[0][0]
        )
