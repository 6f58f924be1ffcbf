"""Finds a path through a site's Workflow to a submitted state."""

from collections import deque
from typing import Any

import frappe


def find_submit_actions(document: Any) -> list[str]:
    """Return the shortest list of actions that submits `document`, ignoring permissions, or []."""
    workflow = frappe.get_doc("Workflow", document.meta.get_workflow())
    submitted_states = {row.state for row in workflow.states if row.doc_status == "1"}
    start_state = document.get(workflow.workflow_state_field) or workflow.states[0].state
    actions_by_state: dict[str, list[str]] = {start_state: []}
    queue = deque([start_state])
    while queue:
        if (state := queue.popleft()) in submitted_states:
            return actions_by_state[state]
        for row in workflow.transitions:
            if row.state == state and row.next_state not in actions_by_state:
                actions_by_state[row.next_state] = [*actions_by_state[state], row.action]
                queue.append(row.next_state)
    return []
