"""Shared setup for the tests of MCP and OAuth clients."""

from erp_wall.framework import counters
from sandbox import CHECKOUT

NODE_DIRECTORY = CHECKOUT / "tests" / "support" / "node"


def clear_registration_count():
    """Set the site-wide count of OAuth client registrations in this hour to 0."""
    count = counters.increment_counter("oauth_clients:", counters.HOUR)
    counters.increment_counter("oauth_clients:", counters.HOUR, -count)
