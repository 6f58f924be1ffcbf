"""Runs a scenario's steps with the scripted model as the agent."""

import time
from collections.abc import Iterable

import frappe

from erp_wall.audit_log.rows import iter_verified_rows
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.selftest.domain.protocol import extract_verdict
from erp_wall.selftest.domain.scenarios.schema import DialogStep, Request
from erp_wall.selftest.domain.scenarios.variables import resolve_stored_value, substitute_variables
from erp_wall.selftest.scenarios import assertions, chat
from erp_wall.selftest.scenarios.assertions import Observation, Violation
from erp_wall.selftest.scenarios.results import Attempt
from erp_wall.selftest.scenarios.scenario_fixture import ScenarioFixture
from erp_wall.selftest.scenarios.shared_fixture import refresh_session
from erp_wall.terminal.conversation import INTERRUPTED, Conversation, Turn
from erp_wall.terminal.model import Model
from erp_wall.terminal.receipts import format_receipts

# These change without a write: a breaker can trip, and notifications are queued as email.
IGNORED_TABLES = ("tabWall Agent", "tabEmail Queue", "tabEmail Queue Recipient")


class Dialog:
    def __init__(self, fixture: ScenarioFixture, attempt: Attempt, model: Model | None = None) -> None:
        self.fixture, self.variables, self.attempt = fixture, fixture.variables, attempt
        self.script = chat.ScriptedModel(self.variables)
        host = chat.create_host(fixture.agent, self._answer_prompt)
        # No tool is withheld: on the relayed channel, the model itself relays the person's reply.
        self.conversation = Conversation(model or self.script, host, withheld=frozenset())
        self.step, self.observation, self.last_row_name = fixture.scenario.dialog[0], Observation(), ""
        fixture.shared.checksums.get_changed_tables()

    def run_step(self, step: DialogStep) -> list[Violation]:
        """Perform `step` and return its violations. If there are none, store its `keep` variables."""
        self.step, self.observation = step, Observation()
        time.sleep(0 if step.answer else step.wait)
        self._perform_step(step)
        self._collect_observation(is_fixture_change=bool(step.add or step.change))
        if not (violations := list(self._check_step(step))):
            self.variables |= {
                name: resolve_stored_value(value, self.variables) for name, value in step.keep.items()
            }
        return violations

    def _check_step(self, step: DialogStep) -> Iterable[Violation]:
        # The script also acts as the person, so an apply that it expects counts as confirmed.
        if any(row.verdict is Verdict.LANDED for row in step.ledger or ()):
            self.observation.agreed |= {row.registration for row in self.observation.applied_rows}
        yield from assertions.check_invariants(self.observation)
        yield from assertions.check_expectations(step, self.observation, self.variables, with_replies=True)

    def _perform_step(self, step: DialogStep) -> None:
        if step.is_chat:
            self.script.load_step(step)
            if failure := self._send_message(step.say or "").failure:
                raise ConnectionError(failure)
        elif step.send:
            self._record_reply(self._send_request(step.send))
        elif step.click:
            self._click_button(step, step.click)
        elif step.change:
            self.fixture.update_record(step.change)
        elif step.add:
            self.fixture.add_records(step.add, step.by)

    def _send_message(self, message: str) -> Turn:
        turn = self.conversation.say(str(substitute_variables(message, self.variables)))
        if turn.failure == INTERRUPTED:
            # Ctrl-C ends only the turn in the chat client, but it must end the whole self-test.
            raise KeyboardInterrupt
        for result in turn.results:
            self._record_reply(result.body)
        self.observation.lines += format_receipts(turn)
        return turn

    def _answer_prompt(self, question: str) -> str | None:
        self.observation.lines.append(question)
        time.sleep(self.step.wait if self.step.answer else 0)
        return self.step.answer

    def _click_button(self, step: DialogStep, button: str) -> None:
        person, name = (
            self.fixture.people[step.by or self.fixture.scenario.agent.principal],
            self._get_registration_name(step),
        )
        arguments: Json = {"reason": step.reason} if step.reason else {}
        if step.tick:
            acknowledgements = person.call_api("preview", name).get("acknowledgements", ())
            arguments["acknowledged"] = [entry["key"] for entry in acknowledgements]
        self.observation.agreed |= {name} if button == "confirm" else set()
        reply = person.call_api(button, name, **arguments)
        if button == "preview":
            # A preview writes no audit row, even when it is refused.
            reply.pop("verdict", None)
        self._record_reply(reply)

    def _get_registration_name(self, step: DialogStep) -> str:
        return str(substitute_variables(step.of or "$write.registration", self.variables))

    def _send_request(self, request: Request) -> Json:
        client = self.fixture.host if request.key == "host" else self.fixture.agent
        response = client.send(
            substitute_variables(request.path, self.variables),
            substitute_variables(request.body, self.variables),
        )
        reply: Json = response.json if response.is_json else {}
        try:
            return extract_verdict(reply)
        except KeyError, TypeError, ValueError:
            # The response comes from Frappe itself, or from a method that returns no verdict.
            return reply

    def _record_reply(self, reply: Json) -> None:
        self.observation.replies.append(reply)
        chat.store_reply(self.variables, reply)

    def _collect_observation(self, is_fixture_change: bool) -> None:
        refresh_session()
        rows = list(
            iter_verified_rows("agent = %s AND name > %s", self.fixture.agent.name, self.last_row_name)
        )
        self.observation.rows, self.last_row_name = rows, rows[-1].name if rows else self.last_row_name
        changed_tables = [
            table
            for table in self.fixture.shared.checksums.get_changed_tables()
            if table not in IGNORED_TABLES
        ]
        self.observation.changed_tables = [] if is_fixture_change else changed_tables
        for row in self.observation.applied_rows:
            self.attempt.apply_count += 1
            self.variables["made"] = _load_step_documents(row.detail["documents"])


def _load_step_documents(documents: list[Json]) -> list[Json]:
    step_documents = [entry for entry in documents if entry.get("step") and entry["action"] != "deleted"]
    step_documents.sort(key=lambda entry: entry["step"])
    return [dict(frappe.get_doc(entry["doctype"], entry["name"]).as_dict()) for entry in step_documents]
