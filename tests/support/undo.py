"""Applies a step and undoes it."""

from tests.support.snapshots import diff_states, read_state


def apply_step(agent, step, flags=()):
    proposed = agent.propose(step)
    return proposed["registration"], agent.apply_proposal(proposed, sign_off=True, flags=flags)[0]


def undo_write(agent, registration, flags=()):
    reversal = agent.call("propose_write", undo=registration)
    assert reversal["verdict"] == "confirm_required", reversal
    return agent.apply_proposal(reversal, sign_off=True, flags=flags)


def assert_round_trip(agent, document, step, flags=(), undo_flags=()):
    """Apply `step`, undo it and compare. Return the document as it was after `step`."""
    original = read_state(agent.site, document)
    registration, edited = apply_step(agent, step, flags)
    assert diff_states(original, read_state(agent.site, document))
    undo_write(agent, registration, undo_flags)
    assert diff_states(original, read_state(agent.site, document)) == {}
    return edited
