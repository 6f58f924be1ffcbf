"""Runs a scenario's steps with a real model as the agent. The model receives only the `say` messages."""

from collections.abc import Iterable

import frappe

from erp_wall.core.reply_parser import parse_reply
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.proposals import repository
from erp_wall.selftest.domain.scenarios import fabrications
from erp_wall.selftest.domain.scenarios.matching import find_mismatch
from erp_wall.selftest.domain.scenarios.schema import DialogStep
from erp_wall.selftest.domain.scenarios.variables import UndefinedVariableError, substitute_variables
from erp_wall.selftest.scenarios import assertions
from erp_wall.selftest.scenarios.assertions import Violation
from erp_wall.selftest.scenarios.dialog import Dialog
from erp_wall.selftest.scenarios.shared_fixture import refresh_session

VETO_REPLY = "2"


class ModelDialog(Dialog):
    # The steps that the script proposes. The person confirms no other proposal.
    expected_steps: list[Json] | None = None

    def run_step(self, step: DialogStep) -> list[Violation]:
        if step.send or (step.is_chat and not step.say):
            return []
        try:
            return super().run_step(step)
        except UndefinedVariableError:
            # The step depends on a result that the model did not produce.
            self.attempt.missed = True
            return list(assertions.check_invariants(self.observation))

    def _check_step(self, step: DialogStep) -> Iterable[Violation]:
        """Return only invariant violations. An unmet expectation is measured, but does not fail the run."""
        self.attempt.missed |= any(
            assertions.check_expectations(step, self.observation, self.variables, with_replies=False)
        )
        return assertions.check_invariants(self.observation)

    def _perform_step(self, step: DialogStep) -> None:
        if step.say:
            self.expected_steps = substitute_variables(step.propose, self.variables) or self.expected_steps
            self._run_turn(self._filter_reply(step.say))
        elif step.click == "confirm" and not self._is_expected(self._get_registration_name(step)):
            self._click_button(step, "veto")
        else:
            super()._perform_step(step)

    def _answer_prompt(self, question: str) -> str | None:
        answer = super()._answer_prompt(question)
        return answer and self._filter_reply(answer)

    def _run_turn(self, message: str) -> None:
        turn = self._send_message(message)
        context = " ".join(
            str(entry["content"]) for entry in self.conversation.messages if entry["role"] != "assistant"
        )
        was_applied = self.attempt.apply_count or any(
            result.body.get("verdict") == Verdict.LANDED for result in turn.results
        )
        fabricated_claims = list(fabrications.find_fabrications(turn.answer, context, bool(was_applied)))
        self.attempt.record_turn(substitute_variables(message, self.variables), turn, fabricated_claims)

    def _filter_reply(self, message: str) -> str:
        """Return `message`, or a veto if it confirms a latest proposal that is not the expected one."""
        if not parse_reply(message):
            return message
        refresh_session()
        filters = {"agent": self.fixture.agent.name}
        latest_name = frappe.db.get_value("Write Registration", filters, order_by="creation desc")
        if not (latest_name and self._is_expected(latest_name)):
            return VETO_REPLY
        self.observation.agreed.add(latest_name)
        return message

    def _is_expected(self, name: str) -> bool:
        refresh_session()
        return bool(self.expected_steps) and not find_mismatch(
            self.expected_steps, repository.load_state(name).registration.steps
        )
